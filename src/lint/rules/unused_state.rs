use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::text::wording::quoted;
use crate::wiring::Definition;
use crate::wiring::shape::ShapeFault;

pub static RULE: Rule = Rule {
    name: "unused-state",
    summary: "An action sets a key that nothing reads",
    explanation: "\
It is often a key that was meant for another object, or a misspelt one.",
    invalid: r#"<button on="tap:AMP.setState({step: 2, stpe: 3})" [text]="step">Next</button>"#,
    valid: r#"<button on="tap:AMP.setState({step: 2})" [text]="step">Next</button>"#,
    check: Check::Page(check),
    is_opt_in: true,
    ..WARNING
};

fn check(context: &Context, findings: &mut Findings) {
    for note in context.shape_notes() {
        let ShapeFault::Unread { key } = &note.fault else { continue };
        if context.may_define(Definition::Other, key) {
            continue;
        }
        let expression = &context.page.expressions[note.expression];
        findings.report(expression.element(), || {
            expression.place(Message::new(
                note.span,
                format!("nothing reads {}, so setting it changes nothing", quoted(key)),
            ))
        });
    }
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([
            r#"<a on="tap:AMP.setState({k: {a: 1}})" [text]=values(k)>"#,
            r#"<a on="tap:AMP.setState({k: 1})"><amp-pixel src="/a?k=AMP_STATE(k)">"#,
        ])
        .invalid([r#"<a on="tap:AMP.setState({k: {a: 1, «b»: 2}, «j»: {c: 3}})" [text]=k.a>"#])
        .snapshot();
}
