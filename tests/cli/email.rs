use crate::support::{Folder, ampgen, input_case, project};
use base64::prelude::{BASE64_STANDARD, Engine};

fn message(headers: &str, body: &str) -> String {
    format!(
        "Content-Type: multipart/alternative; boundary=b\r\n\r\n--b\r\nContent-Type: text/x-amp-html{headers}\r\n\r\n{body}\r\n--b\r\n\r\nHello\r\n--b--\r\n"
    )
}

fn encoded(encoding: &str, body: &str) -> String {
    message(&format!("\r\nContent-Transfer-Encoding: {encoding}"), body)
}

#[test]
fn a_finding_is_reported_at_its_place_in_the_file() {
    let folder = Folder::with(
        "qp.eml",
        encoded("quoted-printable", "<p title=3D=E2=9A=A1 [te=\r\nxt]=3D\"1 ?? 2\">"),
    );
    folder.write("plain.eml", encoded("8bit", "<p>\r\n<p [text]=\"1 ?? 2\">"));
    // <p [text]="1 ?? 2">
    folder.write("base64.eml", encoded("base64", "PHAgW3RleHRdPSIx\r\nID8/IDIiPg=="));
    let japanese = message("; charset=shift_jis", "<p [text]=\"'表示' ?? 2\">");
    folder.write("sjis.eml", encoding_rs::SHIFT_JIS.encode(&japanese).0);
    folder.write("other.eml", "Subject: t\nContent-Type: text/html\n\n<p [text]='('>");
    folder
        .run("lint . --format short --allow email-markup")
        .exits(1)
        .prints("qp.eml:8:10:")
        .prints("plain.eml:8:14:")
        .prints("base64.eml:8:2:")
        .prints("sjis.eml:6:17:")
        .says("4 errors, 0 warnings; files: 1 skipped");
}

#[test]
fn every_way_of_saving_a_message_gives_its_errors() {
    for (name, lines) in [
        ("fwd.eml", [47, 50]),
        ("nomark.eml", [26, 28]),
        ("utf16.eml", [28, 30]),
        ("jis.eml", [28, 30]),
        ("mail64.txt", [25, 27]),
        ("original_msg.txt", [32, 35]),
    ] {
        let folder = Folder::with(name, input_case(name));
        for path in [name, "."] {
            let errors = folder
                .run(&format!("lint {path} --format json --allow email-markup"))
                .exits(1)
                .errors();
            assert_eq!(
                errors,
                [("expression-syntax".into(), lines[0]), ("not-bindable".into(), lines[1])],
                "{name}"
            );
        }
    }
}

#[test]
fn a_message_attached_in_base64_is_reported_at_the_attachment() {
    let inner = BASE64_STANDARD.encode(message("", "<p [text]='1 ?? 2'>"));
    for kind in ["message/rfc822", "application/octet-stream; name=\"m.eml\""] {
        let outer = format!(
            "Subject: Fwd\nContent-Type: {kind}\nContent-Transfer-Encoding: base64\n\n{inner}\n"
        );
        let errors = Folder::with("a.eml", outer)
            .run("lint a.eml --format json --allow email-markup")
            .errors();
        assert_eq!(errors, [("expression-syntax".into(), 2)]);
    }
}

#[test]
fn every_amp_part_is_checked() {
    let errors = Folder::with("a.eml", input_case("two-amp-parts.eml"))
        .run("lint a.eml --format json --allow email-markup")
        .exits(1)
        .errors();
    let expected = [
        ("invalid-email", 5),
        ("invalid-email", 9),
        ("missing-amp-bind", 11),
        ("expression-syntax", 11),
    ];
    assert_eq!(errors, expected.map(|(rule, line)| (rule.into(), line)));
}

#[test]
fn a_message_that_cannot_be_read_is_refused_with_the_cause() {
    let whole = std::fs::read_to_string(project("tests/cases/lint/email-size-b64.eml")).unwrap();
    let folder = Folder::with("page.eml", "<html amp4email>\n<a href=https://example.com/>");
    folder.pipe(&["lint", "-"], &whole).exits(1).prints("251 operands");
    folder.pipe(&["lint", "-"], &whole[..whole.len() - 200]).exits(2).says("damaged or cut short");
    folder.run("lint page.eml").exits(2).says("not an email");
    let sound = message("", "<p>");
    for broken in [
        sound.replace("boundary=b", "boundary=c"),
        sound.replace("\r\n", "\r"),
        format!("From a\n{sound}\nFrom b\n{sound}"),
    ] {
        Folder::with("a.eml", broken)
            .run("lint a.eml")
            .exits(2)
            .says("MIME structure does not lead to");
    }
    folder.write("deep.eml", "Content-Type: message/rfc822\n\n".repeat(200_000));
    folder.run("lint deep.eml").exits(2).says("more than 100 forwarded messages");
}

#[test]
fn a_message_is_never_said_to_be_fixable() {
    let folder = Folder::with("a.eml", message("", "<p [text]='Math.abs(1)'>"));
    let run = folder
        .run("lint --fix a.eml --format json --allow email-markup")
        .exits(1)
        .prints("rewrites no saved message");
    assert!(!run.stdout.contains("fix"), "{}", run.stdout);
    assert_eq!(folder.read("a.eml"), message("", "<p [text]='Math.abs(1)'>"));
    ampgen(&["explain", "invalid-email"]).exits(0).prints("multipart/alternative");
}
