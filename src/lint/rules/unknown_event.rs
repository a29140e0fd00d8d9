use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::diagnostic::Help;
use crate::spec::components::{ComponentSpec, events};
use crate::text::wording::quoted;
use crate::wiring::own_source;

pub static RULE: Rule = Rule {
    name: "unknown-event",
    summary: "A handler waits for an event that never reaches it",
    explanation: "\
AMP has its own event names: a click is `tap`, and typing is `input-debounced` or
`input-throttled`. An event climbs from the element that fires it, so a handler must be on that
element or around it. A component that ampgen does not know may fire any.",
    invalid: r#"<button on="click:menu.show">Menu</button>"#,
    valid: r#"<button on="tap:menu.show">Menu</button>"#,
    check: Check::Page(check),
    ..WARNING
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
    let names = || events().map(|event| event.name);
    for handlers in context.page.handlers.iter().filter(|handlers| handlers.code.attribute.is("on"))
    {
        let code = &handlers.code;
        let element = context.page.document.element(code.element);
        for handler in handlers.in_force().filter(|handler| !code.is_templated(handler.event)) {
            let event = handler.event.of(handlers.text());
            if own_source(element, event).is_some() {
                continue;
            }
            let sources = context.sources(handlers, handler);
            if sources.as_ref().is_some_and(|sources| !sources.is_empty()) {
                continue;
            }
            let component = ComponentSpec::of(&element.name());
            let own: Vec<&str> =
                component.iter().flat_map(|found| found.events).map(|found| found.name).collect();
            let own = (!own.is_empty())
                .then(|| format!("`<{}>` fires {}", element.name(), own.join(", ")).into());
            let slip = amp_name_for(event)
                .map(|name| Help::replacing(event, name, format!("write `{name}`")))
                .or_else(|| Help::did_you_mean(event, names()));
            let (text, help) = match names().any(|known| known == event) {
                true if sources.is_none() => continue,
                true => (
                    format!("neither this element nor anything in it fires {}", quoted(event)),
                    own,
                ),
                false if slip.is_none() && sources.is_none() && element.name().contains('-') => {
                    continue;
                }
                false => (format!("AMP never fires {}", quoted(event)), slip.or(own)),
            };
            findings.report(code.element, || {
                code.place(Message::new(handler.event, text).maybe_help(help))
            });
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::{Tester, on};
    Tester::new(&RULE)
        .valid(["<p on=change:a.hide><input></p>", "<amp-thing on=thingHappened:a.hide>"])
        .invalid([
            "<p on=«change»:a.hide></p><select on=«select»:a.hide></select>".into(),
            on("«hover»:a.hide; «keyup»:a.hide"),
            "<amp-carousel on=«slidechange»:a.hide>".into(),
        ])
        .snapshot();
}
