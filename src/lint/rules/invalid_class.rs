use super::{Check, Context, ERROR, Findings, Message, Rule};
use crate::amp::results::is_class_list;

pub static RULE: Rule = Rule {
    name: "invalid-class",
    summary: "`[class]` gets a number, a boolean or an object",
    explanation: "\
It takes only a string, an array or null. For anything else AMP logs an error and leaves the classes as
they are. `lint` finds this in a binding that reads no state, and `explore` in any.",
    invalid: r#"<p [class]="{open: true}"></p>"#,
    valid: r#"<p [class]="['open']"></p>"#,
    check: Check::Page(check),
    ..ERROR
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    for (binding, result) in context.constants().iter().filter(|it| page.property(it.0) == "class")
    {
        if let Some(value) = result.as_ref().ok().filter(|value| !is_class_list(value)) {
            let code = &page.expressions[binding.expression].code;
            findings.report(code.element, || {
                let text = format!(
                    "this gives {}, and `[class]` takes only a string, an array or null",
                    value.kind()
                );
                Message::new(code.attribute.value_span, text)
            });
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([r#"<p [class]="null"><p [class]="n && 'a'"><p [text]="1">"#])
        .invalid([r#"<p [class]="«1 + 1»">"#])
        .snapshot();
}
