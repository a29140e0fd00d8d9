use crate::support::{Folder, input_case, project};
use flate2::{Compression, write::GzEncoder};
use std::io::Write;

const PAGES: [&str; 8] =
    ["index", "404", "tictactoe", "tictactoe-solo", "tron", "memory", "tiny/tron", "tiny/memory"];

fn gzipped(text: &str) -> usize {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap().len()
}

fn committed(page: &str) -> String {
    std::fs::read_to_string(project(&format!("out/{page}.html"))).unwrap()
}

#[test]
fn any_folder_gets_the_committed_site() {
    let folder = Folder::new();
    let run = folder
        .run("build")
        .exits(0)
        .prints("largest expression 42; proved at all 5,478 positions, 255,168 games")
        .prints("the original tron took 219");
    for page in PAGES {
        assert!(
            folder.read(&format!("out/{page}.html")) == committed(page),
            "out/{page}.html is stale"
        );
        assert!(committed(page).is_ascii() && run.stdout.contains(&format!("{page}.html ")));
    }
    folder.run("lint --deny-warnings").exits(0);
}

#[test]
fn pages_keep_to_their_sizes() {
    assert!(
        committed("tiny/tron").len() <= 208
            && committed("tiny/tron").bytes().all(|byte| matches!(byte, b' '..=b'~'))
    );
    assert!(committed("tiny/memory").len() <= 889);
    for game in ["tictactoe-solo", "tictactoe", "tron", "memory"] {
        let folder = Folder::with("ampgen.toml", format!("[not_found]\ngame = '{game}'"));
        folder.run("build --only 404").exits(0);
        assert!(
            gzipped(&committed(game)).max(gzipped(&folder.read("out/404.html"))) <= 8 << 10,
            "{game}"
        );
    }
}

#[test]
fn check_writes_nothing_and_fails_on_any_difference() {
    let folder = Folder::new();
    folder.run("build --only tron --check").exits(1).prints("tron.html is missing");
    assert!(folder.list("").is_empty());
    folder.run("build --only tron").exits(0);
    folder.run("build --only tron --check").exits(0);
    folder.write("ampgen.toml", "site.title = 'Other'");
    folder.run("build --only tron --check").exits(1).prints("tron.html is stale");
    folder.run("build --only tron").exits(0);
    assert!(folder.read("out/tron.html").contains("Other"));
}

#[test]
fn a_limit_too_tight_says_what_would_work_and_leaves_the_old_site() {
    let folder = Folder::new();
    folder.run("build --only index").exits(0);
    folder.write("ampgen.toml", "site.title = 'Other'");
    let run = folder
        .run("build --max-operands 45")
        .exits(1)
        .says("error[operand-limit]")
        .says("404.html needs 49");
    assert_eq!(run.says("Use `--max-operands 49` or more").says("--only tictactoe ").stdout, "");
    assert_eq!(
        (folder.list("out"), folder.read("out/index.html")),
        (vec!["index.html".into()], committed("index"))
    );
}

#[test]
fn the_owners_files_are_never_replaced_without_force() {
    let folder = Folder::with("public/index.html", "mine");
    folder.write("public/about.html", "mine too");
    folder.run("build --out public").exits(2).says("index.html").says("--only 404").says("--force");
    assert_eq!(folder.list("public"), ["about.html", "index.html"]);
    folder.run("build --out public --only 404").exits(0);
    assert_eq!((folder.list("public").len(), folder.read("public/index.html")), (3, "mine".into()));
    folder.run("build --out public --only index --force").exits(0);
    assert_eq!(
        (folder.read("public/index.html"), folder.read("public/about.html")),
        (committed("index"), "mine too".into())
    );
}

#[test]
fn a_page_that_only_mentions_the_generator_tag_is_the_owners() {
    let tag = r#"<meta name="generator" content="ampgen">"#;
    for page in [
        input_case("mentions-tag.html"),
        format!("<head><!-- {tag} --><script>'{tag}'</script>").into(),
    ] {
        let folder = Folder::with("out/index.html", &page);
        folder.run("build --only index").exits(2).says("ampgen did not write");
        assert_eq!(folder.bytes("out/index.html"), page);
    }
}

#[test]
fn the_owners_text_is_never_taken_for_a_template_tag() {
    let folder = Folder::with("ampgen.toml", input_case("tag-text.toml"));
    folder.run("build").exits(0);
    folder.run("lint out/404.html").exits(0).prints("0 errors, 0 warnings\n");
}

