use super::{Check, Context, ERROR, Findings, Message, Rule};
use crate::amp::bindings::{BindingFault, validator_refuses};
use crate::diagnostic::Help;
use crate::page::Page;
use crate::spec::bindable::properties;
use crate::text::wording::{abridged, quoted};

pub static RULE: Rule = Rule {
    name: "not-bindable",
    summary: "An attribute cannot be bound on this element",
    explanation: "\
Every element can bind `text`, `class`, `hidden` and `aria-*`. Anything else is allowed tag by
tag, and `style` never is. AMP ignores other bindings, in either spelling. Its validator also
refuses a few that its runtime takes, such as `aria-current`, and `type` in an email.",
    invalid: r#"<p [style]="n ? 'color: red' : ''"></p>"#,
    valid: r#"<p [class]="n ? 'red' : ''"></p>"#,
    check: Check::Page(check),
    ..ERROR
};

fn check(context: &Context, findings: &mut Findings) {
    check_runtime(context.page, findings);
    check_validator(context.page, findings);
}

fn check_validator(page: &Page, findings: &mut Findings) {
    for binding in
        page.bindings.iter().filter(|binding| binding.fault != Some(BindingFault::NotBindable))
    {
        let (expression, property) =
            (&page.expressions[binding.expression], page.property(binding));
        let name = expression.code.attribute.name_span;
        if validator_refuses(&page.element_of(expression).name(), &property, page.profile)
            && page.is_fixed(name)
        {
            findings.report(expression.element(), || {
                let format = page.profile.noun();
                Message::new(
                    name,
                    format!(
                        "AMP's validator refuses {format} that binds {} here",
                        quoted(&property)
                    ),
                )
            });
        }
    }
}

fn check_runtime(page: &Page, findings: &mut Findings) {
    for binding in
        page.bindings.iter().filter(|binding| binding.fault == Some(BindingFault::NotBindable))
    {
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
                _ => Help::did_you_mean(property, properties(&tag)).unwrap_or_else(|| {
                    let all = properties(&tag).collect::<Vec<_>>().join(", ");
                    format!("it can bind {all} and aria-*").into()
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
    use crate::testing::rules::Tester;
    Tester::new(&RULE)
        .valid([
            "<p [aria-label]=n data-amp-bind-hidden=n>",
            "<amp-img [width]=n [SRC]=n>",
            "<p [{{name}}]=n>",
        ])
        .invalid([
            "<INPUT «[VALU]»=n>",
            "<a «[aria-current]»=n>",
            "<p «[style]»=n «[className]»=n «[innerHTML]»=n>",
            "<a «data-amp-bind-title»=n>",
        ])
        .snapshot();
}
