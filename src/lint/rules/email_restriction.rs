use super::{Context, Findings, Rule, Severity};
use crate::spec::bindable::URL_PROPERTIES;
use crate::text::wording::{Advice, grouped, quoted};

pub static RULE: Rule = Rule {
    name: "email-restriction",
    severity: Severity::Error,
    summary: "An AMP email uses something that only pages may",
    explanation: "\
In `<html ⚡4email>` or `<html amp4email>`, `src`, `srcset`, `href` and `xlink:href` cannot be
bound, `<amp-state>` has no `src`, `AMP.setState` is the only `AMP` action, and the document is at
most 200,000 bytes.",
    faulty: r#"<html amp4email>
<button on="tap:AMP.pushState({n: 1})">Go</button>"#,
    mended: r#"<html amp4email>
<button on="tap:AMP.setState({n: 1})">Go</button>"#,
    check,
};

const MAX_BYTES: usize = 200_000;

fn check(context: &Context, findings: &mut Findings) {
    let (page, document) = (context.page, &context.page.document);
    if !page.is_email {
        return;
    }
    if document.source.len() > MAX_BYTES
        && let Some(html) = document.elements().find(|element| element.is("html"))
    {
        let message = format!(
            "the email is {} bytes, and AMP allows {}",
            grouped(document.source.len()),
            grouped(MAX_BYTES)
        );
        findings.report(html.index, || Advice::new(html.name_span(), message));
    }
    for binding in page
        .bindings
        .iter()
        .filter(|binding| binding.is_bindable && URL_PROPERTIES.contains(&&*binding.property))
    {
        let code = &page.expressions[binding.expression].code;
        findings.report(code.element, || {
            Advice::new(
                code.attribute.name_span,
                format!("an email cannot bind `{}`", binding.property),
            )
            .help("write one element for each address, and bind `hidden`")
        });
    }
    for state in &page.states {
        if let Some(src) = document.element(state.element).attribute("src") {
            findings.report(state.element, || {
                Advice::new(src.name_span, "`<amp-state>` cannot have `src` in an email")
                    .help("put the JSON inline, or fetch with `<amp-list>`")
            });
        }
    }
    for handlers in &page.handlers {
        let (code, text) = (&handlers.code, handlers.text());
        for action in handlers.actions().filter(|action| {
            action.is_global(text) && !action.method(text).eq_ignore_ascii_case("setState")
        }) {
            if !action.method.is_some_and(|method| code.is_templated(method)) {
                let message = || {
                    format!(
                        "an email cannot run {}",
                        quoted(&format!("AMP.{}", action.method(text)))
                    )
                };
                findings.report(code.element, || {
                    code.place(
                        Advice::new(action.span, message())
                            .help("`AMP.setState` is its only `AMP` action"),
                    )
                });
            }
        }
    }
}
