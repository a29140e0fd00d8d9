//! Targets, actions, events and the shape of state, in whole pages and across a site.

use crate::support::{Folder, Run, SCRIPT, project};
use serde_json::Value;

fn findings(run: &Run, field: &str) -> Vec<String> {
    let report = run.json();
    let files = report["files"].as_array().unwrap().iter();
    let all = files.flat_map(|file| file["diagnostics"].as_array().unwrap());
    all.map(|found| found[field].as_str().unwrap().into()).collect()
}

#[test]
fn each_wiring_case_has_one_finding_of_its_kind_or_none() {
    let read =
        |name: &str| std::fs::read_to_string(project("tests/cases/wiring").join(name)).unwrap();
    let lint = |page: &str, flags: &str| {
        Folder::with("a.html", page)
            .run(&format!("lint --format json --max-operands 250 {flags}a.html"))
    };
    let mut rules = String::new();
    for line in read("cases.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let base = read(&text(&case["page"]));
        let page = base.replace(&text(&case["replace"][0]), &text(&case["replace"][1]));
        let (mut run, mut wanted) = (lint(&page, ""), vec![text(&case["expect"])]);
        if wanted == ["opt-in"] {
            assert_eq!(findings(&run, "rule"), [""; 0], "{line}");
            assert_eq!(findings(&lint(&base, "--warn all "), "rule"), [""; 0], "{line}");
            (run, wanted) = (lint(&page, "--warn all "), vec!["warning".into()]);
        }
        wanted.retain(|severity| severity != "clean");
        assert_eq!(findings(&run, "severity"), wanted, "{line}");
        rules += &format!("{}: {:?}\n", text(&case["name"]), findings(&run, "rule"));
    }
    insta::assert_snapshot!("wiring_cases", rules);
}

#[test]
fn a_rule_that_is_off_by_default_needs_the_flag_or_the_config() {
    let folder =
        Folder::with("a.html", format!("<html amp>{SCRIPT}<a on='tap:AMP.setState({{n: 1}})'>"));
    let rules =
        |flags: &str| findings(&folder.run(&format!("lint --format json {flags}a.html")), "rule");
    assert_eq!(rules(""), [""; 0]);
    assert_eq!(rules("--warn unused-state "), ["unused-state"]);
    folder.write("ampgen.toml", "[lint]\nwarn = ['all']");
    assert_eq!(rules(""), ["unused-state"]);
    assert_eq!(rules("--allow unused-state "), [""; 0]);
    folder.run("lint --warn unused-stat a.html").exits(2).says("did you mean `unused-state`");
}

#[test]
fn a_whole_site_checks_each_partial_against_the_others() {
    let runtime = "<script src='https://cdn.ampproject.org/v0.js'></script>";
    let folder = Folder::with("head.liquid", format!("{runtime}{SCRIPT}"));
    folder.write("help.liquid", r#"<p ID = "help"></p><p id="row-{{ n }}"></p>"#);
    folder.write(
        "menu.liquid",
        r#"<a on="tap:AMP.setState({count: 1}),help.show,row-2.hide,hlep.hide">"#,
    );
    folder.write("total.liquid", r#"<p [text]="count + cuont">"#);
    let lint = |flags: &str| folder.run(&format!("lint --format json {flags}."));
    assert_eq!(findings(&lint(""), "rule"), [""; 0]);
    let run = lint("--whole-site ").prints("did you mean `count`");
    assert_eq!(findings(&run, "rule"), ["unknown-target", "undefined-variable"]);
    folder.write("head.liquid", runtime);
    lint("--whole-site ").prints("missing-amp-bind");
    // WordPress's AMP plugin adds the scripts that a page needs.
    folder.write("header.php", "<?php wp_head(); ?>");
    assert!(!lint("--whole-site ").stdout.contains("missing-amp-bind"));
}
