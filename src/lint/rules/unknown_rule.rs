use super::{Check, Context, Findings, Message, Rule, WARNING, find_rule};
use crate::lint::allow::{Allowance, allowances};

pub static RULE: Rule = Rule {
    name: "unknown-rule",
    summary: "An `ampgen-allow` comment names no rule",
    explanation: "\
`<!-- ampgen-allow RULE… -->` switches rules off for the element that follows it. A reason may
follow the names, after `--`. A misspelt name switches nothing off.",
    invalid: r#"<!-- ampgen-allow undefined-variabel -->
<p [text]="n"></p>"#,
    valid: r#"<!-- ampgen-allow undefined-variable -- the viewer sets it -->
<p [text]="visitor"></p>"#,
    check: Check::Page(check),
    ..WARNING
};

fn check(context: &Context, findings: &mut Findings) {
    let document = &context.page.document;
    for Allowance { name, element } in allowances(document) {
        if let Err(unknown) = find_rule(name.of(document.source)) {
            findings.report(element, || Message::new(name, unknown.complaint()).help(unknown.help));
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::Tester;
    Tester::new(&RULE)
        .valid([
            "<!-- ampgen-allow not-bindable, undefined-variable -- no-such-rule -->\n<p [style]=x>",
        ])
        .invalid([
            "<!-- ampgen-allow «everything» -->",
            "<!-- ampgen-allow: «not-bindabel» --><p «not-bindable→[style]»=n>",
        ])
        .snapshot();
}