#[test]
fn a_rejection_does_not_advise_a_limit_that_no_browser_has() {
    let folder =
        Folder::with("ampgen.toml", format!("text.square = '{}'", "{content} ".repeat(300)));
    let run =
        folder.run("build --only tictactoe").exits(1).says("Use fewer placeholders under `[text]`");
    assert!(
        !run.stderr.contains("--max-operands") && !run.stderr.contains("--fix"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_place_that_cannot_be_written_changes_nothing() {
    let folder = Folder::with("out/tiny", "a file where a folder should be");
    folder.run("build --force").exits(2).says("tiny");
    assert_eq!(folder.list("out"), ["tiny"]);
    folder.run("build --only tictactoo").exits(2).says("did you mean `tictactoe`?");
}

#[cfg(unix)]
#[test]
fn running_out_of_room_leaves_the_old_pages_whole() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    folder.run("build --only index --only 404").exits(0);
    let mode = |name: &str| folder.path(name).metadata().unwrap().permissions().mode();
    folder.write("ampgen.toml", "site.title = 'Other'");
    assert_eq!(mode("out/404.html"), mode("ampgen.toml"), "a web server must be able to read it");
    // The index fits under this size limit and the 404 page does not. By default that kills.
    for (trap, status) in [("trap '' XFSZ;", Some(2)), ("", None)] {
        let script =
            format!("{trap} ulimit -c 0; ulimit -f 20; exec \"$0\" build --only index --only 404");
        let output = std::process::Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_ampgen")])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), status);
        assert!(
            folder.read("out/index.html") == committed("index")
                && folder.read("out/404.html") == committed("404")
        );
        assert!(status.is_none() || folder.list("out").len() == 2);
    }
}

#[test]
fn a_large_board_says_which_proof_it_got() {
    let folder = Folder::with("big.toml", "[tictactoe]\nwidth = 7\nheight = 6\nin_a_row = 4");
    folder
        .run("build --config big.toml --only tictactoe")
        .exits(0)
        .prints("sampled: all 69 winning lines for both players");
    assert_eq!(folder.read("out/tictactoe.html").matches("<button data-cell").count(), 42);
    folder.run("build --config big.toml --only 404").exits(0).says("No page built has your board");
}

#[test]
fn the_email_has_three_parts_in_order_and_follows_the_config() {
    use mail_parser::{MessageParser, MimeHeaders};
    let subject = "Spiel mit! ⚡ ".repeat(9) + "Bcc: x";
    let toml = format!(
        "site = {{ home = 'https://shop.example/de/', base_path = 'fun' }}\ntictactoe.level = 'hard'\nemail.subject = \"{}\"",
        subject.replace(" Bcc", "\\r\\nBcc")
    );
    let folder = Folder::with("ampgen.toml", toml);
    let run = folder.run("build --only email").exits(0).prints("email.eml").prints("hard loses 0");
    assert_eq!(
        (folder.list("out"), run.stderr.contains("game_url")),
        (vec!["email.eml".into(), "email.html".into()], false)
    );
    let saved = folder.read("out/email.eml");
    assert!(
        saved.is_ascii()
            && saved.split("\r\n").all(|line| line.len() <= 78 && !line.contains(['\r', '\n']))
    );

    let message = MessageParser::default().parse(&saved).unwrap();
    let subtypes: Vec<_> =
        message.parts.iter().map(|part| part.content_type().unwrap().subtype().unwrap()).collect();
    assert_eq!(
        (subtypes, message.subject(), message.bcc()),
        (vec!["alternative", "plain", "x-amp-html", "html"], Some(&*subject), None)
    );
    let part = |index: usize| String::from_utf8_lossy(message.parts[index].contents());
    assert!(
        part(2) == folder.read("out/email.html")
            && part(2).contains(r#"data-level="hard" aria-pressed="true""#)
    );
    assert!(
        [1, 3]
            .iter()
            .all(|&index| part(index).contains("https://shop.example/fun/tictactoe-solo.html"))
    );
    folder.run("lint --deny-warnings").exits(0).prints("2 files");

    folder.write("ampgen.toml", "");
    folder
        .run("build --only email")
        .exits(0)
        .says("2 changed")
        .says("set `game_url` under `[email]`");
    folder.write("out/email.eml", "MIME-Version: 1.0\n\nX-Mailer: ampgen\n");
    folder.run("build --only email").exits(2).says("ampgen did not write");
}
