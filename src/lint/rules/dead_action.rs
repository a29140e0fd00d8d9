use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::lint::calls::ActionCall;
use crate::markup::html::ElementId;
use crate::page::action;
use crate::text::wording::quoted;
use crate::wiring::shape::{Note, ShapeFault};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::LazyCell;

pub static RULE: Rule = Rule {
    name: "dead-action",
    summary: "An action can never run, or does nothing",
    explanation: "\
AMP reads actions only from `on`. And an `<amp-action-macro>` belongs to the first event that runs
it: after a `tap` has, a `change` no longer can. `refresh` fetches nothing for a list that has no
address. An image lightbox has no `close`, though a tap inside it closes it anyway.",
    invalid: r#"<button value="tap:tip.show">Tip</button><p id="tip" hidden></p>"#,
    valid: r#"<button on="tap:tip.show">Tip</button><p id="tip" hidden></p>"#,
    check: Check::Page(check),
    ..WARNING
};

/// The events that mark a misplaced handler. Another attribute's value may well begin with a rarer one's name.
const COMMONEST_EVENTS: [&str; 4] = ["tap:", "change:", "submit:", "submit-success:"];

/// A value that is not known may be an address if its expression has one of these.
const ADDRESS_WORDS: [&str; 9] =
    ["url", "uri", "src", "href", "link", "address", "endpoint", "path", "next"];

fn check(context: &Context, findings: &mut Findings) {
    check_attributes(context, findings);
    check_macros(context, findings);
    let fed_lists = LazyCell::new(|| lists_fed_from_state(context));
    for call in context.calls() {
        let (text, help) = if call.is_close_by_tap() {
            (
                "`<amp-image-lightbox>` has no action `close`, so AMP logs an error",
                "remove it: any tap inside closes the lightbox",
            )
        } else if refreshes_in_vain(call, context, |list| fed_lists.contains(&list)) {
            (
                "this list has no `src`, so `refresh` fetches nothing",
                "refresh the `<amp-state>` that feeds it, or give the list a `src`",
            )
        } else {
            continue;
        };
        findings.report(call.owner.id, || {
            call.handlers.code.place(Message::new(call.head(), text).help(help))
        });
    }
}

fn refreshes_in_vain(
    call: &ActionCall,
    context: &Context,
    is_fed: impl Fn(ElementId) -> bool,
) -> bool {
    let Some(list) = call.target.filter(|it| it.is("amp-list") && call.spec.is_some()) else {
        return false;
    };
    let source = call.handlers.text();
    // Then the list gets its new rows all the same.
    let renews_state = |action: &action::Action| {
        action.sets_state(source)
            || (action.method(source) == "refresh" && action.span != call.action.span)
    };
    call.method() == "refresh"
        && !list.has("src")
        && !context.page.has_unknown_attributes(list)
        && !context.page.templating().varies(list.start_tag())
        && !call.handler.actions.iter().any(renews_state)
        && (!list.has("[src]") && !list.has("data-amp-bind-src") || is_fed(list.id))
}

/// The lists whose `[src]` gives the rows themselves, and no address.
fn lists_fed_from_state(context: &Context) -> FxHashSet<ElementId> {
    let page = context.page;
    let list = |note: &Note| {
        let ShapeFault::NoAddress { is_certain } = note.fault else { return None };
        let expression = &page.expressions[note.expression];
        let text = expression.text().to_ascii_lowercase();
        let is_likely =
            !expression.is_templated() && !ADDRESS_WORDS.iter().any(|word| text.contains(word));
        (page.is_self_contained() && (is_certain || is_likely)).then(|| expression.element())
    };
    context.shape_notes().iter().filter_map(list).collect()
}

fn check_attributes(context: &Context, findings: &mut Findings) {
    let page = context.page;
    for element in page.document.elements() {
        for attribute in element.attributes().filter(|attribute| !attribute.is("on")) {
            let value = attribute.written_value();
            // A script or a template may make an `on` of such an attribute.
            let is_read_elsewhere =
                || attribute.starts_with("data-") || page.templating().has_components();
            if COMMONEST_EVENTS.iter().any(|event| value.starts_with(event))
                && value.contains('.')
                && !is_read_elsewhere()
                && action::parse(value).is_ok()
            {
                findings.report(element.id, || {
                    Message::new(
                        attribute.name_span,
                        "AMP reads actions only from `on`, so this never runs",
                    )
                    .help("write `on`")
                });
            }
        }
    }
}

fn check_macros(context: &Context, findings: &mut Findings) {
    let mut first_callers = FxHashMap::default();
    let calls = context
        .calls()
        .iter()
        .filter(|call| call.handlers.code.attribute.is("on") && call.is_known(call.handler.event));
    for call in calls.filter(|call| call.method() == "execute") {
        let Some(target) = call.target else { continue };
        let code = &call.handlers.code;
        let (event, span) = (call.text(call.handler.event), code.in_document(call.handler.event));
        let (first, first_span) = *first_callers.entry(target.id).or_insert((event, span));
        if first != event {
            findings.report(code.element, || {
                let text = format!(
                    "{} runs this macro too, and whichever fires first shuts the other out",
                    quoted(first)
                );
                Message::new(span, text)
                    .label(first_span, "the other one")
                    .help("give each event a macro of its own")
            });
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([r#"<a data-on=tap:a.hide title="tap: to go. Or not">"#])
        .invalid([r#"<a «onclick»=tap:a.hide>"#, r#"<amp-action-macro id=x execute=a.hide></amp-action-macro><a on=tap:x.execute><input on=«change»:x.execute>"#])
        .valid([
            r#"<amp-state id=s src=/s></amp-state><amp-list id=l [src]=s.rowsUrl></amp-list><a on=tap:l.refresh>"#,
            r#"<amp-state id=s src=/s></amp-state><amp-list id=l [src]=s.rows></amp-list><a on=tap:s.refresh,l.refresh>"#,
            r#"<amp-list id=l [src]=q></amp-list><a on=tap:l.refresh><a on="tap:AMP.setState({q: '/a?' + n})">"#,
        ])
        .invalid([
            r#"<amp-state id=s src=/s></amp-state><amp-list id=l [src]="s.rows.filter(x => x)"></amp-list><a on=tap:«l.refresh»>"#,
            r#"<script src=/v0/amp-image-lightbox-0.1.js></script><amp-image-lightbox id=v><a on=tap:«v.close»></a></amp-image-lightbox><a on=tap:v.«invalid-action→close»>"#,
        ])
        .snapshot();
}
