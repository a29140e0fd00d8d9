use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::amp::bindings::BindingFault;

pub static RULE: Rule = Rule {
    name: "svg-binding",
    summary: "A link or image inside SVG is bound",
    explanation: "\
AMP lists `xlink:href` on `<image>` and `href` on `<a>` as bindable, and its validator accepts
them. Its runtime looks tags up in capitals, though, and those of SVG are in lower case, so it
refuses the binding. This is a warning because it is AMP's own fault, which a later runtime may fix.",
    invalid: r#"<svg><image xlink:href="/a.png" [xlink:href]="n ? '/b.png' : '/a.png'"/></svg>"#,
    valid: r#"<svg [hidden]="!!n"><image xlink:href="/a.png"/></svg>
<svg hidden [hidden]="!n"><image xlink:href="/b.png"/></svg>"#,
    check: Check::Page(check),
    ..WARNING
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    for binding in page.bindings.iter().filter(|binding| binding.fault == Some(BindingFault::InSvg))
    {
        let expression = &page.expressions[binding.expression];
        findings.report(expression.element(), || {
            Message::new(
                expression.code.attribute.name_span,
                format!("AMP's runtime refuses to bind `{}` inside SVG", page.property(binding)),
            )
            .help("write one element for each value, and bind `hidden` or `class`")
        });
    }
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::Tester;
    Tester::new(&RULE)
        .valid([
            "<svg [class]=n><text [text]=n></text></svg><a [href]=n>",
            "<svg viewBox='0 0 1 1'/><a [href]=n>",
            "<svg><foreignObject><a [href]=n>",
        ])
        .invalid(["<svg><svg/><a «[href]»=n>"])
        .snapshot();
}
