use crate::support::{Folder, page, project};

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
fn an_email_is_reported_at_its_place_in_the_file() {
    let email = |encoding: &str, body: &str| {
        format!(
            "Subject: t\r\nContent-Type: text/x-amp-html; charset=utf-8\r\nContent-Transfer-Encoding: {encoding}\r\n\r\n{body}\r\n"
        )
    };
    let folder = Folder::with(
        "qp.eml",
        email("quoted-printable", "<p title=3D=E2=9A=A1 [te=\r\nxt]=3D\"1 ?? 2\">"),
    );
    folder.write("plain.eml", email("8bit", "<p>\r\n<p [text]=\"1 ?? 2\">"));
    // <p [text]="1 ?? 2">
    folder.write("base64.eml", email("base64", "PHAgW3RleHRdPSIx\r\nID8/IDIiPg=="));
    folder.write("other.eml", "Subject: t\nContent-Type: text/html\n\n<p [text]='('>");
    folder
        .run("lint . --format short")
        .exits(1)
        .prints("qp.eml:6:10:")
        .prints("plain.eml:6:14:")
        .prints("base64.eml:6:2:")
        .says("1 skipped");
    let whole = std::fs::read_to_string(project("tests/cases/lint/email-size-b64.eml")).unwrap();
    folder.pipe(&["lint", "-"], &whole).exits(1).prints("251 operands");
    folder.pipe(&["lint", "-"], &whole[..whole.len() - 200]).exits(2).says("damaged or cut short");
}

#[test]
fn folders_are_walked_whatever_git_ignores() {
    let folder = Folder::with(".gitignore", "dist\n");
    for name in ["dist/deep/a.html", ".output/b.html", "node_modules/c.html", "d.txt"] {
        folder.write(name, page(BODY));
    }
    folder.write("angular.html", "<html><p [style]='a === b'>");
    folder.run("lint .").exits(1).prints("2 files, ").prints("1 skipped (not AMP)");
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
    folder.run("lint site").exits(1).prints("1 file, ");
    std::os::unix::fs::symlink("gone", folder.path("site/dead.html")).unwrap();
    folder.run("lint site").exits(2).says("cannot read site/dead.html");
}
