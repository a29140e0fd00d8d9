//! Each test is HTML and what the linter says of it.

use super::{Options, RULES, Report, check};
use proptest::prelude::*;

const SCRIPT: &str = r#"<script async custom-element="amp-bind" src="https://cdn.ampproject.org/v0/amp-bind-0.1.js"></script>"#;
const SETS_N: &str = r#"<i on="tap:AMP.setState({n: 1})"></i>"#;

fn lint(html: &str) -> Report {
    check(html, &Options::new(50, Vec::new())).unwrap()
}

fn page(body: &str) -> String {
    format!("<html amp>{SCRIPT}{SETS_N}\n{body}")
}

/// Each diagnostic as `rule «underlined» message; help`.
fn findings(html: &str) -> Vec<String> {
    let describe = |found: &super::Diagnostic| {
        format!(
            "{} «{}» {}; {}",
            found.rule,
            found.excerpt.marked.of(&found.excerpt.text),
            found.message,
            found.help.join("; ")
        )
    };
    lint(html).diagnostics.iter().map(describe).collect()
}

#[track_caller]
fn clean(body: &str) {
    assert_eq!(findings(&page(body)), [""; 0]);
}

/// There is one finding, which starts with `start` and mentions `detail`.
#[track_caller]
fn finds(body: &str, start: &str, detail: &str) {
    let found = findings(&page(body));
    assert!(
        matches!(&found[..], [only] if only.starts_with(start) && only.contains(detail)),
        "{found:#?}"
    );
}

fn text(expression: &str) -> String {
    format!("<p [text]=\"{expression}\"></p>")
}

#[test]
fn every_rule_fires_on_its_faulty_example_and_nothing_on_its_mended_one() {
    for rule in RULES {
        let rules_for = |example: &str| {
            let times = example.split_once("<!-- ").and_then(|(_, rest)| {
                rest.strip_suffix(" times -->")?.replace(',', "").parse().ok()
            });
            let html = match example.starts_with("<html") {
                true if rule.name == "missing-amp-bind" => example.into(),
                true => format!("{example}{SCRIPT}{SETS_N}"),
                false => page(&example.repeat(times.unwrap_or(1))),
            };
            lint(&html).diagnostics.iter().map(|found| found.rule).collect::<Vec<_>>()
        };
        assert_eq!(rules_for(rule.faulty), [rule.name]);
        assert_eq!(rules_for(rule.mended), [""; 0], "{}", rule.name);
    }
}

#[test]
fn syntax_errors_name_the_mistake_and_the_way_out() {
    for (expression, underlined, detail) in [
        ("n === 1", "===", "write `==`"),
        ("n!==1", "!==", "write `!=`"),
        ("n++", "++", "AMP.setState"),
        ("n ** 2", "**", "pow"),
        ("n?.a", "?.", "plain `.`"),
        ("n ?? 1", "??", "||"),
        ("n >> 1", ">>", "arithmetic"),
        ("[...n]", "...", "concat"),
        ("n = 1", "=", "assignment"),
        ("n.map(( x ) => x)", "( x ) =>", "`x =>`"),
        ("n.map(x => {return x})", "x", "block body"),
        ("n ? .5 : 1", ".5", "`0.5`"),
        ("'it's'", "'", "apostrophe"),
        ("‘a’", "‘", "curly quote"),
        ("n &amp;amp;&amp;amp; n", "&amp;amp;", "escaped twice"),
        ("n &amp;lt; 1", "&amp;lt;", "escaped twice"),
        ("typeof n", "typeof", "no `typeof`"),
        ("n.0", "0", "`[0]`"),
        ("1e3", "1e3", "decimal digits"),
        ("n\u{200b}", "\u{200b}", "U+200B"),
        ("(n", "n", "expected `)`"),
        ("n + && n", "&&", "expected a value"),
    ] {
        finds(&text(expression), &format!("expression-syntax «{underlined}»"), detail);
    }
}

#[test]
fn action_errors_name_the_mistake_and_the_way_out() {
    for (on, underlined, detail) in [
        ("tap:AMP.setState({a: '}'})", "}", "\\u007d"),
        ("tap:AMP.setState({a: 'x{'})", "{", "\\u007b"),
        ("tap:AMP.setState({a: 1}})", "}", "too many"),
        ("tap:AMP.setState(n ? {a: 1} : {})", "?", "object literal"),
        ("tap:AMP.setstate({a: 1})", "setstate", "`setState`"),
        ("tap:AMP.setState()", "AMP.setState()", "object literal"),
        ("tap:a.hide, change:b.show", ":", "with `;`"),
        ("menu.toggle", "menu", "no event"),
    ] {
        finds(&format!("<a on=\"{on}\">"), &format!("action-syntax «{underlined}»"), detail);
    }
}

