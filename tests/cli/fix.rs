use crate::inputs::utf16;
use crate::support::{Folder, page, project, public_pages};

const LONG: &str = "n.a.b.c.d.e.cost + n.a.b.c.d.e.cost + n.a.b.c.d.e.cost + n.a.b.c.d.e.cost";
const SHORT: &str = "[n.a.b.c.d.e.cost].map(cost => cost + cost + cost + cost)[0]";

fn with_state(body: &str) -> String {
    page(&format!("<amp-state id=n src=/></amp-state>{body}"))
}

/// Also checks that a second run changes nothing.
#[track_caller]
fn fixes(before: &str, after: &str) {
    let folder = Folder::with("a.html", with_state(before));
    for _ in 0..2 {
        assert!(folder.run("lint --fix a.html").status < 2);
        assert_eq!(folder.read("a.html"), with_state(after));
    }
}

#[track_caller]
fn leaves(body: &str) {
    fixes(body, body);
}

#[test]
fn only_the_expression_changes() {
    fixes(
        &format!("<P  [TEXT] = ' {LONG} ' [hidden]=\"n['a']\">"),
        &format!("<P  [TEXT] = ' {SHORT} ' [hidden]=\"n['a']\">"),
    );
    fixes(
        &format!("<a on=\"tap:a.hide,AMP.setState( {{v: {LONG}}} );change:b\">"),
        &format!("<a on=\"tap:a.hide,AMP.setState( {{v: {SHORT}}} );change:b\">"),
    );
}

#[test]
fn quoting_and_escaping_stay_as_they_were() {
    fixes(
        &format!("<p [text]={}>", LONG.replace(' ', "")),
        &format!("<p [text]={}>", SHORT.replace(' ', "").replace("=>", "&#61;&gt;")),
    );
    let escaped = |middle: &str| {
        format!("<p [text]=\"n &amp;&amp; {middle} || &quot;&#233;&amp;lt;&quot;\">")
    };
    fixes(&escaped(LONG), &escaped(SHORT));
}

#[test]
fn every_other_byte_stays_in_any_encoding() {
    let html = |expression: &str| {
        with_state(&format!("<meta charset=latin1>é\r\n<p [text]=\"'é' + ({expression})\">é"))
    };
    let encoders: [fn(&str) -> Vec<u8>; 3] = [
        |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
        |text| [b"\xef\xbb\xbf<!-- \xff -->", text.as_bytes()].concat(),
    ];
    for encode in encoders {
        let folder = Folder::with("a.html", encode(&html(LONG)));
        folder.run("lint --fix a.html").exits(0).prints("Fixed 1 file");
        assert_eq!(
            std::fs::read(folder.path("a.html")).unwrap(),
            encode(&html(SHORT).replace(&format!("({SHORT})"), SHORT))
        );
    }
}

#[test]
fn an_expression_on_several_lines_keeps_its_line_ends() {
    let folder = Folder::with(
        "a.html",
        with_state(&format!("\n  <p [text]=\"[{LONG},\n {LONG}, 'a rather long string']\">"))
            .replace('\n', "\r\n"),
    );
    folder.run("lint --fix a.html").exits(0);
    let fixed = folder.read("a.html");
    assert!(
        fixed.contains("=>\r\n    [") && !fixed.replace("\r\n", "").contains(['\r', '\n']),
        "{fixed}"
    );
}

#[test]
fn certain_slips_are_mended_and_then_shrunk() {
    fixes(
        "<p [text]='n.map( (x)=> Math.round(x *.5 + Math.max(.25)) )'>",
        "<p [text]='n.map( x => round(x *0.5 + max(0.25)) )'>",
    );
    fixes("<a on='tap:AMP.setState({n})'>", "<a on='tap:AMP.setState({n: n})'>");
    fixes(&format!("<p [text]='Math.abs({LONG})'>"), &format!("<p [text]='abs({SHORT})'>"));
}

#[test]
fn a_smaller_macro_can_mend_its_callers() {
    let html = |body: &str| {
        format!(
            "<p [text]=\"f() + n['a']\"><amp-bind-macro id=f expression='{body}'></amp-bind-macro>"
        )
    };
    fixes(&html(LONG), &html(SHORT));
}

#[test]
fn what_is_not_certain_is_left_alone() {
    leaves("<p [text]='n === .5'>");
    leaves("<p [text]='Math.trunc(n)'>");
    leaves(&format!("<p [text]=\"n['a'] + {}\">", ["n"; 30].join("+")));
    leaves(&format!("<p [text]='{LONG} + {{{{x}}}}'>"));
    leaves(&format!("<p [text]=\"{LONG} + '{{{{x}}}}' + '!'\">"));
    leaves(&format!("<!-- ampgen-allow operand-limit --><p [text]='{LONG}'>"));
    leaves(&format!(
        "<a on=\"tap:AMP.setState({{a: true ? '{{' : '}}' + {}}})\">",
        ["n"; 30].join("+")
    ));
    let email = std::fs::read_to_string(project("tests/cases/lint/email-size-qp.eml"))
        .unwrap()
        .replacen("n+n", "1+1", 1);
    let folder = Folder::with("a.eml", &email);
    folder.run("lint --fix --max-operands 250 a.eml").exits(1);
    assert_eq!(folder.read("a.eml"), email);
}

#[test]
fn a_diff_writes_nothing_and_stdin_goes_to_stdout() {
    let [before, after] =
        [LONG, SHORT].map(|expression| with_state(&format!("\n<p [text]='{expression}'>")));
    let folder = Folder::with("a.html", &before);
    let diff = folder.run("lint --diff a.html").exits(1).says("Would fix 1 file").stdout;
    assert!(
        diff.starts_with("--- a.html\n+++ a.html\n@@")
            && diff.ends_with(&format!("-<p [text]='{LONG}'>\n+<p [text]='{SHORT}'>\n")),
        "{diff}"
    );
    assert_eq!(folder.read("a.html"), before);
    for input in [&before, &after] {
        assert_eq!(folder.pipe(&["lint", "--fix", "-"], input).exits(0).stdout, after);
    }
}

#[cfg(unix)]
#[test]
fn the_mode_and_a_link_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with("real.html", with_state(&format!("<p [text]='{LONG}'>")));
    std::fs::set_permissions(folder.path("real.html"), std::fs::Permissions::from_mode(0o751))
        .unwrap();
    symlink("real.html", folder.path("link.html")).unwrap();
    folder.run("lint --fix link.html").exits(0);
    assert!(folder.path("link.html").is_symlink() && folder.read("real.html").contains(SHORT));
    assert_eq!(folder.path("real.html").metadata().unwrap().permissions().mode() & 0o777, 0o751);
    assert_eq!(folder.list(""), ["link.html", "real.html"]);
}

#[test]
fn amps_own_2048_is_brought_within_todays_limit() {
    let Some(pages) = public_pages() else { return };
    let folder =
        Folder::with("game.html", std::fs::read(pages.join("amphtml/bind-game.amp.html")).unwrap());
    folder.run("lint --max-operands 250 game.html").exits(1).prints("4 errors");
    folder.run("lint --max-operands 250 game.html --fix").exits(0).prints("0 errors");
}
