//! `<amp-list>`.

use super::{Behaviour, ComponentResult};
use crate::amp::components::path_to_items;
use crate::expr::eval::Value;
use crate::runtime::bindings::BindingScope;
use crate::runtime::dom::{Gap, LiveDom, NodeId};
use crate::runtime::event::{Event, Invocation, Trust};
use crate::runtime::log::RunFault;
use crate::runtime::simulator::{Simulator, Wait};
use crate::spec::documents::STATE_SCHEME;
use crate::text::wording::quoted;

const FAILED_CLASS: &str = "i-amphtml-list-fetch-error";

pub struct AmpList;

impl Behaviour for AmpList {
    fn build(&self, sim: &mut Simulator, node: NodeId) -> ComponentResult {
        let dom = &mut sim.world.dom;
        let is_rows = |&child: &NodeId| {
            dom[child].get("role") == Some("list") && super::is_content(&dom[child])
        };
        let written = dom.children(node).find(is_rows).filter(|_| dom[node].has("diffable"));
        let container = written.unwrap_or_else(|| dom.create(Some(node), "div", &[]));
        if !dom[node].has("single-item") {
            dom[container].set("role", "list");
        }
        dom[node].component.list.container = Some(container);
        let dom = &sim.world.dom;
        // A list without a size loads only if the layout gives it one, as a placeholder does.
        let has_placeholder = dom.children(node).any(|child| dom[child].has("placeholder"));
        let is_sizeless = match super::size::layout(&dom[node], sim.profile()) {
            Ok("container") => sim.has_runtime() && !has_placeholder && written.is_none(),
            Ok("flex-item") => !dom[node].has("height"),
            _ => ["width", "height"].iter().any(|side| dom[node].number(side) == Some(0.0)),
        };
        let gaps =
            [(dom[node].has("load-more"), "`load-more`"), (is_sizeless, "a list that has no size")];
        if let Some((_, what)) = gaps.into_iter().find(|(applies, _)| *applies) {
            sim.world.dom[node].gap = Some(Gap { what: what.into(), is_whole: false });
        }
        sim.world.awaiting_layout.push(node);
        Ok(())
    }

    fn lay_out(&self, sim: &mut Simulator, node: NodeId) {
        if sim.world.dom[node].get("src").is_none_or(str::is_empty) {
            show_stand_ins(&mut sim.world.dom, node, false, false);
        }
        fetch(sim, node);
    }

    fn act(&self, sim: &mut Simulator, node: NodeId, call: &Invocation) -> ComponentResult {
        if call.method == "refresh" {
            refetch(sim, node);
        } else {
            sim.world.dom[node].set("layout", "container");
        }
        Ok(())
    }

    fn attribute_changed(
        &self,
        sim: &mut Simulator,
        node: NodeId,
        name: &str,
        value: &Value,
    ) -> ComponentResult {
        let items = match (name, value) {
            ("src", Value::String(_)) => {
                refetch(sim, node);
                return Ok(());
            }
            ("src", Value::Array(array)) => array.items.clone(),
            ("src", Value::Object(_) | Value::Null) => vec![value.clone()],
            ("src", other) => return Err(format!("`[src]` of a list cannot be {}", other.kind())),
            ("is-layout-container", _) if value.is_truthy() => {
                sim.world.dom[node].set("layout", "container");
                return Ok(());
            }
            _ => return Ok(()),
        };
        sim.world.dom[node].set("src", "");
        sim.later(Wait::Frame, move |sim| show_rows(sim, node, &items));
        Ok(())
    }
}

fn refetch(sim: &mut Simulator, list: NodeId) {
    if !sim.world.dom[list].component.is_laid_out {
        return;
    }
    if sim.world.dom[list].has("reset-on-refresh") {
        clear(sim, list);
        show_stand_ins(&mut sim.world.dom, list, true, false);
    }
    fetch(sim, list);
}

fn fetch(sim: &mut Simulator, list: NodeId) {
    let source = sim.world.dom[list].get("src").unwrap_or_default().to_owned();
    let asked = source.clone();
    let receive = move |sim: &mut Simulator, data: Result<Value, String>| {
        // The answer to an address that the list has since left is dropped.
        if sim.world.dom[list].get("src") != Some(&asked) {
            return;
        }
        match data.map(|data| items(&sim.world.dom, list, data)) {
            Ok(Ok(items)) => show_rows(sim, list, &items),
            Ok(Err(why)) => fail(sim, list, RunFault::Component, why),
            Err(why) => fail(sim, list, RunFault::Request, why),
        }
    };
    if let Some(path) = source.strip_prefix(STATE_SCHEME).map(String::from) {
        sim.later(Wait::Network, move |sim| {
            let data = from_state(sim, &path);
            receive(sim, data);
        });
    } else if source.starts_with("amp-script:") {
        sim.report(RunFault::Unmodelled, list, "`<amp-script>`");
    } else if !source.is_empty() {
        sim.fetch_json(list, source, receive);
    }
}

