use crate::support::{Folder, input_case, page};

/// The fault is the 20th character of line 3.
const BODY: &str = "<amp-state id=n src=/></amp-state>\n<p [text]=\"'é&lt;' === n\"></p>";

pub fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn every_way_of_saving_a_page_gives_the_same_place() {
    let html = page(BODY);
    let declared =
        |charset: &str| html.replace("<html amp>", &format!("<html amp><meta charset={charset}>"));
    let variants: [(&str, Vec<u8>); 10] = [
        ("plain.html", html.clone().into()),
        ("UPPER.HTM", html.replace("<p [text]", "<P [TEXT]").into()),
        ("crlf.html", html.replace('\n', "\r\n").into()),
        ("cr.html", html.replace('\n', "\r").into()),
        ("bom.html", format!("\u{feff}{html}").into()),
        ("le.html", utf16(&format!("\u{feff}{html}"), u16::to_le_bytes)),
        ("be.html", utf16(&format!("\u{feff}{html}"), u16::to_be_bytes)),
        ("le-unmarked.html", utf16(&html, u16::to_le_bytes)),
        ("latin.html", encoding_rs::WINDOWS_1252.encode(&declared("iso-8859-1")).0.into()),
        (
            "japanese.html",
            encoding_rs::SHIFT_JIS.encode(&declared("shift_jis").replace('é', "表")).0.into(),
        ),
    ];
    for (name, bytes) in variants {
        let run = Folder::with(name, bytes)
            .run("lint . --format short")
            .exits(1)
            .says("1 error, 0 warnings");
        assert!(
            run.stdout.starts_with(&format!(
                "{name}:3:20: error[expression-syntax]: amp-bind has no `===`"
            )),
            "{run:?}"
        );
    }
}

#[test]
fn odd_pages_get_exactly_their_errors() {
    for (name, expected) in [
        ("email-vs16.html", &[("email-restriction".into(), 2)][..]),
        ("hidden-by-text.html", &[("expression-syntax".into(), 3)]),
        ("svg-selfclosed.html", &[]),
    ] {
        let run = Folder::with("a.html", input_case(name))
            .run("lint a.html --format json --allow email-markup")
            .says("0 warnings");
        assert_eq!(run.errors(), expected, "{name}");
    }
    Folder::with("a.html", format!("MIME-Version: 1.0\n\n{}", page(BODY)))
        .run("lint a.html")
        .exits(1);
    Folder::with("a.html", "{# <p [text]=a on=b> #}")
        .run("lint --verbose a.html")
        .exits(0)
        .prints("1 not checked")
        .says("comment or tag hides code in 2 places");
}

#[test]
fn a_file_that_is_not_text_is_named_and_fails_only_if_it_was_asked_for() {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    std::io::Write::write_all(&mut encoder, page(BODY).as_bytes()).unwrap();
    let folder = Folder::with("packed.html", encoder.finish().unwrap());
    folder.write("noise.eml", (0..=255).map(|byte: u8| byte.wrapping_mul(167)).collect::<Vec<_>>());
    folder.write("good.html", page(""));
    folder
        .run("lint packed.html")
        .exits(2)
        .says("cannot read packed.html: it is compressed with gzip");
    folder.run("explore noise.eml").exits(2).says("it is binary data");
    folder.run("lint .").exits(0).says("compressed with gzip").prints("2 not checked");
}

#[test]
fn folders_are_walked_whatever_git_ignores() {
    let folder = Folder::with(".gitignore", "dist\n");
    for name in ["dist/deep/a.html", ".output/b.html", "node_modules/c.html", "d.txt"] {
        folder.write(name, page(BODY));
    }
    folder.write("angular.html", "<html><p [style]='a === b'>");
    folder.run("lint .").exits(1).prints("2 checked, 1 not checked").prints("1 skipped (not AMP)");
    folder.run("lint d.txt").exits(1).prints("d.txt:3:20");
    folder.pipe(&["lint", "-"], &page(BODY)).exits(1).prints("<stdin>:3:20");
}

#[test]
fn a_missing_path_exits_2_after_the_others_are_reported() {
    let run = Folder::with("a.html", page(BODY))
        .run("lint gone.html a.html --format json")
        .exits(2)
        .says("cannot read gone.html");
    assert_eq!(run.json()["files"][0]["diagnostics"][0]["line"], 3);
}

#[test]
fn nothing_to_check_is_not_a_pass() {
    let folder = Folder::new();
    folder.run("lint").exits(2).says("there is no `out` folder");
    folder.run("lint .").exits(2).says("nothing to check");
    folder.write("a.html", "<html>");
    folder.run("lint .").exits(2).says("no file is AMP");
    folder.run("lint . --allow-empty").exits(0);
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_in_circles() {
    let folder = Folder::with("real/a.html", page(BODY));
    folder.write("site/b.txt", "");
    std::os::unix::fs::symlink("../real", folder.path("site/linked")).unwrap();
    std::os::unix::fs::symlink(".", folder.path("site/loop")).unwrap();
    folder.run("lint site").exits(1).prints("1 file with");
    std::os::unix::fs::symlink("gone", folder.path("site/dead.html")).unwrap();
    folder.run("lint site").exits(2).says("cannot read site/dead.html");
}

#[cfg(unix)]
#[test]
fn folders_that_all_link_to_each_other_give_each_page_once_by_its_own_name() {
    let folder = Folder::with("d7/a.html", page(BODY));
    for from in 0..12 {
        folder.write(&format!("d{from}/b.txt"), "");
        std::os::unix::fs::symlink("../d7/a.html", folder.path(&format!("d{from}/same.html")))
            .unwrap();
        for to in 0..12 {
            std::os::unix::fs::symlink(
                format!("../d{to}"),
                folder.path(&format!("d{from}/to{to}")),
            )
            .unwrap();
        }
    }
    folder.run("lint .").exits(1).prints(" d7/a.html:3:20").prints("1 file with");
    folder.run("lint d0 d7/a.html d3").exits(1).prints("1 file with");
}
