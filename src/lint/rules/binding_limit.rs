use super::{Context, Findings, Rule, Severity};
use crate::page::MAX_BINDINGS;
use crate::text::wording::{Advice, grouped};

pub static RULE: Rule = Rule {
    name: "binding-limit",
    severity: Severity::Error,
    summary: "The page has more than 1,000 bindings",
    explanation: "\
AMP ignores every binding past the 1,000th, without a message. Bindings in a template count once
for each rendered row, which ampgen cannot know, so they are left out of its count.",
    faulty: r#"<i [text]="n"></i> <!-- 1,001 times -->"#,
    mended: r#"<i [text]="n"></i> <!-- 1,000 times -->"#,
    check,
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
        Advice::new(expression.code.attribute.name_span, message)
            .help("bind one `class` on a parent, and style its children by it")
    });
}