fn from_state(sim: &Simulator, path: &str) -> Result<Value, String> {
    let id = path.split('.').next().unwrap_or_default();
    sim.world.dom.by_id(id).ok_or_else(|| format!("no `<amp-state>` has the id {}", quoted(id)))?;
    Value::Object(sim.world.store.state.clone())
        .at_path(path)
        .ok_or_else(|| format!("the state has no {}", quoted(path)))
}

fn items(dom: &LiveDom, list: NodeId, data: Value) -> Result<Vec<Value>, String> {
    let list = &dom[list];
    let keys: Vec<&str> = path_to_items(list.get("items")).collect();
    let (found, path) = match keys.join(".") {
        path if path.is_empty() => (Some(data), ".".into()),
        path => (data.at_path(&path), path),
    };
    let path = &*path;
    let mut items = match found {
        Some(Value::Array(array)) => array.items.clone(),
        Some(only) if list.has("single-item") => vec![only],
        Some(other) => {
            return Err(format!("the list's {} is {}, not an array", quoted(path), other.kind()));
        }
        None => return Err(format!("the list's data has no {}", quoted(path))),
    };
    items.truncate(list.number("max-items").map_or(usize::MAX, |most| most as usize));
    Ok(items)
}

fn fail(sim: &mut Simulator, list: NodeId, fault: RunFault, why: String) {
    sim.report(fault, list, why);
    // A handler that throws also keeps the fallback from showing.
    if sim.trigger_with(list, Event::new("fetch-error", Trust::Low), &[]).is_ok() {
        let dom = &mut sim.world.dom;
        dom.toggle_class(list, FAILED_CLASS, true);
        if dom.children(list).any(|child| dom[child].has("fallback")) {
            show_stand_ins(dom, list, false, true);
        }
    }
}

fn show_stand_ins(dom: &mut LiveDom, list: NodeId, placeholder: bool, fallback: bool) {
    dom.toggle_class(list, "amp-notsupported", fallback);
    for child in
        dom.children(list).filter(|&child| dom[child].has("placeholder")).collect::<Vec<_>>()
    {
        dom.toggle_class(child, "amp-hidden", !placeholder);
    }
}

fn clear(sim: &mut Simulator, list: NodeId) -> NodeId {
    let container =
        sim.world.dom[list].component.list.container.expect("only a built list has rows");
    sim.world.dom.take_children(container, |_| true);
    sim.forget_removed();
    container
}

fn show_rows(sim: &mut Simulator, list: NodeId, items: &[Value]) {
    let Some(rows) = sim.render(list, items) else { return };
    let dom = &sim.world.dom;
    let is_edited = |id: NodeId| dom[id].field.value.is_some() || dom[id].field.is_dirty;
    if dom[list].has("diffable") && dom.subtree(list).any(is_edited) {
        sim.report(RunFault::Unmodelled, list, "what `diffable` keeps of a visitor's input");
    }
    let container = clear(sim, list);
    let dom = &mut sim.world.dom;
    dom.toggle_class(list, FAILED_CLASS, false);
    show_stand_ins(dom, list, false, false);
    for row in rows {
        if !dom[list].has("single-item") {
            dom[row].set_default("role", "listitem");
        }
        dom.append(container, row);
    }
    let mode = dom[list].get("binding").unwrap_or("always").to_owned();
    if mode != "no" {
        let first = sim.scan(container, false);
        let waits = mode.starts_with("refresh") && sim.world.bindings.state_actions == 0;
        match &*mode {
            _ if first == sim.world.bindings.all.len() => {}
            "refresh-evaluate" if waits => sim.update_bindings(BindingScope::NotedFrom(first)),
            _ if waits => {}
            _ => sim.update_bindings(BindingScope::From(first)),
        }
    }
    // The rows enter the page with their bindings applied.
    sim.later(Wait::Frame, move |sim| {
        let rows: Vec<NodeId> = sim.world.dom.children(container).collect();
        rows.into_iter().for_each(|row| sim.upgrade(row));
        sim.announce_rendering(container);
    });
}
