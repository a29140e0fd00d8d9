use super::{Check, Context, Findings, Message, Rule, Severity};
use crate::spec::bindable::properties;
use crate::text::wording::{abridged, did_you_mean};

pub static RULE: Rule = Rule {
    name: "not-bindable",
    severity: Severity::Error,
    summary: "An attribute cannot be bound on this element",
    explanation: "\
Every element can bind `text`, `class`, `hidden` and `aria-*`. Anything else is allowed tag by
tag, and `style` never is. AMP ignores other bindings, in either spelling.",
    invalid: r#"<p [style]="n ? 'color: red' : ''"></p>"#,
    valid: r#"<p [class]="n ? 'red' : ''"></p>"#,
    check: Check::Page(check),
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    for binding in page.bindings.iter().filter(|binding| !binding.is_bindable) {
        let expression = &page.expressions[binding.expression];
        let property = &*page.property(binding);
        if property.contains(['{', '%', '|']) {
            // A template tag supplies the name.
            continue;
        }
        findings.report(expression.element(), || {
            let tag = page.element_of(expression).name();
            let help = match property {
                "style" => "bind `class`, and style that class".into(),
                "classname" => "write `class`, not `className`".into(),
                "innerhtml" | "innertext" | "textcontent" | "html" => "bind `text`".into(),
                _ => did_you_mean(property, properties(&tag)).unwrap_or_else(|| {
                    format!(
                        "it can bind {} and aria-*",
                        properties(&tag).collect::<Vec<_>>().join(", ")
                    )
                }),
            };
            Message::new(
                expression.code.attribute.name_span,
                format!("`<{}>` cannot bind `{}`", abridged(&tag, 48), abridged(property, 48)),
            )
            .help(help)
        });
    }
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::lint::tester::Tester;
    Tester::new(&RULE)
        .valid([
            "<p [aria-label]=n data-amp-bind-hidden=n>",
            "<amp-img [width]=n [SRC]=n>",
            "<p [{{name}}]=n>",
        ])
        .invalid([
            "<INPUT «[VALU]»=n>",
            "<p «[style]»=n «[className]»=n «[innerHTML]»=n>",
            "<a «data-amp-bind-title»=n>",
        ])
        .snapshot();
}
