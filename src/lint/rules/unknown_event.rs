use super::{Context, Findings, Rule, Severity};
use crate::text::wording::{Advice, did_you_mean, quoted};

pub static RULE: Rule = Rule {
    name: "unknown-event",
    severity: Severity::Warning,
    summary: "A handler waits for an event that AMP never fires",
    explanation: "\
AMP has its own event names: a click is `tap`, and typing is `input-debounced` or
`input-throttled`. A component may fire events that ampgen does not know, so on an `amp-*` element
only a browser's event name or a near miss is reported.",
    faulty: r#"<button on="click:menu.toggle">Menu</button>"#,
    mended: r#"<button on="tap:menu.toggle">Menu</button>"#,
    check,
};

/// Those of components are here too, because an event also reaches the component's ancestors.
const EVENTS: &str = "\
    tap change input-debounced input-throttled submit submit-success submit-error valid invalid \
    verify verify-error copy-success copy-error slideChange select activate deactivate expand \
    collapse lightboxOpen lightboxClose sidebarOpen sidebarClose open close fetch-error message \
    enter exit scroll active timeout transformEnd firstPlay timeUpdate play pause load-more";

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
            if EVENTS.split(' ').any(|known| known == event) {
                continue;
            }
            let help = amp_name_for(event)
                .map(|name| format!("write `{name}`"))
                .or_else(|| did_you_mean(event, EVENTS.split(' ')));
            if help.is_some()
                || !context
                    .page
                    .document
                    .element(code.element)
                    .name()
                    .to_ascii_lowercase()
                    .starts_with("amp-")
            {
                findings.report(code.element, || {
                    code.place(
                        Advice::new(handler.event, format!("AMP never fires {}", quoted(event)))
                            .maybe_help(help),
                    )
                });
            }
        }
    }
}
