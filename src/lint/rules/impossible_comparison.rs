use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::diagnostic::Help;
use crate::text::wording::quoted;
use crate::wiring::Definition;
use crate::wiring::shape::ShapeFault;

pub static RULE: Rule = Rule {
    name: "impossible-comparison",
    summary: "State is compared with a text that it never holds",
    explanation: "\
The comparison always has the same result. It is reported only where every value of that state is written out in the page.",
    invalid: r#"<button on="tap:AMP.setState({tab: 'join'})" [hidden]="tab == 'joining'">Join</button>"#,
    valid: r#"<button on="tap:AMP.setState({tab: 'join'})" [hidden]="tab == 'join'">Join</button>"#,
    check: Check::Page(check),
    is_opt_in: true,
    ..WARNING
};

fn check(context: &Context, findings: &mut Findings) {
    for note in context.shape_notes() {
        let ShapeFault::NeverEqual { text, known } = &note.fault else { continue };
        if context.may_define(Definition::Other, text) {
            continue;
        }
        let expression = &context.page.expressions[note.expression];
        findings.report(expression.element(), || {
            let message = Message::new(
                note.span,
                format!("nothing sets the other side to {}, so they are never equal", quoted(text)),
            );
            expression.place(
                message.maybe_help(Help::did_you_mean(text, known.iter().map(String::as_str))),
            )
        });
    }
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([r#"<input on="change:AMP.setState({k: n ? 'a' : event.value})" [hidden]="k == 'b'">"#])
        .invalid([r#"<amp-state id=s><script type=application/json>{"tab": "books"}</script></amp-state><p [hidden]="«'book'» != s.tab">"#])
        .snapshot();
}
