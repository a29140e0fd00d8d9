use super::{Check, Context, Findings, Message, Rule, Severity};
use crate::spec::actions::events;
use crate::text::wording::{did_you_mean, quoted};

pub static RULE: Rule = Rule {
    name: "unknown-event",
    severity: Severity::Warning,
    summary: "A handler waits for an event that AMP never fires",
    explanation: "\
AMP has its own event names: a click is `tap`, and typing is `input-debounced` or
`input-throttled`. A component may fire events that ampgen does not know, so on an `amp-*` element
only a browser's event name or a near miss is reported.",
    invalid: r#"<button on="click:menu.toggle">Menu</button>"#,
    valid: r#"<button on="tap:menu.toggle">Menu</button>"#,
    check: Check::Page(check),
};

fn amp_name_for(browser_event: &str) -> Option<&'static str> {
    Some(match browser_event.to_ascii_lowercase().trim_start_matches("on") {
        "click" | "dblclick" | "touchstart" | "touchend" | "mousedown" | "mouseup" | "press" => {
            "tap"
        }
        "input" | "keyup" | "keydown" | "keypress" => "input-debounced",
        "blur" => "change",
        _ => return None,
    })
}

fn check(context: &Context, findings: &mut Findings) {
    for handlers in context.page.handlers.iter().filter(|handlers| handlers.code.attribute.is("on"))
    {
        let code = &handlers.code;
        for handler in handlers.in_force().filter(|handler| !code.is_templated(handler.event)) {
            let event = handler.event.of(handlers.text());
            if events().any(|known| known == event) {
                continue;
            }
            let help = amp_name_for(event)
                .map(|name| format!("write `{name}`"))
                .or_else(|| did_you_mean(event, events()));
            let is_component =
                context.page.document.element(code.element).name().starts_with("amp-");
            if help.is_some() || !is_component {
                findings.report(code.element, || {
                    code.place(
                        Message::new(handler.event, format!("AMP never fires {}", quoted(event)))
                            .maybe_help(help),
                    )
                });
            }
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::lint::tester::{Tester, on};
    Tester::new(&RULE)
        .valid([on("slideChange:a.hide"), "<amp-thing on=thingHappened:a.hide>".into()])
        .invalid([
            on("«hover»:a.hide; «keyup»:a.hide"),
            "<amp-carousel on=«slidechange»:a.hide>".into(),
        ])
        .snapshot();
}
