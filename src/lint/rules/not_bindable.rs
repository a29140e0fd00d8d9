use super::{Context, Findings, Rule, Severity};
use crate::spec::bindable::properties;
use crate::text::wording::{Advice, abridged, did_you_mean};

pub static RULE: Rule = Rule {
    name: "not-bindable",
    severity: Severity::Error,
    summary: "An attribute cannot be bound on this element",
    explanation: "\
Every element can bind `text`, `class`, `hidden` and `aria-*`. Anything else is allowed tag by
tag, and `style` never is. AMP ignores other bindings, in either spelling.",
    faulty: r#"<p [style]="n ? 'color: red' : ''"></p>"#,
    mended: r#"<p [class]="n ? 'red' : ''"></p>"#,
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    for binding in page.bindings.iter().filter(|binding| !binding.is_bindable) {
        let (expression, property) = (&page.expressions[binding.expression], &*binding.property);
        if property.contains(['{', '%', '|']) {
            // A template tag supplies the name.
            continue;
        }
        findings.report(expression.element(), || {
            let tag = page.element_of(expression).name().to_ascii_lowercase();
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
            Advice::new(
                expression.code.attribute.name_span,
                format!("`<{}>` cannot bind `{}`", abridged(&tag, 48), abridged(property, 48)),
            )
            .help(help)
        });
    }
}
