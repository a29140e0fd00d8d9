use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::wiring::shape::ShapeFault;

pub static RULE: Rule = Rule {
    name: "text-addition",
    summary: "A control's text is added to as if it were a number",
    explanation: "\
`event.value` is always text, so `+` joins: 2 and 1 make \"21\".",
    invalid: r#"<input type="range" on="change:AMP.setState({seats: event.value})"><p [text]="seats + 1"></p>"#,
    valid: r#"<input type="range" on="change:AMP.setState({seats: +event.value})"><p [text]="seats + 1"></p>"#,
    check: Check::Page(check),
    ..WARNING
};

fn check(context: &Context, findings: &mut Findings) {
    for note in context.shape_notes().iter().filter(|note| note.fault == ShapeFault::TextPlusNumber)
    {
        let expression = &context.page.expressions[note.expression];
        findings.report(expression.element(), || {
            let message = Message::new(
                note.span,
                "this joins a control's text with a number: 2 and 1 make \"21\"",
            );
            expression.place(message.help("convert it where it is stored, as in `+event.value`"))
        });
    }
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([r#"<input type=number on="change:AMP.setState({k: event.value})"><p [text]="k * 2 + 1 + ' of ' + k + 1">"#, r#"<input on="change:AMP.setState({name: event.value})"><p [text]="name + 1">"#])
        .invalid([r#"<select on="change:AMP.setState({k: event.value})"><option value=1></select><p [text]="«1 + k»">"#, r#"<input on="change:AMP.setState({n: event.value})"><p [text]="«n + 1»">"#])
        .snapshot();
}
