use super::{Check, Context, ERROR, Findings, Message, Rule};
use crate::amp::components::{FormFault, path_to_items};
use crate::expr::eval::json_parts;
use crate::expr::{Expr, JsString, Kind};
use crate::markup::html::Element;
use crate::page::{Certainty, Expression, Page};
use crate::spec::documents::{SCRIPT_COMPONENT, STATE_SCHEME};
use crate::text::wording::quoted;

pub static RULE: Rule = Rule {
    name: "invalid-component",
    summary: "A list, a form or an accordion is set up in a way that fails",
    explanation: "\
An `<amp-list>` needs a template, and one that reads state needs an array at its `items` path. A form
that posts needs `action-xhr`. amp-accordion 0.1 does not build if a section binds `expanded`.",
    invalid: r#"<form method="post" action="/join"></form>"#,
    valid: r#"<form method="post" action-xhr="/join"></form>"#,
    check: Check::Page(check),
    ..ERROR
};

/// Roughly the bytes that all of a page's lists may read, since each reads its state anew.
const MAX_WORK: usize = 64 << 20;
fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    let mut budget = MAX_WORK;
    for element in page.document.elements() {
        let fault = if element.is("form") {
            post_without_xhr(element, page)
        } else if element.is("amp-list") {
            missing_template(element, page).or_else(|| missing_items(element, context, &mut budget))
        } else if element.is("section") {
            bound_section(element, page)
        } else {
            continue;
        };
        if let Some(message) = fault.filter(|_| !page.has_unknown_attributes(element)) {
            findings.report(element.id, || message);
        }
    }
}

/// Reports a form that posts without `action-xhr`. Not in a partial, which a plugin may rewrite or serve outside AMP.
fn post_without_xhr(form: Element, page: &Page) -> Option<Message> {
    let method = form.attribute("method")?;
    (FormFault::of(|name| Some(form.attribute(name)?.written_value()))
        == Some(FormFault::PostWithoutXhr)
        && page.is_self_contained()
        && page.certainty(form.start_tag()) != Certainty::HasBranches)
        .then(|| {
            Message::new(
                method.value_span,
                "AMP posts a form only to `action-xhr`, so this one sends nothing",
            )
            .help("write `action-xhr` in place of `action`")
        })
}

fn missing_template(list: Element, page: &Page) -> Option<Message> {
    let may_have = || {
        list.has("template")
            || list.descendants().any(|it| it.is_any(&["template", "script", "amp-list"]))
            || !page.is_fixed(list.start_tag().to(list.content()))
    };
    (page.scripts.has_runtime() && list.has("src") && page.is_self_contained() && !may_have()).then(
        || {
            Message::new(list.name_span(), "this list has no template, so it stays empty")
                .help("put a `<template type=\"amp-mustache\">` in it, or name one in `template`")
        },
    )
}

fn bound_section(section: Element, page: &Page) -> Option<Message> {
    let binding = section.attribute("[expanded]").or(section.attribute("data-amp-bind-expanded"))?;
    let is_in_accordion = section.parent().is_some_and(|parent| parent.is("amp-accordion"));
    (is_in_accordion && page.scripts.version("amp-accordion") == Some("0.1")).then(|| {
        Message::new(
            binding.name_span,
            "amp-accordion 0.1 does not build with this binding, so no header opens",
        )
        .help("bind `data-expand`")
    })
}

