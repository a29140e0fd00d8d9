use super::{Context, Findings, Rule, Severity};
use crate::text::wording::Advice;

pub static RULE: Rule = Rule {
    name: "missing-amp-bind",
    severity: Severity::Error,
    summary: "The page uses amp-bind without loading it",
    explanation: "\
Bindings, `<amp-state>`, macros and `AMP.setState` do nothing without the amp-bind script. This is
reported once, at the first use, and never for a fragment.",
    faulty: r#"<html amp>
<button on="tap:AMP.setState({n: 1})">Go</button>"#,
    mended: r#"<html amp>
<script async custom-element="amp-bind" src="https://cdn.ampproject.org/v0/amp-bind-0.1.js"></script>
<button on="tap:AMP.setState({n: 1})">Go</button>"#,
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    if page.loads_amp_bind {
        return;
    }
    let expressions = page.expressions.iter().filter(|expression| expression.parsed.is_some());
    let uses =
        expressions.map(|expression| (expression.code.attribute.name_span, expression.element()));
    let states = page
        .states
        .iter()
        .map(|state| (page.document.element(state.element).name_span(), state.element));
    if let Some((span, element)) = uses.chain(states).min()
        && context.is_self_contained()
    {
        findings.report(element, || {
            Advice::new(span, "this needs amp-bind, which the page does not load")
                .help("add `<script async custom-element=\"amp-bind\" src=\"https://cdn.ampproject.org/v0/amp-bind-0.1.js\"></script>` to the head")
        });
    }
}
