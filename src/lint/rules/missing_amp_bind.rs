use super::{Check, Context, ERROR, Findings, Message, Rule};
use crate::wiring::Definition;

pub static RULE: Rule = Rule {
    name: "missing-amp-bind",
    summary: "The page uses amp-bind without loading it",
    explanation: "\
Bindings, `<amp-state>`, macros and `AMP.setState` do nothing without the amp-bind script. This is
reported once, at the first use, and for a fragment only with `--whole-site`.",
    invalid: r#"<html amp>
<button on="tap:AMP.setState({n: 1})">Go</button>"#,
    valid: r#"<html amp>
<script async custom-element="amp-bind" src="https://cdn.ampproject.org/v0/amp-bind-0.1.js"></script>
<button on="tap:AMP.setState({n: 1})">Go</button>"#,
    check: Check::Page(check),
    finds_refused_code: true,
    ..ERROR
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    if page.scripts.loads("amp-bind") {
        return;
    }
    let expressions = page.expressions.iter().filter(|expression| !expression.is_unknown());
    let uses =
        expressions.map(|expression| (expression.code.attribute.name_span, expression.element()));
    let states = page
        .states
        .iter()
        .map(|state| (page.document.element(state.element).name_span(), state.element));
    if let Some((span, element)) = uses.chain(states).min()
        && !context.may_define(Definition::Extension, "amp-bind")
    {
        findings.report(element, || {
            Message::new(span, "this needs amp-bind, which the page does not load")
                .help("add `<script async custom-element=\"amp-bind\" src=\"https://cdn.ampproject.org/v0/amp-bind-0.1.js\"></script>` to the head")
        });
    }
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::Tester;
    let email =
        |head: &str, body: &str| format!("<html amp4email><head>{head}</head>\n<body>{body}");
    Tester::new(&RULE)
        .valid(["<html amp><a id=menu on=tap:menu.hide>"])
        // A template tag in the head may load it, unless the tag can only be text.
        .valid(
            [
                "%%=ContentBlockByKey('head')=%%",
                "{{{scripts}}}",
                "<script custom-element='{{c}}'></script>",
            ]
            .map(|head| email(head, "<p [text]=1>")),
        )
        .invalid([
            email("<title>{{subject}}</title><meta name={{a}}>", "<p «[text]»=1><p [text]=2>"),
            "<html amp>\n<«amp-state» id=s src=/></amp-state>".into(),
        ])
        .snapshot();
}