fn missing_items(list: Element, context: &Context, budget: &mut usize) -> Option<Message> {
    let page = context.page;
    let (src, items) = (list.attribute("src")?, list.attribute("items"));
    let path = src.written_value().strip_prefix(STATE_SCHEME)?;
    let is_literal = page.is_fixed(list.start_tag()) && !path.contains('[');
    let mut keys = path.split('.');
    let id = keys.next()?;
    let &[element] = context.ids().get(id) else { return None };
    let state =
        &page.states[page.states.binary_search_by_key(&element, |state| state.element).ok()?];
    if !is_literal || state.is_fetched || state.is_templated {
        return None;
    }
    let inner = items.map_or("items", |items| items.written_value());
    let json = state.json?.of(page.document.source).trim_ascii();
    let steps = path.split('.').chain(inner.split('.')).count();
    *budget = budget.checked_sub(
        steps.saturating_mul(json.len() + page.expressions.len() + page.document.elements().len()),
    )?;
    let owner = keys.try_fold(json, member);
    let found = owner.and_then(|owner| path_to_items(Some(inner)).try_fold(owner, member));
    let is_array = |json: Option<&str>| json.is_some_and(|json| json.starts_with('['));
    if is_array(found) || (found.is_some() && list.has("single-item")) {
        return None;
    }
    // An action or a script may put the array there, and then refresh the list.
    let whole_path = Vec::from_iter(path.split('.').chain(path_to_items(Some(inner))));
    let may_set = |action: &Expression| {
        action.may_set_state()
            && action.keys().is_none_or(|keys| keys.iter().any(|key| key.is(id)))
            && (action.is_templated() || action.tree().is_none_or(|it| may_write(&it, &whole_path)))
    };
    let may_come = || {
        page.expressions.iter().any(may_set)
            || !page.is_self_contained()
            || page.document.first(SCRIPT_COMPONENT).is_some()
            || (owner.is_none() && (list.has("[src]") || list.has("data-amp-bind-src")))
    };
    if !is_array(owner) && may_come() {
        None
    } else if owner.is_none() {
        let text = format!("the state has no {}, so the list stays empty", quoted(path));
        Some(
            Message::new(src.value_span, text)
                .help("correct the path, or add it to the state's JSON"),
        )
    } else {
        let text =
            format!("{} has no array at {}, so the list stays empty", quoted(path), quoted(inner));
        Some(Message::new(items.unwrap_or(src).value_span, text).help(
            "name the array in `items`, or give the whole path in `src` and write `items=\".\"`",
        ))
    }
}

/// Whether merging this value into the state can put something at `path`.
fn may_write(value: &Expr, path: &[&str]) -> bool {
    match (&value.kind, path) {
        (Kind::Object(entries), [first, rest @ ..]) => entries.iter().any(|[key, value]| {
            key.as_string().is_none_or(|key| key.is(first)) && may_write(value, rest)
        }),
        _ => !value.is_literal() || path.is_empty(),
    }
}

/// The JSON of an object's member. Of two members with one key, the last counts.
fn member<'j>(json: &'j str, wanted: &str) -> Option<&'j str> {
    let wanted = JsString::from(wanted);
    let is_wanted = |(index, (key, _)): &(usize, (Option<&str>, &str))| match key {
        Some(key) => JsString::from_json_string(key) == wanted,
        None => Some(*index) == wanted.as_index(),
    };
    let parts = json.starts_with(['{', '[']).then(|| json_parts(json))?;
    parts.enumerate().filter(is_wanted).last().map(|(_, (_, value))| value)
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([r#"<amp-state id=s><script type=application/json>{}</script></amp-state><amp-list src=amp-state:s.a items=. on="tap:AMP.setState({s: {a: [1]}})"></amp-list>"#,r#"<amp-state id=s><script type=application/json>{"a": [1]}</script></amp-state><amp-list src=amp-state:s items=a></amp-list><amp-list src=amp-state:s.a items=.></amp-list>"#, r#"<form method=get action=/a></form>"#])
        .valid([r#"<amp-state id=s><script type=application/json> {"a": 1, "\u0061": [0, {"items": []}]}</script></amp-state><amp-list src=amp-state:s.a.1></amp-list>"#])
        .invalid([r#"<amp-state id=s><script type=application/json>[1]</script></amp-state><amp-list src=«amp-state:s»></amp-list>"#, r#"<script src=/v0/amp-accordion-0.1.js></script><amp-accordion><section «[expanded]»=n>"#])
        .valid([
            r#"<amp-state id=s><script type=application/json>{}</script></amp-state><amp-list src=amp-state:s.a on="tap:AMP.setState({s: {[n]: {items: []}}})"></amp-list>"#,
            r#"<amp-state id=s><script type=application/json>{"a": {}}</script></amp-state><amp-list src=amp-state:s.a items=. single-item></amp-list>"#,
        ])
        .invalid([
            r#"<amp-state id=s><script type=application/json>{}</script></amp-state><amp-list src=«amp-state:s.a» single-item on="tap:AMP.setState({s: {b: n}})"></amp-list>"#,
            r#"<script src=/v0.js></script><«amp-list» src=/a></amp-list>"#,
        ])
        .snapshot();
}
