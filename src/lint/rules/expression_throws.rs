use super::{Check, Context, ERROR, Findings, Message, Rule};
use crate::expr::eval::EvalError;

pub static RULE: Rule = Rule {
    name: "expression-throws",
    summary: "An expression throws",
    explanation: "\
AMP logs the error, and the element keeps its old value. `lint` finds this in a binding that reads no
state, and `explore` in any expression that it runs.",
    invalid: r#"<p [text]="[1, 2].toFixed(2)"></p>"#,
    valid: r#"<p [text]="[1, 2].map(x => x.toFixed(2))"></p>"#,
    check: Check::Page(check),
    ..ERROR
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    for (binding, result) in context.constants() {
        let expression = &page.expressions[binding.expression];
        let Err(error @ EvalError::Thrown(_)) = result else { continue };
        // A call of something unknown has a rule of its own, or may be of a macro from elsewhere.
        let is_known = |call: &crate::expr::Call| {
            call.receiver.is_some() || crate::spec::builtins::function(&call.name.text).is_some()
        };
        if !findings.has_error_on(expression.element())
            && expression.tree().is_some_and(|tree| tree.calls().all(is_known))
        {
            findings.report(expression.element(), || {
                Message::new(
                    expression.code.attribute.value_span,
                    format!("this always throws: {error}"),
                )
            });
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::{Tester, text};
    Tester::new(&RULE)
        .valid([text("n.toFixed(2)"), text("(1).toFixed({{digits}})")])
        .invalid([text("«(1).toFixed(200)»") + &text("'a'.«unknown-function→trim»()")])
        .snapshot();
}
