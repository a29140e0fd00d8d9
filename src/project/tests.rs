//! How documents are read, whatever the rule. Each rule's own cases are in its file.

use crate::lint::Report;
use crate::testing::rules::{expect, file, fixed, lint, page, project, text};
use proptest::prelude::*;

#[track_caller]
fn finds_syntax_errors(case: &str) {
    expect("expression-syntax", case);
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
        ("[{{#items}}{{.}},{{/items}}]", 3),
        ("n + {{ price | default: \"0\" }}", 3),
        ("n * {{${points}}} + {{custom_attribute.${tier}}}", 5),
        ("n + \\{{id}} + {{ '{{id}}' }} + {{`{{id}}`}}", 7),
        ("n {# why #} + %%=v(@tip)=%%", 3),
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
}

#[test]
fn a_section_inside_a_tag_is_checked_both_ways() {
    for tag in
        [r#"<p [text]="{{#a}}n «===» 1{{/a}}">"#, r#"<p class=x {{#a}}[text]="n «===» 1"{{/a}}>"#]
    {
        finds_syntax_errors(&format!("<template type=amp-mustache>{tag}</template>"));
    }
}

#[test]
fn a_finding_has_its_offsets_in_the_file_as_it_was_saved() {
    let page = b"<meta charset=latin1>\xe9\xe9<p [text]='.5'>";
    let message = b"\xef\xbb\xbfContent-Type: text/x-amp-html\n\n\xc3\xa9<p [text]='.5'>";
    for bytes in [&page[..], message] {
        let report =
            Report::from(project(50, "").check(&super::SourceFile { bytes, ..file("") }).unwrap());
        let found = report.diagnostics.last().unwrap();
        assert_eq!(&bytes[found.offset..found.end_offset], b".5");
    }
}

#[test]
fn a_template_comment_hides_its_elements_and_they_are_counted() {
    for [open, close] in [
        ["{{!-- ", " --}}"],
        ["{#\n", "#}"],
        ["{% comment %}", "{%- endcomment %}"],
        ["{{/* ", " */}}"],
    ] {
        let case = format!("{open}{}{close}{}", text("n === 1").repeat(40), text("n «===» 1"));
        assert_eq!(expect("expression-syntax", &case).not_checked, 40);
    }
    finds_syntax_errors(r#"{# Not <p [text]="n === 1">: there is no such operator. #}"#);
    finds_syntax_errors(r#"<p>Hi, {{!-- <b [text]="n === 1">x</b> --}} there</p>"#);
    finds_syntax_errors(r#"Hello {% comment %}<p [text]="n === 1">x</p>{% endcomment %}"#);
    finds_syntax_errors(r#"<td>{{name}}{{!-- </td><td [text]="n === 1">b --}}</td>"#);
    assert_eq!(lint(r#"<p>Total {# was <b [text]=".5">x</b> once #}</p>"#).errors, 0);
    finds_syntax_errors(r#"{% if a %}Hello {# <b [text]="n === 1"></b> #}{% endif %}"#);
}

#[test]
fn delimiters_in_prose_hide_nothing() {
    let fault = text("n «===» 1");
    for [open, close] in [
        ["{# ", " #}"],
        ["{{!-- ", " --}}"],
        ["{% comment %}", "{% endcomment %}"],
        ["{% ", " %}"],
        ["&lt;% ", " %>"],
    ] {
        finds_syntax_errors(&format!(
            "<p>Comments open with {open} and\n{fault}\n<p>close with {close}"
        ));
        finds_syntax_errors(&format!("<p>{open} opens one.</p>{fault}<p>{close} closes it.</p>"));
        finds_syntax_errors(&format!("<p>{open} opens one.{fault}<p>{close} closes it."));
        finds_syntax_errors(&format!(
            "<p>Use \"{open}\" first</p>{fault}<p>and \"{close}\", not {{% raw %}}</p>"
        ));
        finds_syntax_errors(&format!("<div>Between {open} and {fault} and {close}</div>"));
    }
}

#[test]
fn template_statements_do_not_hide_attributes() {
    finds_syntax_errors(
        r#"<p {% if x in ["a"] %}hidden{% endif %}><style>@media print{#a{top:0}}</style>"#,
    );
    finds_syntax_errors(r#"<p {% if x > 1 %}[text]="n «===» 1"{% endif %}>"#);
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
fn only_what_amp_scans_is_a_binding() {
    finds_syntax_errors(
        r#"<!-- <p [text]="("> --><textarea><p [text]="("></textarea><script>'<p [text]="(">'</script><noscript><p [text]="("></noscript>"#,
    );
    finds_syntax_errors(r#"<p [text]=n [TEXT]="(" data-amp-bind-text="(">"#);
    finds_syntax_errors("<svg><title/><text DATA-AMP-BIND-TEXT=n«+»></text></svg>");
    finds_syntax_errors(
        r#"<script type="text/plain" template="amp-mustache"><p [text]="{{a}} «??» 1"></script>"#,
    );
}

#[test]
fn a_fragment_is_spared_the_rules_that_need_the_page_and_another_framework_is_skipped() {
    assert_eq!(
        [text("total(cart)"), text("parseInt(cart)")].map(|html| lint(&html).diagnostics.len()),
        [0, 1]
    );
    assert!(lint(r#"<!doctype html><html ng-app><p [style]="a === b">"#).skipped);
    assert!(!lint(r#"<html><script src="https://cdn.ampproject.org/v0.js"></script>"#).skipped);
}

#[test]
fn a_comment_allows_rules_for_the_next_element_only() {
    expect("not-bindable", "<!-- ampgen-allow not-bindable --><p [style]=n><p «[title]»=n>");
    expect("undefined-variable", "<!-- ampgen-allow not-bindable --><p [text]=«x»>");
}

#[test]
fn a_page_too_large_to_keep_its_trees_is_checked_in_full() {
    let filler = text(&format!("'{}'", "x".repeat(100_000))).repeat(3);
    expect("unknown-function", &(filler + &text("n.«trim»() + «undefined-variable→m»")));
}

proptest! {
    #![proptest_config(crate::testing::seeded(4000))]

    #[test]
    fn any_document_is_fixed_just_when_a_finding_says_so(pieces in prop::collection::vec(prop::sample::select(vec![
        "<p [text]=\"", "<a on=\"tap:", "AMP.setState(", "<amp-state id=a><script type=application/json>", "</script>", "\">", "<template>",
        "<amp-bind-macro id=f expression=\"", "<!-- ampgen-allow ", "-->", "{{", "}}", "{{#é}}", "{{/é}}", "{%", "%}", "*|", "|*", "&amp;", "&#x26A1;",
        "&nGt;", "\r\n", "\0", "é", "'", "{", "}", "(", ")", "f(", "Math.max(", "a", ".5", ":", ",", " ", "=>", "+",
    ]), 0..24)) {
        let html = page(&pieces.concat());
        let project = project(3, "");
        let report = Report::from(project.check(&file(&html)).unwrap());
        prop_assert_eq!(report.unlisted(), 0);
        crate::report::human::file("page.html", &report, false);
        let after = fixed(&project, &html);
        prop_assert_eq!(after != html, report.diagnostics.iter().any(|found| found.fix.is_some()));
        prop_assert_eq!(&fixed(&project, &after), &after);
    }
}
