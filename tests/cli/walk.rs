//! Which files of a project `lint` reads.

use crate::support::{Folder, Run, project};

const FAULT: &str = r#"<p [text]="n === 1">"#;

fn paths(run: &Run) -> Vec<String> {
    let files = run.json()["files"].as_array().unwrap().clone();
    files.iter().map(|file| file["path"].as_str().unwrap().into()).collect()
}

fn sample_project() -> Folder {
    let folder = Folder::new();
    for name in [
        "a.liquid",
        "old/b.php",
        "node_modules/c.liquid",
        "vendor/d.php",
        "views/vendor/e.twig",
        "f.custom",
        "g.md",
    ] {
        folder.write(name, FAULT);
    }
    folder.write("composer.json", "{}");
    folder.write("plain.js", "const on = a[text] === 1;");
    folder.write("v0.js", format!("(self.AMP=self.AMP||[]).push('{FAULT}')"));
    folder.write("app.html", FAULT);
    folder.write("app.ts", "import { Component } from '@angular/core';");
    folder.write("video.ts", [0x47, 0, 0xff, 0].repeat(5 << 20));
    folder
}

#[test]
fn it_finds_sources_with_amp_and_leaves_out_the_rest() {
    let run = sample_project().run("lint --format json .").exits(1).says("3 errors");
    assert_eq!(paths(&run), ["a.liquid", "app.html", "old/b.php", "views/vendor/e.twig"]);
}

#[test]
fn globs_narrow_and_widen_it() {
    let folder = sample_project();
    folder.write("ampgen.toml", "[lint]\nexclude = ['old/', '*.html']");
    let run = folder.run(
        "lint --format json --include *.custom --include vendor/d.php --exclude views/**/*.twig .",
    );
    assert_eq!(paths(&run), ["a.liquid", "f.custom", "vendor/d.php"]);
    folder.run("lint --exclude a[ .").exits(2).says("the glob `a[`");
    folder.run("lint old/b.php").exits(1);
}

#[test]
fn the_commit_hook_takes_the_same_files() {
    let hook = std::fs::read_to_string(project(".pre-commit-hooks.yaml")).unwrap();
    let entry = hook.lines().find_map(|line| line.strip_prefix("  entry: ampgen ")).unwrap();
    assert!(!hook.contains("files:"));
    let names =
        "a.liquid old/b.php node_modules/c.liquid vendor/d.php f.custom g.md v0.js video.ts";
    let folder = sample_project();
    assert_eq!(
        paths(&folder.run(&format!("{entry} --format json {names}"))),
        ["a.liquid", "old/b.php"]
    );
    folder.run(&format!("{entry} plain.js composer.json")).exits(0);
}

#[test]
fn it_counts_what_seems_to_hold_amp_and_cannot_be_read() {
    let folder = Folder::with("a.html", "<p [text]=n>");
    folder.write("b.pug", "button(on='tap:AMP.setState({n: 1})')");
    folder.write("c.js", format!("x = '<amp-state id=a>';{}", " ".repeat(17 << 20)));
    folder.write("d.py", "print(1)");
    folder
        .run("lint .")
        .exits(0)
        .prints("2 not checked")
        .says("b.pug seems to hold AMP")
        .says("c.js");
}

#[test]
fn a_named_file_in_an_unknown_language_gets_a_warning_and_no_false_error() {
    let folder = Folder::with("a.pug", "p([text]='a === 1')");
    folder.write("b.py", "html = '''<p [text]='a === 1'>'''");
    folder.write("C.java", r#"return "<a on=\"tap:AMP.setState({n: " + n + "})\">";"#);
    folder.write("d.json", r#"{"html": "<p [text]=\"a + 1\">"}"#);
    folder.write("e.py", r#"html = '''<p [text]="a">''' + "<form action=\"/\">""#);
    folder.run("lint e.py").exits(0).prints("1 expression");
    folder.run("lint a.pug").exits(0).says("a.pug seems to hold AMP").says("read as HTML");
    folder.run("lint b.py").exits(1).says("read as HTML");
    folder.run("lint --allow-empty C.java d.json").exits(0).prints("2 not checked");
    assert_eq!(folder.run("lint --dialect none b.py").exits(1).stderr, "");
}

#[test]
fn a_commit_hook_checks_markup_with_a_rarer_extension() {
    let folder = Folder::with("a.amp", "<p [text]='a === 1'>");
    folder.write("b.xhtml", "<p [text]='a === 1'>");
    folder.write("c.xhtml", "<p>Plain");
    let run = folder.run("lint --allow-empty --force-exclude a.amp b.xhtml c.xhtml");
    run.exits(1).prints("2 files").prints("2 errors");
}
