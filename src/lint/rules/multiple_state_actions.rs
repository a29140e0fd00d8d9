use super::{Context, Findings, Rule, Severity};
use crate::text::wording::Advice;

pub static RULE: Rule = Rule {
    name: "multiple-state-actions",
    severity: Severity::Error,
    summary: "An event changes state more than once",
    explanation: "AMP runs only the first `AMP.setState` or `AMP.pushState` of an event.",
    faulty: r#"<button on="tap:AMP.setState({a: 1}), AMP.setState({b: 2})">Go</button>"#,
    mended: r#"<button on="tap:AMP.setState({a: 1, b: 2})">Go</button>"#,
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    for handlers in &context.page.handlers {
        let (code, text) = (&handlers.code, handlers.text());
        for handler in handlers.in_force() {
            for action in handler.actions.iter().filter(|action| action.sets_state(text)).skip(1) {
                findings.report(code.element, || {
                    let message = format!(
                        "this `AMP.{}` never runs: an event can change state only once",
                        action.method(text)
                    );
                    code.place(
                        Advice::new(action.span, message)
                            .help("merge the objects into the first one"),
                    )
                });
            }
        }
    }
}
