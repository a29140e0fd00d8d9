use super::{Basis, Check, Context, Findings, Message, Rule, WARNING};
use crate::text::wording::quoted;

pub static RULE: Rule = Rule {
    name: "duplicate-event",
    summary: "An `on` attribute names an event twice",
    explanation: "The later handler replaces the earlier one, whose actions never run.",
    invalid: r#"<button on="tap:menu.hide; tap:help.show">Help</button>"#,
    valid: r#"<button on="tap:menu.hide, help.show">Help</button>"#,
    check: Check::Page(check),
    basis: Basis::WholeCode,
    ..WARNING
};

fn check(context: &Context, findings: &mut Findings) {
    for handlers in &context.page.handlers {
        let code = &handlers.code;
        let replaced =
            handlers.all().iter().filter_map(|handler| Some((handler.event, handler.replaced_by?)));
        for (earlier, later) in replaced {
            findings.report(code.element, || {
                let event = quoted(code.written(later));
                let message = Message::new(
                    later,
                    format!("this {event} replaces the earlier one, whose actions never run"),
                );
                code.place(
                    message
                        .label(earlier, "the earlier one")
                        .help("name the event once, and join its actions with `,`"),
                )
            });
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::{Tester, on};
    Tester::new(&RULE)
        .valid(["tap:a.hide; change:a.hide", "{{a}}:a.hide; {{b}}:b.hide"].map(on))
        .invalid(
            [
                "tap:a.hide; «tap»:b.hide",
                "tap:a.hide;\n  change:b.hide;\n  «tap»:c.hide; «tap»:b.hide",
            ]
            .map(on),
        )
        .snapshot();
}
