//! `lint` reports each fault of constant markup that `explore` finds, and the rules of `explore` are
//! rules like any other.

use crate::support::{Folder, ampgen};
use serde_json::Value;

/// `explore` has released these names for faults that `lint` tells apart.
const BROAD_RULES: [&str; 3] = ["failed-action", "failed-component", "expression-throws"];

/// Each case has the rule of `lint` that reports it, and its markup, with `«faulty|sound»` where the
/// twins differ. An element that a finding may be on begins a line, so that a line stands for it.
const PAGES: &[(&str, &str)] = &[
    ("invalid-result", r#"<input [type]="n ? '«Button|Text»' : 'password'">"#),
    (
        "invalid-result",
        r#"<amp-img width=1 height=1 src=/a [srcset]="'«ftp|https»://a/b 1x'"></amp-img>"#,
    ),
    ("invalid-result", r#"<a [href]="'«ssh|https»://a/' + n"></a>"#),
    ("invalid-result", r#"<p [class]="'«i-amphtml-|»a'"></p>"#),
    ("invalid-class", r#"<p [class]="«1|'a'»"></p>"#),
    ("expression-syntax", r#"<p [text]="n «===|==» 1"></p>"#),
    ("expression-throws", r#"<p [text]="«(1)|[1]».join()"></p>"#),
    ("unknown-function", r#"<p [text]="«parseInt|floor»(n)"></p>"#),
    ("action-syntax", "<a on='tap«.|:»x.hide'></a>"),
    ("multiple-state-actions", "<a on='tap:AMP.setState({n: 2})«,AMP.setState({n: 3})|»'></a>"),
    ("invalid-template", "LIST\n<template type=amp-mustache>{{{a}}«|}»</template></amp-list>"),
    (
        "invalid-template",
        "LIST\n<template type=amp-mustache>{{#a« b|»}}A{{/a}}</template></amp-list>",
    ),
    ("unknown-target", "<a on=tap:«y|x».hide></a>"),
    ("unknown-target", "<a on=\"tap:AMP.scrollTo(id='«y|x»')\"></a>"),
    (
        "unknown-target",
        "LIST<template type=amp-mustache>\n<a id=«title|row» on=tap:«title|row».hide>A</a></template></amp-list>",
    ),
    ("invalid-action", "<a on=tap:x.«open|show»></a>"),
    ("invalid-action", "<a on=tap:x.toggleClass(«|class=a»)></a>"),
    ("invalid-action", "<a on=tap:x.toggleClass(class=a,force=«n|true»)></a>"),
    ("invalid-action", "<a on=\"tap:x.toggleClass(class='a« b|»')\"></a>"),
    (
        "invalid-action",
        "<amp-carousel id=c type=slides width=9 height=9><p>A</p></amp-carousel>\n<a on=tap:c.goToSlide(index=«1|0»)></a>",
    ),
    ("invalid-action", "<a on=tap:x.toggleChecked(force=«n|false»)></a>"),
    ("action-syntax", "<a on=tap:AMP.«prnt|print»></a>"),
    ("invalid-action", "<a on=tap:s.«refresh|hide»></a>"),
    (
        "invalid-action",
        "<amp-carousel id=c type=slides width=9 height=9><p>A</p></amp-carousel>\n<a on=tap:c.goToSlide(index=«last|0»)></a>",
    ),
    ("low-trust", "<amp-list src=/fails width=9 height=9 «on=fetch-error:x.hide|»>ROW</amp-list>"),
    (
        "lost-markup",
        "LIST<template type=amp-mustache>\n<p style='top: 0« !important|»'></p></template></amp-list>",
    ),
    (
        "lost-markup",
        "LIST<template type=amp-mustache>\n<input type=«button|text»></template></amp-list>",
    ),
    (
        "lost-markup",
        "LIST<script type=text/plain template=amp-mustache>\n<input «form|title»=a></script></amp-list>",
    ),
    (
        "invalid-component",
        "<amp-list src=amp-state:s width=9 height=9 items=«rows|items»>ROW</amp-list>",
    ),
    ("invalid-component", "LIST«|ROW»</amp-list>"),
    ("invalid-component", "<form method=post action«|-xhr»=/rows><button></button></form>"),
    ("invalid-form", "<form method=post action-xhr=/rows «action=/rows|»><button></button></form>"),
    ("invalid-form", "<form «|action-xhr=/rows»><button></button></form>"),
    ("invalid-action", "<a on=tap:x.toggleClass(class=«1|a»)></a>"),
];

const EMAILS: &[(&str, &str)] = &[
    ("email-restriction", "<a on='tap:AMP.«push|set»State({n: 2})'></a>"),
    ("email-restriction", "<a on=tap:x.«scrollTo|hide»></a>"),
    (
        "lost-markup",
        "<amp-list src=/rows width=9 height=9><template type=amp-mustache>\n<input type=«password|text»></template></amp-list>",
    ),
];

const RESPONSES: &str = r#"page = "a.html"
response = [{url = "/rows", json = '{"items": [{"a": 1}]}'}, {url = "/fails", status = 500, json = "{}"}]"#;

fn document(mark: &str, body: &str) -> String {
    let scripts = ["bind-0.1", "list-0.1", "form-0.1", "carousel-0.1", "mustache-0.2"]
        .map(|name| format!("<script src=https://cdn.ampproject.org/v0/amp-{name}.js></script>"));
    let body = body
        .replace("LIST", "<amp-list src=amp-state:s width=9 height=9>")
        .replace("ROW", "<template type=amp-mustache>{{a}}</template>");
    format!(
        "<!doctype html><html {mark}><script src=https://cdn.ampproject.org/v0.js></script>{}\n{body}\n",
        scripts.concat()
    )
}

fn with_state(mark: &str, body: &str) -> String {
    document(mark, body)
        + r#"<amp-state id=s><script type=application/json>{"items": [{"a": 1}]}</script></amp-state>"#
        + "<p id=x></p><button on='tap:AMP.setState({n: 1})'></button>"
}

/// The faulty text and the sound one.
fn twins(case: &str) -> [String; 2] {
    [0, 1].map(|side| {
        let pieces = case.split(['«', '»']).enumerate();
        pieces
            .map(|(at, text)| if at % 2 == 0 { text } else { text.split('|').nth(side).unwrap() })
            .collect()
    })
}

/// The rule and the line of each finding.
fn findings(list: &Value, only_errors: bool) -> Vec<(String, u64)> {
    let all =
        list.as_array().unwrap().iter().filter(|it| !only_errors || it["severity"] == "error");
    all.map(|it| (it["rule"].as_str().unwrap().into(), it["line"].as_u64().unwrap())).collect()
}

fn explored(page: &str, only_errors: bool) -> Vec<(String, u64)> {
    let folder = Folder::with("a.html", page);
    folder.write("a.toml", RESPONSES);
    findings(
        &folder.run("explore a.html --scenario a.toml --format json").json()["problems"],
        only_errors,
    )
}

fn linted(page: &str) -> Vec<(String, u64)> {
    let report =
        Folder::with("a.html", page).run("lint --format json --allow email-markup a.html").json();
    findings(&report["files"][0]["diagnostics"], false)
}

#[test]
fn lint_reports_each_error_that_explore_finds_in_constant_markup() {
    let pages = PAGES.iter().map(|(rule, case)| (*rule, with_state("amp", case)));
    let emails = EMAILS.iter().map(|(rule, case)| (*rule, with_state("amp4email", case)));
    let list = with_state("amp", "LIST\nROW</amp-list>");
    let scripts = [
        (
            "missing-amp-bind",
            document("amp", "<a on='tap:AMP.setState({n: 1})'></a>")
                .replace("amp-bind", "amp-«bnd|bind»"),
        ),
        ("missing-extension", list.replace("amp-mustache-", "amp-«moustache|mustache»-")),
    ];
    let mut disagreements = Vec::new();
    for (rule, case) in pages.chain(emails).chain(scripts) {
        let [faulty, sound] = twins(&case);
        let (by_explore, by_lint) = (explored(&faulty, true), linted(&faulty));
        let is_linted = |(name, line): &(String, u64)| {
            (name == rule || BROAD_RULES.contains(&&**name))
                && by_lint.contains(&(rule.into(), *line))
        };
        let in_twin = [explored(&sound, true), linted(&sound)].concat();
        if by_explore.is_empty() || !by_explore.iter().all(is_linted) || !in_twin.is_empty() {
            let body = case.split_once('\n').unwrap().1;
            disagreements.push(format!(
                "{body}\nexplore {by_explore:?}, lint {by_lint:?}, twin {in_twin:?}"
            ));
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n\n"));
}

#[test]
fn the_rules_of_explore_are_explained_with_true_examples_and_can_be_allowed() {
    for rule in ["failed-action", "failed-component", "suspect-text", "unusable-control"] {
        let text = ampgen(&["explain", rule]).exits(0).prints("only in `explore`").stdout;
        let examples = text.split("```html\n").skip(1).map(|it| it.split("```").next().unwrap());
        let [invalid, valid] = Vec::from_iter(examples)[..] else { panic!("{text}") };
        assert_eq!(explored(&document("amp", invalid), false), [(rule.into(), 2)]);
        assert_eq!(explored(&document("amp", valid), false), []);
        let allowed = document("amp", &format!("<!-- ampgen-allow {rule} -->{invalid}"));
        assert_eq!(explored(&allowed, false), []);
        let lint = Folder::with("a.html", allowed).run("lint --warn unused-allow a.html").stdout;
        assert!(!lint.contains("unknown-rule") && !lint.contains("unused-allow"), "{lint}");
    }
}
