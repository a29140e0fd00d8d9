use super::{Context, Findings, Rule, Severity};
use crate::spec::bindable::can_bind;
use crate::text::wording::Advice;

pub static RULE: Rule = Rule {
    name: "svg-binding",
    severity: Severity::Warning,
    summary: "A link or image inside SVG is bound",
    explanation: "\
AMP lists `xlink:href` on `<image>` and `href` on `<a>` as bindable, and its validator accepts
them. Its runtime looks tags up in capitals, though, and those of SVG are in lower case, so it
refuses the binding. This is a warning because it is AMP's slip, which a later runtime may mend.",
    faulty: r#"<svg><image xlink:href="/a.png" [xlink:href]="n ? '/b.png' : '/a.png'"/></svg>"#,
    mended: r#"<svg [hidden]="!!n"><image xlink:href="/a.png"/></svg>
<svg hidden [hidden]="!n"><image xlink:href="/b.png"/></svg>"#,
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    for binding in page.bindings.iter().filter(|binding| binding.is_bindable) {
        let expression = &page.expressions[binding.expression];
        if page.element_of(expression).is_svg() && !can_bind("", &binding.property) {
            findings.report(expression.element(), || {
                Advice::new(
                    expression.code.attribute.name_span,
                    format!("AMP's runtime refuses to bind `{}` inside SVG", binding.property),
                )
                .help("write one element for each value, and bind `hidden` or `class`")
            });
        }
    }
}
