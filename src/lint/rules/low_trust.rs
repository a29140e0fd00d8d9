use super::{Check, Context, ERROR, Findings, Message, Rule};
use crate::amp::{Profile, actions};
use crate::markup::html::Element;
use crate::text::wording::quoted;
use crate::wiring::{EventSource, own_source};
use rustc_hash::FxHashMap;

pub static RULE: Rule = Rule {
    name: "low-trust",
    summary: "An event that no gesture causes runs an action that needs one",
    explanation: "\
AMP gives low trust to timers, observers, failed fetches, a carousel's autoplay, and the response to
a form that another form's response has sent. Such an event can start an animation or a video, or
move a carousel. It cannot set state, show, hide or submit: AMP logs an error.",
    invalid: r#"<amp-state id="stock" src="/stock.json" on="fetch-error:AMP.setState({failed: true})"></amp-state>"#,
    valid: r#"<amp-state id="stock" src="/stock.json"></amp-state>"#,
    check: Check::Page(check),
    ..ERROR
};

fn check(context: &Context, findings: &mut Findings) {
    // For each form that an action submits: whether all such actions follow a response.
    let mut follows_response = FxHashMap::default();
    for call in context.calls().iter().filter(|call| call.method() == "submit") {
        if let Some(form) = call.target {
            *follows_response.entry(form.id).or_insert(true) &=
                call.text(call.handler.event).starts_with("submit-");
        }
    }
    let why_low = |source: &EventSource| {
        let element = context.page.document.element(source.element);
        match source.event.name {
            _ if source.event.has_low_trust => Some(""),
            "slideChange" if element.has("autoplay") => Some(" when autoplay causes it"),
            "submit-success" | "submit-error" => {
                let is_chained =
                    follows_response.get(&element.id) == Some(&true) && !has_control(element);
                (is_chained && context.page.is_self_contained())
                    .then_some(", as only another response submits this form")
            }
            _ => None,
        }
    };
    for call in context.calls().iter().filter(|call| {
        call.spec.is_some() && actions::check(call.spec, Profile::Page, true).is_err()
    }) {
        let own = own_source(call.owner, call.text(call.handler.event));
        if own.is_some_and(|source| why_low(&source).is_none()) {
            continue;
        }
        let sources = context.sources(call.handlers, call.handler).unwrap_or_default();
        let reasons: Option<Vec<&str>> = sources.iter().map(why_low).collect();
        let Some(reason) = reasons.and_then(|reasons| reasons.first().copied()) else { continue };
        let code = &call.handlers.code;
        findings.report(code.element, || {
            let (event, action) =
                (quoted(call.text(call.handler.event)), quoted(call.text(call.head())));
            let text = format!("{event} has low trust{reason}, so AMP refuses to run {action}");
            code.place(Message::new(call.head(), text))
        });
    }
}

/// Whether a visitor can submit the form with a button or the Enter key.
fn has_control(form: Element) -> bool {
    let is_hidden = |input: Element| input.value("type").is_some_and(|kind| kind == "hidden");
    form.descendants().any(|inner| inner.is("button") || (inner.is("input") && !is_hidden(inner)))
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([r#"<amp-carousel on=slideChange:a.hide></amp-carousel>"#, r#"<amp-carousel id=c autoplay on="slideChange:c.goToSlide(index=0)"></amp-carousel>"#])
        .invalid([r#"<amp-carousel autoplay on=slideChange:«a.hide»></amp-carousel>"#, r#"<form on=submit-success:f.submit></form><form id=f on=submit-success:«a.hide»></form>"#])
        .snapshot();
}
