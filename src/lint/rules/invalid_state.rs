use super::{Context, Findings, Rule, Severity};

pub static RULE: Rule = Rule {
    name: "invalid-state",
    severity: Severity::Error,
    summary: "An `<amp-state>` cannot be read",
    explanation: "\
State needs an `id`, and either a `src` or one `<script type=\"application/json\">` child with
strict JSON of at most 100,000 bytes. Otherwise everything that reads it gets null.",
    faulty: r#"<amp-state id="cart"><script type="application/json">{"items": 2,}</script></amp-state>"#,
    mended: r#"<amp-state id="cart"><script type="application/json">{"items": 2}</script></amp-state>"#,
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    for state in &context.page.states {
        if let Some(fault) = &state.fault {
            findings.report(state.element, || fault.clone());
        }
    }
}
