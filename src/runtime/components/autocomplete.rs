//! `<amp-autocomplete>`.

use super::suggestions::filter_named;
use super::{Behaviour, ComponentResult, Handled};
use crate::amp::components::holds_state;
use crate::expr::eval::Value;
use crate::runtime::dom::{AutocompleteState, LiveDom, NodeId};
use crate::runtime::event::{Event, Key, Signal, Trust, object};
use crate::runtime::log::RunFault;
use crate::runtime::simulator::{Simulator, Wait};
use crate::text::url;
use crate::text::wording::quoted;
use std::rc::Rc;

pub const ITEM_CLASS: &str = "i-amphtml-autocomplete-item";

pub struct AmpAutocomplete;

impl Behaviour for AmpAutocomplete {
    fn build(&self, sim: &mut Simulator, node: NodeId) -> ComponentResult {
        let dom = &mut sim.world.dom;
        let [field] = dom.find(node, |inner| inner.is_any(&["input", "textarea"]))[..] else {
            return Err("an autocomplete needs exactly one `<input>` or `<textarea>`".into());
        };
        if dom[field].get("type").is_some_and(|kind| !matches!(kind, "text" | "search")) {
            return Err("an autocomplete's field must have the type `text` or `search`".into());
        }
        let filter = dom[node].get("filter").unwrap_or_default();
        filter_named(filter)
            .ok_or_else(|| format!("an autocomplete has no filter {}", quoted(filter)))?;
        let script = dom.find(node, |inner| holds_state(&inner.name, inner.get("type"))).pop();
        let data = script.map(|script| Value::from_json(&dom.text_content(script))).transpose();
        let items = items_in(dom, node, data.map_err(|error| error.to_string())?);
        let attributes =
            [("class", "i-amphtml-autocomplete-results"), ("role", "listbox"), ("hidden", "")];
        let results = dom.create(Some(node), "div", &attributes);
        let source = dom[node].get("src").unwrap_or_default().into();
        let state = AutocompleteState {
            field,
            results,
            source,
            items,
            typed: "".into(),
            has_fetched: false,
        };
        dom[node].component.autocomplete = Some(state.into());
        dom[field].set("role", "textbox");
        sim.world.awaiting_layout.push(node);
        Ok(())
    }

    fn lay_out(&self, sim: &mut Simulator, node: NodeId) {
        suggest(sim, node);
        if sim.world.dom[node].has("prefetch") {
            fetch_once(sim, node, |_, _| {});
        }
    }

    fn attribute_changed(
        &self,
        sim: &mut Simulator,
        node: NodeId,
        name: &str,
        value: &Value,
    ) -> ComponentResult {
        match (name, value) {
            ("src", Value::String(source)) => {
                state(sim, node).source = source.to_string().into();
                fetch(sim, node, suggest);
            }
            ("src", Value::Object(_) | Value::Array(_)) => {
                state(sim, node).items = as_items(value.own("items"));
                suggest(sim, node);
            }
            _ => {}
        }
        Ok(())
    }

    fn hear(&self, sim: &mut Simulator, node: NodeId, target: NodeId, signal: Signal) -> Handled {
        let AutocompleteState { field, results, ref typed, .. } = state(sim, node).clone();
        let (dom, element) = (&sim.world.dom, &sim.world.dom[node]);
        match signal {
            Signal::Click => {
                let item = dom.closest(target, |inner| inner.has_class(ITEM_CLASS));
                if let Some(item) = item.filter(|&item| !dom[item].has("data-disabled")) {
                    take(sim, node, item);
                }
            }
            _ if target != field => {}
            Signal::Input | Signal::Focus
                if element.has("inline") || element.has("suggest-first") =>
            {
                sim.report(
                    RunFault::Unmodelled,
                    node,
                    "an autocomplete with `inline` or `suggest-first`",
                )
            }
            Signal::Focus => fetch_once(sim, node, |sim, node| show(sim, node, true)),
            Signal::Blur => sim.later(Wait::Frame, move |sim| {
                note_text(sim, node);
                suggest(sim, node);
                show(sim, node, false);
            }),
            Signal::Input => {
                let has_query = element.has("query");
                note_text(sim, node);
                let then: Then = |sim, node| {
                    suggest(sim, node);
                    show(sim, node, true);
                };
                if has_query { fetch(sim, node, then) } else { then(sim, node) }
            }
            Signal::Key(key) => {
                let is_open = !dom[results].has("hidden") && !dom[results].children.is_empty();
                let is_prevented = is_open && !element.has("submit-on-enter");
                if key == Key::Escape {
                    sim.world.dom.set_value(field, typed, false);
                }
                show(sim, node, false);
                return Handled { is_prevented };
            }
        }
        Handled::default()
    }
}

/// What an autocomplete does once it has its items.
type Then = fn(&mut Simulator, NodeId);

fn state(sim: &mut Simulator, node: NodeId) -> &mut AutocompleteState {
    Rc::make_mut(sim.world.dom[node].component.autocomplete.as_mut().expect("it has been built"))
}

