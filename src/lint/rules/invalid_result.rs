use super::{Check, Context, Findings, Message, Rule, Severity};
use crate::spec::bindable::{FORBIDDEN_INPUT_TYPES, RESERVED_CLASS_PREFIX, schemes};
use crate::text::wording::quoted;
use crate::wiring::{Outcome, outcomes};

pub static RULE: Rule = Rule {
    name: "invalid-result",
    severity: Severity::Error,
    summary: "A binding can give a value that AMP refuses",
    explanation: "\
AMP checks each result. It refuses an address whose scheme the element does not allow, a class that
begins with `i-amphtml-`, and turning an `<input>` into a button or an image.",
    invalid: r#"<a href="/" [href]="'javascript:hold(' + n + ')'">Hold</a>"#,
    valid: r#"<a href="/" [href]="'/hold?book=' + n">Hold</a>"#,
    check: Check::Page(check),
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    for binding in page
        .bindings
        .iter()
        .filter(|binding| binding.is_bindable && !page.is_forbidden_in_email(binding))
    {
        let (expression, property) =
            (&page.expressions[binding.expression], page.property(binding));
        let element = page.element_of(expression);
        let is_checked = (["href", "src", "type"].contains(&&*property)
            || (property == "class" && expression.text().contains("amphtml")))
            && !page.templating().is_component(element);
        let Some(tree) = expression.tree().filter(|_| is_checked) else { continue };
        let fault =
            |outcome: Outcome| Some((outcome.span, refusal(&element.name(), &property, &outcome)?));
        if let Some((span, what)) = outcomes(expression, &tree).into_iter().find_map(fault) {
            findings.report(element.id, || {
                expression.place(Message::new(
                    span,
                    format!("AMP refuses {what} here, and keeps the old value"),
                ))
            });
        }
    }
}

fn refusal(tag: &str, property: &str, Outcome { start, is_whole, .. }: &Outcome) -> Option<String> {
    match (tag, property) {
        (_, "class") => {
            let class =
                start.split_whitespace().find(|class| class.starts_with(RESERVED_CLASS_PREFIX))?;
            Some(format!("the class {}", quoted(class)))
        }
        ("input", "type") => (*is_whole && FORBIDDEN_INPUT_TYPES.contains(&&**start))
            .then(|| format!("the type `{start}`")),
        _ => {
            let scheme = start.split_once(':')?.0.trim().to_lowercase();
            let is_allowed =
                schemes(tag, property)?.split_ascii_whitespace().any(|known| known == scheme);
            let is_scheme = !scheme.is_empty() && !scheme.contains(['/', '?', '#', '.']);
            (is_scheme && !is_allowed)
                .then(|| format!("the scheme {}", quoted(&format!("{scheme}:"))))
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    crate::lint::tester::Tester::new(&RULE)
        .valid([r#"<a [href]="n ? 'tel:' + n : '/a?b=c:d'"><amp-img [src]="n + 'x:'">"#])
        .invalid([
            r#"<amp-img [src]="n ? '/a' : «'ftp'» + '://a'">"#,
            r#"<input [type]="«'button'»" [class]="«'a i-amphtml-b'»">"#,
        ])
        .snapshot();
}
