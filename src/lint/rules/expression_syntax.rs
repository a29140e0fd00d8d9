use super::{Context, Findings, Rule, Severity};
use crate::expr::mend_slips;

pub static RULE: Rule = Rule {
    name: "expression-syntax",
    severity: Severity::Error,
    summary: "An expression does not parse",
    explanation: "\
amp-bind looks like JavaScript but is a much smaller language. It has no `===`, `??`, `?.`,
bitwise operators, template strings, regular expressions or comments, and a single arrow
parameter takes no parentheses. AMP drops an expression that it cannot parse.",
    faulty: r#"<p [text]="n === 1 ? 'one' : 'many'"></p>"#,
    mended: r#"<p [text]="n == 1 ? 'one' : 'many'"></p>"#,
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    for expression in &context.page.expressions {
        let Some(error) = expression.error().filter(|error| !error.is_too_long()) else { continue };
        findings.report(expression.element(), || {
            let is_fixable =
                !expression.code.may_hold_tags && !mend_slips(expression.text()).is_empty();
            expression.place(
                error
                    .advice(expression.text())
                    .maybe_help(is_fixable.then(|| "`ampgen lint --fix` mends it".into())),
            )
        });
    }
}
