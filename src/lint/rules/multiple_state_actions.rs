use super::{Basis, Check, Context, ERROR, Findings, Message, Rule};

pub static RULE: Rule = Rule {
    name: "multiple-state-actions",
    summary: "An event changes state more than once",
    explanation: "AMP runs only the first `AMP.setState` or `AMP.pushState` of an event.",
    invalid: r#"<button on="tap:AMP.setState({a: 1}), AMP.setState({b: 2})">Go</button>"#,
    valid: r#"<button on="tap:AMP.setState({a: 1, b: 2})">Go</button>"#,
    check: Check::Page(check),
    basis: Basis::WholeCode,
    ..ERROR
};

fn check(context: &Context, findings: &mut Findings) {
    for handlers in &context.page.handlers {
        let text = handlers.text();
        for handler in handlers.in_force() {
            let mut state_actions = handler.actions.iter().filter(|action| action.sets_state(text));
            let Some(first) = state_actions.next() else { continue };
            for action in state_actions {
                findings.report(handlers.code.element, || {
                    let text = format!(
                        "this `AMP.{}` never runs: an event can change state only once",
                        action.method(text)
                    );
                    let message =
                        Message::new(action.span, text).label(first.span, "the first one");
                    handlers.code.place(message.help("merge the objects into the first one"))
                });
            }
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::{Tester, on};
    Tester::new(&RULE)
        .valid([on("tap:AMP.setState({a: 1}),a.hide; change:AMP.setState({b: 1})")])
        .invalid(
            [
                "tap:AMP.setState({a: 1}), «AMP.pushState({b: 1})»",
                "tap:AMP.pushState({a: 1}),\n  a.hide,\n  «AMP.setState({b: 1})»",
            ]
            .map(on),
        )
        .snapshot();
}
