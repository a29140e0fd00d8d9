use super::{Check, Context, ERROR, Findings, Message, Rule};

pub static RULE: Rule = Rule {
    name: "unmarked-binding",
    summary: "A binding on an optimized page is never scanned",
    explanation: "\
AMP Optimizer puts `i-amphtml-binding` on `<html>` and on each bound element. AMP then scans only
marked elements, so a binding that was added afterwards does nothing.",
    invalid: r#"<html amp i-amphtml-binding>
<p [text]="n"></p>"#,
    valid: r#"<html amp i-amphtml-binding>
<p i-amphtml-binding [text]="n"></p>"#,
    check: Check::Page(check),
    ..ERROR
};

fn check(context: &Context, findings: &mut Findings) {
    for binding in context.page.bindings.iter().filter(|binding| binding.is_unmarked) {
        let code = &context.page.expressions[binding.expression].code;
        findings.report(code.element, || {
            Message::new(code.attribute.name_span, "AMP skips this binding: `<html>` has `i-amphtml-binding` and this element does not")
                .help("add the attribute here, or run the optimizer last")
        });
    }
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::{SCRIPT, Tester};
    let optimized = |body: &str| format!("<html amp i-amphtml-binding>{SCRIPT}\n{body}");
    Tester::new(&RULE)
        .valid([optimized("<template><p [text]=1></template>"), "<p [text]=1>".into()])
        .invalid([optimized("<div i-amphtml-binding [class]=null><p «[text]»=1>")])
        .snapshot();
}
