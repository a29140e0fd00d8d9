use crate::inputs::utf16;
use crate::support::{Folder, input_case, page, project, public_pages};
use serde_json::json;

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
        fixed.contains("cost,\r\n cost") && !fixed.replace("\r\n", "").contains(['\r', '\n']),
        "{fixed}"
    );
}

#[test]
fn certain_mistakes_are_fixed_and_then_shrunk() {
    fixes(
        "<p [text]='n.map( (x)=> Math.round(x *.5 + Math.max(.25)) )'>",
        "<p [text]='n.map( x => round(x *0.5 + max(0.25)) )'>",
    );
    fixes("<a on='tap:AMP.setState({n})'>", "<a on='tap:AMP.setState({n: n})'>");
    fixes(&format!("<p [text]='Math.abs({LONG})'>"), &format!("<p [text]='abs({SHORT})'>"));
}

#[test]
fn a_smaller_macro_can_fix_its_callers() {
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

#[test]
fn text_that_was_not_read_exactly_is_left_with_the_reason() {
    for name in ["fix-1252.html", "fix-gbk.html", "fix-sjis.html"] {
        let folder = Folder::with("a.html", input_case(name));
        let run = folder
            .run("lint --fix --max-operands 40 a.html")
            .exits(1)
            .prints("cannot decode its text exactly as UTF-8");
        assert!(
            folder.bytes("a.html") == input_case(name) && !run.stdout.contains("--fix"),
            "{name}"
        );
    }
    // Shift_JIS has two codes for ≒, and writes back only the other.
    let twin = [b"<meta charset=sjis><p [text]=\"'\x87\x90' + ", LONG.as_bytes(), b"\">"].concat();
    Folder::with("a.html", twin).run("lint --fix a.html").exits(1).prints("exactly as Shift_JIS");
    let declared =
        Folder::with("a.html", [b"<meta charset=gbk>", &input_case("fix-gbk.html")[..]].concat());
    declared.run("lint --fix a.html").exits(0);
    assert!(encoding_rs::GBK.decode(&declared.bytes("a.html")).0.contains("'购物车是空的'"));
}

#[test]
fn a_string_that_may_be_a_merge_tag_keeps_both_branches() {
    for (name, kept) in [
        ("fix-razor.html", "'@Model.Tier' == 'gold' ? "),
        ("fix-unknown-tag.html", "'%recipient.name%' == '' ? 'Hello' : "),
    ] {
        let folder = Folder::with("a.html", input_case(name));
        folder.run("lint --fix a.html").exits(0).prints("Fixed 1 file");
        assert!(folder.read("a.html").contains(kept), "{}", folder.read("a.html"));
    }
}

#[test]
fn the_edits_in_json_and_sarif_are_those_of_the_fix() {
    let folder =
        Folder::with("a.html", "<p [text]='\n  é + Math.abs(n)'><p [text]='\n  Math.abs(n)'>");
    let report = folder.run("lint a.html --format json").json();
    let found = &report["files"][0]["diagnostics"];
    assert_eq!(found[0].get("fix"), None);
    assert_eq!(
        found[1]["fix"],
        json!({"edits": [{"line": 3, "column": 3, "end_line": 3, "end_column": 8, "text": ""}]})
    );
    let sarif = folder.run("lint a.html --format sarif").json();
    assert_eq!(
        sarif["runs"][0]["results"][1]["fixes"][0]["artifactChanges"][0]["replacements"],
        json!([{"deletedRegion": {"startLine": 3, "startColumn": 3, "endLine": 3, "endColumn": 8}, "insertedContent": {"text": ""}}])
    );
}

#[test]
fn amps_own_2048_is_brought_within_todays_limit() {
    let Some(pages) = public_pages() else { return };
    let folder =
        Folder::with("game.html", std::fs::read(pages.join("amphtml/bind-game.amp.html")).unwrap());
    folder.run("lint --max-operands 250 game.html").exits(1).prints("4 errors");
    folder.run("lint --max-operands 250 game.html --fix").exits(0).prints("0 errors");
}

#[test]
fn only_what_is_surely_amp_in_a_known_language_is_rewritten() {
    let fixable = r#"<p [text]="Math.round(n)"></p>"#;
    for (name, text) in [
        ("a.php", r#"<?php echo strtr('<p [text]="({price} * n).toFixed(2)">', $a);"#),
        ("a.js", r#"'<a on="tap:AMP.setState({state})">'.replace('{state}', a)"#),
        ("a.html", r#"<p [text]="{price} * 2"></p>"#),
        ("a.html", r#"<a on="tap:AMP.setState({total: {price}})">"#),
        ("a.html", r#"Hello {name}<a on="tap:AMP.setState({state})">"#),
        ("a.py", &format!("print(f'''{fixable}''')")),
        ("a.svelte", &format!("<html amp>{fixable}")),
        ("a.unheard-of", &format!("say '{fixable}'")),
        ("a.html", r#"@if (a) { <my-gauge [text]="Math.round(n)"></my-gauge> }"#),
        ("a.html", r#"<Label [text]="Math.round(n)"></Label>"#),
        ("a.html", r#"<input [value]="Math.round(n)"><!-- AMP.setState -->"#),
        ("a.html", r#"<amp-img *ngIf="a" [width]="Math.round(n)"></amp-img>"#),
    ] {
        let folder = Folder::with(name, text);
        assert!(!folder.run(&format!("lint --fix {name}")).stdout.contains("--fix"), "{text}");
        assert_eq!(folder.read(name), text);
    }
    for (flags, name, text) in [
        ("", "a.html", r#"<input [value]="Math.round(n)" on="change:a.hide">"#),
        ("", "a.unheard-of", &format!("<html amp>{fixable}")),
        (" --dialect none", "a.html", r#"<input [value]="Math.round(n)">"#),
    ] {
        let folder = Folder::with(name, text);
        folder.run(&format!("lint --fix {name}{flags}"));
        assert_eq!(folder.read(name), text.replace("Math.", ""));
    }
}
