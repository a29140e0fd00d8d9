use super::{Check, Context, ERROR, Findings, Message, Rule};
use crate::spec::limits::MAX_BINDINGS;
use crate::text::wording::grouped;

pub static RULE: Rule = Rule {
    name: "binding-limit",
    summary: "The page has more than 1,000 bindings",
    explanation: "\
AMP ignores every binding past the 1,000th, without a message. Bindings in a template count once
for each rendered row, which ampgen cannot know, so they are left out of its count.",
    invalid: r#"<i [text]="n"></i> <!-- 1,001 times -->"#,
    valid: r#"<i [text]="n"></i> <!-- 1,000 times -->"#,
    check: Check::Page(check),
    ..ERROR
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    let Some(first_ignored) = page.scanned_bindings().nth(MAX_BINDINGS) else { return };
    let expression = &page.expressions[first_ignored.expression];
    findings.report(expression.element(), || {
        let message = format!(
            "the page has {} bindings, and AMP ignores those past {}, from here on",
            grouped(page.scanned_bindings().count()),
            grouped(MAX_BINDINGS)
        );
        Message::new(expression.code.attribute.name_span, message)
            .help("bind one `class` on a parent, and style its children by it")
    });
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::Tester;
    let thousand = "<i [text]=n></i>\n".repeat(1000);
    Tester::new(&RULE)
        .valid([format!(
            "<template>{thousand}</template><amp-list>{thousand}</amp-list>{thousand}"
        )])
        .invalid([format!("{thousand}<i «[class]»=n [hidden]=n></i>")])
        .snapshot();
}
