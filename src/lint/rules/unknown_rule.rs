use super::{Context, Findings, Rule, Severity, find_rule};
use crate::text::wording::Advice;

pub static RULE: Rule = Rule {
    name: "unknown-rule",
    severity: Severity::Warning,
    summary: "An `ampgen-allow` comment names no rule",
    explanation: "\
`<!-- ampgen-allow RULE… -->` switches rules off for the element that follows it. A reason may
follow the names, after `--`. A misspelt name switches nothing off.",
    faulty: r#"<!-- ampgen-allow undefined-variabel -->
<p [text]="n"></p>"#,
    mended: r#"<!-- ampgen-allow undefined-variable -- the viewer sets it -->
<p [text]="visitor"></p>"#,
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    for &(name, element) in &context.directives {
        if let Err(message) = find_rule(name.of(context.page.document.source)) {
            findings.report(element, || Advice::new(name, message));
        }
    }
}
