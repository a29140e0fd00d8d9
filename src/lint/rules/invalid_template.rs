use super::{Check, Context, ERROR, Findings, Message, Rule};
use crate::amp::mustache::is_mustache;
use crate::amp::mustache::{self, MustacheFaultKind};
use crate::page::Page;

pub static RULE: Rule = Rule {
    name: "invalid-template",
    summary: "An amp-mustache template does not parse",
    explanation: "\
A section that is never closed, or is closed by another name, makes AMP render nothing of the template.",
    invalid: r#"<template type="amp-mustache">{{#inStock}}Buy</template>"#,
    valid: r#"<template type="amp-mustache">{{#inStock}}Buy{{/inStock}}</template>"#,
    check: Check::Page(check),
    ..ERROR
};

/// The block helpers of Handlebars and of the mail services that use it.
const HELPERS: &[&str] = &[
    "if",
    "unless",
    "each",
    "with",
    "foreach",
    "equals",
    "notEquals",
    "greaterThan",
    "lessThan",
    "and",
    "or",
    "eq",
];

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    for element in page.document.elements().filter(|it| is_mustache(*it) && !it.is_in_template()) {
        let content = element.content();
        let Some(text) = page.mustache_source(content) else { continue };
        let Err(fault) = mustache::parse(text) else { continue };
        if is_for_server(&fault.kind, text, page) {
            continue;
        }
        // In a rendering, the sections themselves are gone.
        let span = if page.rendering.is_some() {
            element.name_span()
        } else {
            fault.span.shifted(content.start())
        };
        findings.report(element.id, || {
            Message::new(span, format!("{fault}, so AMP renders nothing of this template"))
        });
    }
}

/// Whether a server's own Handlebars or Mustache may take this tag away before AMP sees it.
fn is_for_server(fault: &MustacheFaultKind, text: &str, page: &Page) -> bool {
    let has_server = page.rendering.is_some_and(|rendering| !rendering.template.is_guessed);
    let is_helper = match *fault {
        MustacheFaultKind::WrongCloser { name, closer } => {
            name.split_once(char::is_whitespace).is_some_and(|(word, _)| {
                closer.trim_matches(['{', '}', '/', ' ']) == word
                    && (has_server || HELPERS.contains(&word))
            })
        }
        _ => false,
    };
    *fault == MustacheFaultKind::TooDeep
        || (!page.is_finished() && (is_helper || text.contains("{{=")))
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([r#"<template type=amp-mustache>{{#a}}{{^b}}{{{c}}}{{/b}}{{/a}}</template><template>{{#a}}</template>"#])
        .invalid([r#"<«template» type=amp-mustache><p {{#a}}hidden{{/b}}></template>"#,r#"<template type=amp-mustache>«{{#a}}»</template>"#, r#"<template type=amp-mustache>{{#a}}«{{/b}}»</template>"#, r#"<template type=amp-mustache>«{{»a}</template>"#, r#"<template type=amp-mustache>«{{»{a}}</template>"#, r#"<template type=amp-mustache>{{#a b}}«{{/a}}»</template>"#])
        .snapshot();
}