#[test]
fn the_limit_message_gives_the_excess_the_parts_the_runtime_and_the_fix() {
    let repeated = ["n.a.b.c.d.e.f"; 4].join(" + ");
    finds(
        &text(&repeated),
        "operand-limit",
        "55 operands, 5 over the limit of 50; costliest parts: `n.a.b.c.d.e.f` (13)",
    );
    finds(
        &text(&repeated),
        "operand-limit",
        "(limit 250) would still take it; `ampgen lint --fix` can bring it to 29",
    );
    finds(
        &text(&["n"; 126].join("+")),
        "operand-limit",
        "(limit 250) refuses it; no safe rewrite goes below 251",
    );
    finds(
        &text(&format!("[{}][n]", ["1"; 50].join(","))),
        "operand-limit",
        "move its constant table into `<amp-state>`",
    );
    finds(&text(&["{{x}}"; 26].join("+")), "operand-limit", "at least 51 operands");
}

#[test]
fn macros_are_seen_as_amp_sees_them() {
    let define = |id: &str, body: &str| {
        format!("<amp-bind-macro id={id} arguments='x, y' expression='{body}'></amp-bind-macro>")
    };
    clean(&(text("f(1)") + &define("f", "x + y")));
    clean(&(define("f", "item") + &text("[1].map(item => f())")));
    finds(&define("f", "f(x)"), "unknown-function «f»", "too late");
    finds(&(define("total", "x") + &text("totl(1)")), "unknown-function", "`total`");
    assert!(findings(&page(&(define("f", "x +") + &text("f(1)"))))[1].contains("does not parse"));
    finds(&text("'a'.includes(n)"), "unknown-function", "indexOf");
    finds(&text("JSON.stringify(n)"), "unknown-function «JSON.stringify»", "no `JSON`");
}

