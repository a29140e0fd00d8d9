use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::lint::allow::allowances;

pub static RULE: Rule = Rule {
    name: "unused-allow",
    summary: "An `ampgen-allow` comment silences nothing",
    explanation: "\
The fault has been fixed, or the comment is not just before its element.",
    invalid: r#"<!-- ampgen-allow not-bindable --><p [text]="n"></p>"#,
    valid: r#"<p [text]="n"></p>"#,
    check: Check::Page(check),
    is_opt_in: true,
    ..WARNING
};

/// Reports each `ampgen-allow` that silenced nothing. It runs last, when every other rule has had its say.
fn check(context: &Context, findings: &mut Findings) {
    let document = &context.page.document;
    // Another branch of a template may need the comment.
    for found in allowances(document).into_iter().filter(|_| context.page.rendering.is_none()) {
        let name = found.name.of(document.source);
        if findings.has_run(name) && !findings.allowed.has_silenced(name, found.element) {
            findings.report(found.element, || {
                Message::new(found.name, format!("the next element has no `{name}` to allow"))
                    .help("remove it")
            });
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([r#"<!-- ampgen-allow not-bindable --><p [style]=n>"#])
        .invalid([r#"<!-- ampgen-allow not-bindable, «undefined-variable» --><p [style]=n>"#])
        .snapshot();
}
