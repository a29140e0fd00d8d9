use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::amp::components::FormFault;
use crate::markup::html::Element;

pub static RULE: Rule = Rule {
    name: "invalid-form",
    summary: "AMP logs an error as a form is submitted",
    explanation: "\
A form needs `action` or `action-xhr`, and one that posts only the second. Its `target` can be `_top` or
`_blank`. The visitor may not notice, but a test of the form fails.",
    invalid: r#"<form method="post" action="/join" action-xhr="/join"><button>Join</button></form>"#,
    valid: r#"<form method="post" action-xhr="/join"><button>Join</button></form>"#,
    check: Check::Page(check),
    ..WARNING
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    let submits = |it: Element| match it.value("type") {
        Some(kind) => kind == "submit",
        None => it.is("button"),
    };
    for form in page.document.elements().filter(|element| element.is("form")) {
        // `invalid-component` reports a post that goes nowhere.
        if let Some(fault) = FormFault::of(|name| Some(form.attribute(name)?.written_value()))
            && fault != FormFault::PostWithoutXhr
            && page.scripts.version("amp-form").is_some()
            && page.is_self_contained()
            && page.is_fixed(form.start_tag())
            && form.descendants().take(1000).any(submits)
        {
            let text = format!("{}, so AMP logs an error as it is submitted", fault.complaint());
            findings.report(form.id, || Message::new(form.name_span(), text));
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid(["<form><button type=button></form><form action=/a target=_top><button></form>"])
        .invalid([
            "<«form»><button></form><«form» action=/a target=_self><input type=submit></form>",
        ])
        .snapshot();
}
