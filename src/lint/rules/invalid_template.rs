use super::{Check, Context, Findings, Message, Rule, Severity};
use crate::markup::html::Element;
use crate::text::wording::quoted;
use crate::text::{Span, search};

pub static RULE: Rule = Rule {
    name: "invalid-template",
    severity: Severity::Error,
    summary: "An amp-mustache template does not parse",
    explanation: "\
A section that is never closed, or is closed by another name, makes AMP render nothing of the template.",
    invalid: r#"<template type="amp-mustache">{{#inStock}}Buy</template>"#,
    valid: r#"<template type="amp-mustache">{{#inStock}}Buy{{/inStock}}</template>"#,
    check: Check::Page(check),
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    let is_mustache = |element: &Element| {
        let kind =
            if element.is("template") { element.value("type") } else { element.value("template") };
        kind.is_some_and(|kind| kind == "amp-mustache") && !element.is_in_template()
    };
    for element in page
        .amp_elements()
        .filter(|found| found.is_any(&["template", "script"]))
        .filter(is_mustache)
    {
        let content = element.content();
        let Some(text) = page.mustache_source(content) else { continue };
        let Some((span, fault)) = fault(text) else { continue };
        // In a rendering, the sections themselves are gone.
        let span = if page.rendering.is_some() {
            element.name_span()
        } else {
            span.shifted(content.start())
        };
        findings.report(element.id, || {
            Message::new(span, format!("{fault}, so AMP renders nothing of this template"))
        });
    }
}

fn fault(text: &str) -> Option<(Span, String)> {
    let mut open: Vec<(Span, &str)> = Vec::new();
    let mut end = 0;
    while let Some(start) = search::find(&text[end..], "{{").map(|ahead| end + ahead) {
        let Some(length) = search::find(&text[start..], "}}") else {
            return Some((Span::sized(start, 2), "a `{{` is never closed".into()));
        };
        end = start + length + 2;
        let (tag, body) = (Span::new(start, end), text[start + 2..end - 2].trim());
        if !body.starts_with(['#', '^', '/', '=']) {
            continue;
        }
        let name = body[1..].split_whitespace().next().unwrap_or_default();
        match body.chars().next() {
            Some('#' | '^') if !name.is_empty() => open.push((tag, name)),
            Some('/') => match open.pop() {
                Some((_, opened)) if opened == name => {}
                Some((_, opened)) => {
                    return Some((
                        tag,
                        format!(
                            "the section {} is closed by {}",
                            quoted(opened),
                            quoted(tag.of(text))
                        ),
                    ));
                }
                None => return Some((tag, format!("{} closes no section", quoted(tag.of(text))))),
            },
            Some('=') => return None,
            _ => {}
        }
    }
    open.pop().map(|(tag, name)| (tag, format!("the section {} is never closed", quoted(name))))
}

#[cfg(test)]
#[test]
fn cases() {
    crate::lint::tester::Tester::new(&RULE)
        .valid([r#"<template type=amp-mustache>{{#a}}{{^b}}{{{c}}}{{/b}}{{/a}}</template><template>{{#a}}</template>"#])
        .invalid([r#"<«template» type=amp-mustache><p {{#a}}hidden{{/b}}></template>"#,r#"<template type=amp-mustache>«{{#a}}»</template>"#, r#"<template type=amp-mustache>{{#a}}«{{/b}}»</template>"#, r#"<template type=amp-mustache>«{{»a}</template>"#])
        .snapshot();
}