fn as_items(list: Option<Value>) -> Rc<[Value]> {
    if let Some(Value::Array(array)) = list { array.items[..].into() } else { Rc::default() }
}

fn items_in(dom: &LiveDom, node: NodeId, data: Option<Value>) -> Rc<[Value]> {
    let path = dom[node].get("items").filter(|path| !path.is_empty()).unwrap_or("items");
    as_items(if path == "." { data } else { data.and_then(|data| data.at_path(path)) })
}

fn note_text(sim: &mut Simulator, node: NodeId) {
    let field = state(sim, node).field;
    state(sim, node).typed = sim.world.dom.value(field).unwrap_or_default().into();
}

fn show(sim: &mut Simulator, node: NodeId, is_shown: bool) {
    let AutocompleteState { field, results, .. } = *state(sim, node);
    let dom = &mut sim.world.dom;
    dom[results].toggle("hidden", !is_shown);
    dom[field].set("aria-expanded", &is_shown.to_string());
}

/// Fetches the items if nothing has yet, as on the field's first focus.
fn fetch_once(sim: &mut Simulator, node: NodeId, then: Then) {
    if sim.world.dom[node].has("src") && !std::mem::replace(&mut state(sim, node).has_fetched, true)
    {
        fetch(sim, node, suggest);
        sim.later(Wait::Network, move |sim| then(sim, node));
    } else {
        then(sim, node);
    }
}

/// A request that fails leaves no items, and AMP logs no error for it.
fn fetch(sim: &mut Simulator, node: NodeId, then: Then) {
    let AutocompleteState { source, typed, .. } = state(sim, node).clone();
    let address = match sim.world.dom[node].get("query") {
        Some(name) => url::with_fields(&source, [(name, &*typed)]),
        None => source.to_string(),
    };
    sim.world.dom[node].set("src", &address);
    sim.fetch_json(node, address, move |sim, data| {
        state(sim, node).items = items_in(&sim.world.dom, node, data.ok());
        then(sim, node);
    });
}

/// Renders the items that fit what has been typed, whether or not they show.
fn suggest(sim: &mut Simulator, node: NodeId) {
    let AutocompleteState { results, items, typed, .. } = state(sim, node).clone();
    sim.world.dom.take_children(results, |_| true);
    sim.work += items.len();
    let element = sim.world.dom[node].clone();
    if (typed.encode_utf16().count() as f64) < element.number("min-characters").unwrap_or(1.0) {
        return;
    }
    let (name, typed) = (element.get("filter").unwrap_or("none"), typed.to_lowercase());
    let has_template = sim.template_of(node).is_some();
    let text_of = |item: &Value| match item {
        Value::String(text) => Some(text.to_string()),
        _ if has_template => match item.at_path(element.get("filter-value").unwrap_or("value")) {
            Some(Value::String(text)) => Some(text.to_string()),
            _ => (name == "none").then(String::new),
        },
        _ => None,
    };
    let Some(texts) = items.iter().map(text_of).collect::<Option<Vec<String>>>() else {
        let why = "an item that is no text needs a template, and a text at its `filter-value`";
        return sim.report(RunFault::Component, node, why);
    };
    let fits = filter_named(name).expect("it has been built");
    let most =
        element.number("max-items").or(element.number("max-entries")).filter(|most| *most >= 1.0);
    let fitting = items.iter().zip(texts).filter(|(_, text)| fits(&text.to_lowercase(), &typed));
    for (item, text) in fitting.take(most.map_or(usize::MAX, |most| most as usize)) {
        let row = if has_template {
            let Some(&[row]) = sim.render(node, &[with_own_json(item)]).as_deref() else { return };
            row
        } else {
            let row = sim.world.dom.create(None, "div", &[("data-value", &text)]);
            sim.world.dom[row].text = text.into();
            row
        };
        let dom = &mut sim.world.dom;
        dom.toggle_class(row, ITEM_CLASS, true);
        dom[row].set("role", "option");
        dom.append(results, row);
        sim.upgrade(row);
    }
}

/// A template can print the whole of an item as `{{objToJson}}`.
fn with_own_json(item: &Value) -> Value {
    let Value::Object(own) = item else { return item.clone() };
    let members = own.ordered().into_iter().map(|(key, value)| (key.to_string(), value.clone()));
    object(members.chain([("objToJson".into(), item.to_json().as_str().into())]))
}

/// Puts a tapped suggestion in the field.
fn take(sim: &mut Simulator, node: NodeId, item: NodeId) {
    let field = state(sim, node).field;
    let dom = &mut sim.world.dom;
    let written = dom[item].get("data-value").filter(|value| !value.is_empty());
    let text = written.map_or_else(|| dom.text_content(item), Into::into);
    let whole = dom[item].get("data-json").and_then(|json| Value::from_json(json).ok());
    dom.set_value(field, &text, false);
    sim.later(Wait::Frame, move |sim| {
        let fields = [("value", Value::from(&*text))]
            .into_iter()
            .chain(whole.map(|it| ("valueAsObject", it)));
        sim.trigger(node, Event::new("select", Trust::High).with(fields));
        sim.change(field);
        show(sim, node, false);
    });
}
