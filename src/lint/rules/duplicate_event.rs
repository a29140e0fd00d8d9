use super::{Context, Findings, Rule, Severity};
use crate::text::wording::{Advice, quoted};

pub static RULE: Rule = Rule {
    name: "duplicate-event",
    severity: Severity::Warning,
    summary: "An `on` attribute names an event twice",
    explanation: "The later handler replaces the earlier one, whose actions never run.",
    faulty: r#"<button on="tap:menu.hide; tap:help.show">Help</button>"#,
    mended: r#"<button on="tap:menu.hide, help.show">Help</button>"#,
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    for handlers in &context.page.handlers {
        let code = &handlers.code;
        for later in handlers.replaced_by.iter().flatten().map(|&index| &handlers.list[index]) {
            findings.report(code.element, || {
                let message = format!(
                    "this {} replaces the earlier one, whose actions never run",
                    quoted(code.written(later.event))
                );
                code.place(
                    Advice::new(later.event, message)
                        .help("name the event once, and join its actions with `,`"),
                )
            });
        }
    }
}
