use super::{Basis, Check, Context, ERROR, Findings, Message, Rule};
use crate::diagnostic::Help;
use crate::markup::html::Element;
use crate::spec::actions::ID_ARGUMENTS;
use crate::spec::documents::{STATE_SCHEME, TEMPLATE_USERS};
use crate::text::Span;
use crate::text::wording::quoted;
use crate::wiring::{Definition, IdLoss, id_loss, named_responses};
use std::cell::LazyCell;

pub static RULE: Rule = Rule {
    name: "unknown-target",
    summary: "An action or an attribute names an id that nothing has",
    explanation: "\
AMP logs an error, and the visitor sees nothing happen. This covers an action's target, the
arguments `id` and `section`, and the attributes `template`, `toolbar-target` and
`src=\"amp-state:…\"`. It is silent where a template or another file may supply the id.
In an amp-mustache template, AMP removes ids such as `title`, and a form replaces the id of the only
top element of its response.",
    invalid: r#"<button on="tap:tpi.show">Tip</button><p id="tip" hidden>Try this.</p>"#,
    valid: r#"<button on="tap:tip.show">Tip</button><p id="tip" hidden>Try this.</p>"#,
    check: Check::Page(check),
    basis: Basis::WholeCode,
    ..ERROR
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    let responses = LazyCell::new(|| named_responses(page));
    let loss = |&id: &_| id_loss(page, page.document.element(id), |name| responses.contains(name));
    let mut require = |element, id: &str, span: Span, outcome: &str| {
        let ids = context.ids();
        let owners = ids.get(id);
        // Many elements may have one id, so only one that is alone is followed into its template.
        if let [owner] = owners
            && let Some(loss) = loss(owner).filter(|_| !ids.may_be_made(id) && !page.omits(id))
        {
            let (cause, help) = match loss {
                IdLoss::Sanitized => {
                    ("AMP removes", "choose an id that is not a member of a form or the document")
                }
                IdLoss::Replaced => {
                    ("the form replaces", "wrap the template's content in a `<div>`")
                }
            };
            findings.report(element, || {
                let text = format!(
                    "{cause} the id {} when it renders the template, so {outcome}",
                    quoted(id)
                );
                Message::new(span, text)
                    .label(page.document.element(*owner).name_span(), "the element")
                    .help(help)
            });
        } else if owners.is_empty()
            && !ids.may_be_made(id)
            && !context.may_define(Definition::Id, id)
        {
            findings.report(element, || {
                Message::new(span, format!("no element has the id {}, so {outcome}", quoted(id)))
                    .maybe_help(Help::did_you_mean(id.trim_start_matches('#'), ids.names()))
            });
        }
    };
    for call in context.calls() {
        let code = &call.handlers.code;
        let takes_id = |name: &&str| {
            !call.action.arguments.is_empty()
                && call.spec.is_some_and(|spec| spec.arguments().any(|known| known == *name))
        };
        let arguments =
            ID_ARGUMENTS.iter().copied().filter(takes_id).filter_map(|name| call.argument(name));
        let values =
            arguments.filter_map(|argument| call.literal(argument).map(|_| argument.value));
        for span in call.target_id().map(|_| call.action.target).into_iter().chain(values) {
            require(
                code.element,
                call.text(span),
                code.in_document(span),
                "this action does nothing",
            );
        }
    }
    for element in context.page.document.elements() {
        for (span, outcome) in references(element).into_iter().flatten() {
            if context.page.is_fixed(span) {
                require(element.id, span.of(context.page.document.source), span, outcome);
            }
        }
    }
}

/// The ids that the element's attributes name, and what happens without each.
fn references(element: Element) -> [Option<(Span, &'static str)>; 3] {
    const NOT_RENDERED: &str = "nothing is rendered";
    let state = || {
        let src = element.attribute("src").filter(|_| element.is_amp())?;
        let id = src.written_value().strip_prefix(STATE_SCHEME)?.split(['.', '[']).next()?;
        Some((Span::sized(src.value_span.start() + STATE_SCHEME.len(), id.len()), NOT_RENDERED))
    };
    let template = element.is_any(TEMPLATE_USERS).then(|| element.attribute("template")).flatten();
    let toolbar = element.attribute("toolbar-target");
    [
        toolbar.map(|target| (target.value_span, "the toolbar is never shown")),
        template.map(|template| (template.value_span, NOT_RENDERED)),
        state(),
    ]
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([
            r#"<a on="tap:row-1.hide,amp-access.login"><template><p id="row-{{n}}">"#,
            r#"<a on="tap:{{id}}.hide">"#,
            r#"<a on="tap:inner.hide"></a><template type=amp-mustache>{{{html}}}</template>"#,
            r#"<amp-story-grid-layer template=vertical>"#,
        ])
        .invalid([
            r#"<a on="tap:«hepl».show,AMP.scrollTo(id='«top»')">"#,
            r#"<amp-list src="amp-state:«rows».all" items=.></amp-list>"#,
            r#"<amp-list src=/a template=«row»></amp-list>"#,
            r#"<amp-list template=a src=amp-state:«rows»></amp-list>"#,
        ])
        .valid([
            r#"<form on=submit-success:x.show><div submit-success><template type=amp-mustache><div><p id=x></p></div></template></div></form>"#,
            r#"<form on=submit-success:x.show><div submit-success><template type=amp-mustache><p id=x></p>{{y}}</template></div></form>"#,
            r#"<amp-list><template type=amp-mustache><p id=x on=tap:x.hide></p></template></amp-list>"#,
        ])
        .invalid([
            r#"<form on=submit-error:«x».show><div submit-error><template type=amp-mustache> <p id=x>{{y}}</p> </template></div></form>"#,
            r#"<form on=submit:«x».focus><div submitting template=t></div></form><template id=t type=amp-mustache><input id=x></template>"#,
            r#"<template type=amp-mustache><a on=tap:«body».show></a><p id=body></p></template>"#,
        ])
        .snapshot();
}