#[test]
fn a_variable_is_known_if_anything_can_set_it() {
    clean(&text("global.a + undefined + [1].map(x => x)"));
    clean(&format!(r#"<input on="change:AMP.setState({{'v': event.value}})">{}"#, text("v")));
    clean(&format!(
        r#"<template><a on="tap:AMP.pushState({{v: {{{{id}}}}}})"></template>{}"#,
        text("v")
    ));
    clean(&format!(r#"<amp-state id=v src="/v.json"></amp-state>{}"#, text("v.a")));
    for source in [
        "<amp-script>",
        r#"<a on="tap:AMP.setState({[n]: 1})">"#,
        r#"<a on="tap:AMP.setState({v{{id}}: 1})">"#,
        "{% include 'x' %}",
    ] {
        clean(&format!("{source}{}", text("anything")));
    }
    clean(
        r#"<amp-action-macro id=m arguments="to" execute="AMP.setState({v: to})"></amp-action-macro><p [text]=v>"#,
    );
    finds(&text("event.value"), "undefined-variable «event»", "only an action");
    finds(&text("[1].map(x => x) + x"), "undefined-variable «x»", "always null");
    finds(
        &format!("<amp-state id=my-cart src=/></amp-state>{}", text("my-cart.a")),
        "undefined-variable",
        "global['my-cart']",
    );
}

#[test]
fn a_template_tag_is_the_smallest_thing_that_fits() {
    for (expression, size) in [
        ("n * {{price}}", 3),
        ("n * *|PRICE|* + %%tax%% + ${fee} + <%= tip %>", 9),
        ("n.{{key}}", 3),
        ("row{{id}}.value", 3),
        ("'{{name}}' + {{{raw}}}", 3),
        ("n {{op}} 1", 3),
        ("{{fn}}(n)", 4),
        ("{ {{pairs}} }", 1),
        ("[{{#items}}{{.}},{{/items}}]", 1),
        ("n {% if a %} + 1 {% else %} - 1 {% endif %}", 1),
        ("{% if a %}max({% else %}min({% endif %}n)", 4),
        ("n + {{ price | default: \"0\" }}", 3),
        ("n * {{${points}}} + {{custom_attribute.${tier}}}", 5),
        ("n + \\{{id}} + {{ '{{id}}' }} + {{`{{id}}`}}", 7),
        ("n {# why #} + %%[ IF @vip THEN ]%%1%%[ ELSE ]%%2%%[ ENDIF ]%%", 3),
        ("{{é}} ? {{a}} : {{b}}", 4),
    ] {
        let report = lint(&page(&text(expression)));
        assert_eq!(
            (report.diagnostics.len(), report.expressions[1].operands),
            (0, Some(size)),
            "{expression}"
        );
        assert!(report.expressions[1].templated && report.partly_checked == 1);
    }
    for on in [
        "{{actions}}",
        "tap:row-{{id}}.hide",
        "tap:AMP.setState({{{json}}})",
        "{{event}}:AMP.setState({a:{{id}}})",
        "tap:a.hide{{#b}},b.show{{/b}}",
    ] {
        clean(&format!("<a on=\"{on}\">"));
    }
    for json in [
        "{{{json}}}",
        r#"{"a": {{n}}, {{key}}: "{{s}}"}"#,
        "[{% for x in xs %}{{x}}{% unless forloop.last %},{% endunless %}{% endfor %}]",
        r#"{"a": *|N|*}"#,
    ] {
        clean(&format!(
            "<amp-state id=s><script type=application/json>{json}</script></amp-state>"
        ));
    }
}

#[test]
fn template_comments_hide_elements_and_statements_do_not_hide_attributes() {
    let fault = text("n === 1");
    for (open, close) in [
        ("{{!-- ", " --}}"),
        ("{#\n", "#}"),
        ("{% comment %}", "{%- endcomment %}"),
        ("{{/* ", " */}}"),
    ] {
        finds(&format!("{open}{}{close}{fault}", fault.repeat(40)), "expression-syntax", "");
    }
    clean(r#"<p {% if x in ["a"] %}hidden{% endif %}><style>@media print{#a{top:0}}</style>"#);
    clean(
        r#"<amp-state id=s><script type=application/json>{% capture x %}Hi{% endcapture %}{"p": {{ {"a": {"b": 1}} | tojson }} }</script></amp-state>"#,
    );
    finds(r#"<p {% if x > 1 %}[text]="n === 1"{% endif %}>"#, "expression-syntax «===»", "");
    assert!(
        findings(r#"<html {{#if amp}}⚡4email{{/if}}><a [href]="1">"#)
            .iter()
            .any(|found| found.starts_with("email-restriction"))
    );
}

#[test]
fn a_tag_in_the_head_may_load_amp_bind_unless_it_is_only_text() {
    let errors = |head: &str| {
        lint(&format!("<html amp4email><head>{head}</head><body>{}", text("1"))).errors
    };
    let heads = [
        "%%=ContentBlockByKey('head')=%%",
        "{{{scripts}}}",
        "<script custom-element='{{c}}'></script>",
        "<title>{{subject}}</title><meta name={{a}}>",
    ];
    assert_eq!(heads.map(errors), [0, 0, 0, 1]);
}

#[test]
fn a_tag_in_a_string_is_plain_text_only_on_a_finished_page() {
    let binding = text("'{{x}}'");
    let documents = [
        page(&binding),
        page(&format!("<template>{binding}")),
        format!("<html amp4email>{binding}"),
        binding,
    ];
    assert_eq!(documents.map(|html| lint(&html).partly_checked), [0, 1, 1, 1]);
}

#[test]
fn a_template_tag_does_not_excuse_the_text_around_it() {
    finds(&text("{{a}} + {{b}} === 1"), "expression-syntax «===»", "");
    finds(&text("{{a}}.trim()"), "unknown-function «trim»", "");
    finds(r#"<a on="tap:AMP.setState({a: {{id}}}">"#, "action-syntax", "expected `)`");
    finds(
        r#"<amp-state id=s><script type=application/json>{"a": {{n}},}</script></amp-state>"#,
        "invalid-state «,»",
        "trailing comma",
    );
    finds(
        r#"<script type="text/plain" template="amp-mustache"><p [text]="{{a}} ?? 1"></script>"#,
        "expression-syntax «??»",
        "",
    );
}

#[test]
fn state_is_read_as_strictly_as_amp_reads_it() {
    let state = |inside: &str| format!("<amp-state id=s>{inside}</amp-state>");
    let json = |json: &str| state(&format!("<script type=APPLICATION/JSON>{json}</script>"));
    clean(&json(r#"["\ud800", 1e999]"#));
    clean(&json(&format!("\"{}\"", "a".repeat(99_998))));
    finds(&json(&format!("\"{}\"", "a".repeat(99_999))), "invalid-state", "100,001 bytes");
    finds(&json(""), "invalid-state", "empty");
    finds(&json("{\n\"é\": 1,\nb: 2}"), "invalid-state «b»", "double quotes");
    finds(&state("{\"a\": 1}"), "invalid-state", "not in a script");
    finds(&state("<script>{}</script>"), "invalid-state", "not a JSON script");
    finds(
        &state("<script type=application/json>1</script><p>"),
        "invalid-state «p»",
        "more than one child",
    );
    finds("<amp-state src=/></amp-state>", "invalid-state", "no `id`");
}

#[test]
fn only_what_amp_scans_is_a_binding() {
    clean(
        r#"<!-- <p [text]="("> --><textarea><p [text]="("></textarea><script>'<p [text]="(">'</script><noscript><p [text]="("></noscript>"#,
    );
    clean(r#"<p [text]=n [TEXT]="(" data-amp-bind-text="(">"#);
    clean(&format!(
        "<template>{0}</template><amp-list>{0}</amp-list>{0}",
        "<i [text]=n></i>".repeat(1000)
    ));
    finds("<svg><title/><text DATA-AMP-BIND-TEXT=n+></text></svg>", "expression-syntax «+»", "");
    finds("<INPUT [VALU]=n>", "not-bindable «[VALU]»", "`value`");
}

#[test]
fn events_of_components_pass() {
    clean(r#"<div on="slideChange:a.hide"><amp-thing on="thingHappened:a.hide">"#);
    finds(r#"<amp-carousel on="slidechange:a.hide">"#, "unknown-event", "`slideChange`");
    finds(r#"<div on="hover:a.hide">"#, "unknown-event «hover»", "");
}

#[test]
fn a_fragment_is_spared_the_rules_that_need_the_page_and_another_framework_is_skipped() {
    assert_eq!(findings(&text("total(cart)")), [""; 0]);
    assert_eq!(findings(&text("parseInt(cart)")).len(), 1);
    assert!(lint(r#"<!doctype html><html ng-app><p [style]="a === b">"#).skipped);
    assert!(!lint(r#"<html><script src="https://cdn.ampproject.org/v0.js"></script>"#).skipped);
}

#[test]
fn an_email_has_a_size_limit() {
    let email = |bytes: usize| findings(&("<html amp4email>".to_owned() + &" ".repeat(bytes - 16)));
    assert!(email(200_000).is_empty());
    assert!(email(200_001)[0].contains("200,001 bytes"));
}

#[test]
fn a_comment_allows_rules_for_the_next_element_only() {
    clean(&format!(
        "<!-- ampgen-allow not-bindable, undefined-variable -- why -->\n<p [style]=x>{}",
        text("n")
    ));
    finds(
        "<!-- ampgen-allow not-bindable --><p [style]=n><p [title]=n>",
        "not-bindable «[title]»",
        "",
    );
    finds("<!-- ampgen-allow not-bindable --><p [text]=x>", "undefined-variable", "");
}

proptest! {
    #![proptest_config(crate::expr::tests::seeded(4000))]

    #[test]
    fn no_document_panics(pieces in prop::collection::vec(prop::sample::select(vec![
        "<p [text]=\"", "<a on=\"tap:", "AMP.setState(", "<amp-state id=a><script type=application/json>", "</script>", "\">", "<template>",
        "<amp-bind-macro id=f expression=\"", "<!-- ampgen-allow ", "-->", "{{", "}}", "{{#é}}", "{{/é}}", "{%", "%}", "*|", "|*", "&amp;", "&#x26A1;",
        "&nGt;", "\r\n", "\0", "é", "'", "{", "}", "(", ")", "f(", "Math.max(", "a", ".5", ":", ",", " ", "=>", "+",
    ]), 0..24)) {
        let html = page(&pieces.concat());
        let options = Options::new(3, Vec::new());
        let report = check(&html, &options).unwrap();
        prop_assert_eq!(report.diagnostics.len(), report.errors + report.warnings);
        crate::report::human::file("page.html", &report);
        crate::text::splice_text(&html, &super::fix::edits(&html, &options).unwrap());
    }
}
