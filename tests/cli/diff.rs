use crate::inputs::utf16;
use crate::support::Folder;
use std::process::Command;

/// Both tools must make of the diff just what `--fix` makes of the file.
#[track_caller]
fn applies(name: &str, original: &[u8]) {
    let fixed = Folder::with(name, original);
    fixed.pipe(&["lint", "--fix", name], "").exits(0).prints("Fixed 1 file");
    for tool in [&["patch", "-p0", "-i"][..], &["git", "apply", "-p0"]] {
        let folder = Folder::with(name, original);
        let diff = folder
            .command(&["lint", "--diff", folder.path(name).to_str().unwrap()])
            .output()
            .unwrap()
            .stdout;
        folder.write("fix.diff", &diff);
        let output = Command::new(tool[0])
            .args(&tool[1..])
            .arg("fix.diff")
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{tool:?} {name}: {output:?}\n{}",
            String::from_utf8_lossy(&diff)
        );
        assert_eq!(folder.bytes(name), fixed.bytes(name), "{tool:?} {name}");
    }
}

fn document() -> String {
    let sum = ["n.a.b.c.d.e.f"; 4].join("\n  + ");
    let filler = "<p>é Ċ</p>\n".repeat(7);
    format!(
        "<p [text]='Math.abs(.5)'>é\n{filler}<p [text]='Math\n.abs(1)'><p [text]='.5'>\n\n<p [text]='{sum}'>\n{filler}<p [text]='.5'>"
    )
}

#[test]
fn a_diff_applies_in_any_encoding_and_with_any_line_ends() {
    let html = document();
    let crlf = html.replace('\n', "\r\n");
    let variants: [Vec<u8>; 8] = [
        html.clone().into(),
        crlf.clone().into(),
        html.replace('\n', "\r").into(),
        format!("\u{feff}{html}\n").into(),
        utf16(&format!("\u{feff}{crlf}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{html}\n"), u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(&html).0.into(),
        encoding_rs::ISO_2022_JP
            .encode(&format!("<meta charset=iso-2022-jp>{}", html.replace('é', "表")))
            .0
            .into(),
    ];
    variants.iter().for_each(|bytes| applies("a.html", bytes));
}

#[cfg(unix)]
#[test]
fn a_diff_applies_whatever_the_file_is_called() {
    for name in ["my page.html", "deep/er/é.html", "say \"hi\"\t\\.html"] {
        applies(name, document().as_bytes());
    }
}

#[test]
fn only_the_lines_that_change_are_shown_as_changed() {
    let long = "cart.items[0].price.eu.net";
    let html = format!("<p [text]=\"{long} > 0\n  && ok\n  ? {long} + {long}\n  : {long}\">\n");
    insta::assert_snapshot!(Folder::with("a.html", html).run("lint --diff a.html").exits(1).stdout, @r#"
    --- a.html
    +++ a.html
    @@ -1,4 +1,4 @@
    -<p [text]="cart.items[0].price.eu.net > 0
    +<p [text]="[cart.items[0].price.eu.net].map(net => net > 0
       && ok
    -  ? cart.items[0].price.eu.net + cart.items[0].price.eu.net
    -  : cart.items[0].price.eu.net">
    +  ? net + net
    +  : net)[0]">
    "#);
}
