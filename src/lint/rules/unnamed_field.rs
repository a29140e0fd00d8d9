use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::markup::html::Element;
use crate::spec::documents::{EVENT_VARIABLE, SCRIPT_COMPONENT};

pub static RULE: Rule = Rule {
    name: "unnamed-field",
    summary: "A form does not send a field, and nothing else reads it",
    explanation: "\
A form sends only the fields that have a `name`. One is let pass if a script reads it, or if it has a
handler that does not submit the form.",
    invalid: r#"<form method="post" action-xhr="/save"><input id="note"></form>"#,
    valid: r#"<form method="post" action-xhr="/save"><input id="note" name="note"></form>"#,
    check: Check::Page(check),
    is_opt_in: true,
    ..WARNING
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    let reads_it = |it: Element| {
        it.is(SCRIPT_COMPONENT)
            || it.value("on").is_some_and(|on| on.contains(EVENT_VARIABLE) && !it.is("form"))
    };
    for field in page.document.elements().filter(|it| it.is_any(&["input", "select", "textarea"])) {
        let kind = field.value("type").unwrap_or_default().to_ascii_lowercase();
        let needs_none = matches!(&*kind, "submit" | "reset" | "button" | "image")
            || ["[name]", "data-amp-bind-name", "disabled", "readonly"]
                .iter()
                .any(|it| field.has(it));
        if field.value("name").is_none_or(|name| name.is_empty())
            && !needs_none
            && field.value("on").is_none_or(|on| on.contains(".submit"))
            && field.ancestors().any(|it| it.is("form"))
            && !field.ancestors().any(reads_it)
            && !page.has_unknown_attributes(field)
            && !page.templating().varies(field.start_tag())
        {
            findings.report(field.id, || {
                Message::new(
                    field.name_span(),
                    "this field has no `name`, so the form does not send it",
                )
                .help("give it a `name`")
            });
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([r#"<input><form action=/><input type=submit><input type=checkbox on=change:a.hide><input {{attributes}}><input on="change:AMP.setState({n: event.value})"></form>"#])
        .invalid([r#"<form id=f><«select» on=change:f.submit></select><«textarea» name=""></textarea></form>"#])
        .snapshot();
}
