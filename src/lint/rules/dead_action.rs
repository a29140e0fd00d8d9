use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::page::action;
use crate::text::wording::quoted;
use rustc_hash::FxHashMap;

pub static RULE: Rule = Rule {
    name: "dead-action",
    summary: "An action can never run",
    explanation: "\
AMP reads actions only from `on`. And an `<amp-action-macro>` belongs to the first event that runs
it: after a `tap` has, a `change` no longer can.",
    invalid: r#"<button value="tap:tip.show">Tip</button><p id="tip" hidden></p>"#,
    valid: r#"<button on="tap:tip.show">Tip</button><p id="tip" hidden></p>"#,
    check: Check::Page(check),
    ..WARNING
};

/// Rarer events have names that another attribute's value may well begin with.
const COMMONEST_EVENTS: [&str; 4] = ["tap:", "change:", "submit:", "submit-success:"];

fn check(context: &Context, findings: &mut Findings) {
    check_attributes(context, findings);
    check_macros(context, findings);
}

fn check_attributes(context: &Context, findings: &mut Findings) {
    let page = context.page;
    for element in page.document.elements() {
        for attribute in element.attributes().filter(|attribute| !attribute.is("on")) {
            let value = attribute.written_value();
            // A script or a template may make an `on` of such an attribute.
            let is_read_elsewhere =
                || attribute.starts_with("data-") || page.templating().has_components();
            if COMMONEST_EVENTS.iter().any(|event| value.starts_with(event))
                && value.contains('.')
                && !is_read_elsewhere()
                && action::parse(value).is_ok()
            {
                findings.report(element.id, || {
                    Message::new(
                        attribute.name_span,
                        "AMP reads actions only from `on`, so this never runs",
                    )
                    .help("write `on`")
                });
            }
        }
    }
}

fn check_macros(context: &Context, findings: &mut Findings) {
    let mut first_callers = FxHashMap::default();
    let calls = context
        .calls()
        .iter()
        .filter(|call| call.handlers.code.attribute.is("on") && call.is_known(call.handler.event));
    for call in calls.filter(|call| call.method() == "execute") {
        let Some(target) = call.target else { continue };
        let code = &call.handlers.code;
        let (event, span) = (call.text(call.handler.event), code.in_document(call.handler.event));
        let (first, first_span) = *first_callers.entry(target.id).or_insert((event, span));
        if first != event {
            findings.report(code.element, || {
                let text = format!(
                    "{} runs this macro too, and whichever fires first shuts the other out",
                    quoted(first)
                );
                Message::new(span, text)
                    .label(first_span, "the other one")
                    .help("give each event a macro of its own")
            });
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([r#"<a data-on=tap:a.hide title="tap: to go. Or not">"#])
        .invalid([r#"<a «onclick»=tap:a.hide>"#, r#"<amp-action-macro id=x execute=a.hide></amp-action-macro><a on=tap:x.execute><input on=«change»:x.execute>"#])
        .snapshot();
}
