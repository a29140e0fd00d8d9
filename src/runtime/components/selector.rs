//! `<amp-selector>`.

use super::{Behaviour, ComponentResult, Handled};
use crate::expr::eval::Value;
use crate::runtime::bindings::as_text;
use crate::runtime::dom::{LiveDom, NodeId};
use crate::runtime::event::{Event, Invocation, Key, Signal, Trust};
use crate::runtime::simulator::{Simulator, Wait};

pub struct AmpSelector;

impl Behaviour for AmpSelector {
    fn build(&self, sim: &mut Simulator, node: NodeId) -> ComponentResult {
        let dom = &mut sim.world.dom;
        dom[node].set_default("role", "listbox");
        collect_options(dom, node);
        Ok(())
    }

    fn content_changed(&self, sim: &mut Simulator, node: NodeId) {
        let dom = &mut sim.world.dom;
        if dom.find(node, |inner| inner.has("option")) != dom[node].component.selector.options {
            collect_options(dom, node);
        }
    }

    fn hear(&self, sim: &mut Simulator, node: NodeId, target: NodeId, signal: Signal) -> Handled {
        let dom = &sim.world.dom;
        let is_enter = signal == Signal::Key(Key::Enter) && dom[target].has("option");
        let option = dom.closest(target, |inner| inner.has("option"));
        let option = option.filter(|_| is_enter || signal == Signal::Click);
        if let Some(option) =
            option.filter(|&option| !dom[option].has("disabled") && !dom[node].has("disabled"))
        {
            sim.later(Wait::Frame, move |sim| {
                let dom = &mut sim.world.dom;
                set_selected(
                    dom,
                    node,
                    option,
                    !(dom[option].has("selected") && dom[node].has("multiple")),
                );
                write_inputs(dom, node);
                announce(sim, node, option, Trust::High);
            });
        }
        Handled { is_prevented: is_enter }
    }

    fn act(&self, sim: &mut Simulator, node: NodeId, call: &Invocation) -> ComponentResult {
        let dom = &mut sim.world.dom;
        let options = dom[node].component.selector.options.clone();
        let first = dom[node].component.selector.chosen.first().copied();
        let number = |name| call.argument(name).map(|value| value.to_number().unwrap_or(f64::NAN));
        let trust = call.event.trust;
        match call.method {
            "clear" => select_only(dom, node, &[]),
            "toggle" => {
                let index = number("index").filter(|index| *index >= 0.0 && index.fract() == 0.0);
                let &option = index
                    .and_then(|index| options.get(index as usize))
                    .ok_or("`index` is not that of an option")?;
                if call
                    .argument("value")
                    .is_some_and(|wanted| wanted.is(&dom[option].has("selected").into()))
                {
                    return Ok(());
                }
                // The first selected option goes, even where there may be several.
                sim.later(Wait::Frame, move |sim| {
                    set_selected(&mut sim.world.dom, node, option, true);
                    if let Some(first) = first {
                        set_selected(&mut sim.world.dom, node, first, false);
                    }
                    announce(sim, node, option, trust);
                });
            }
            direction => {
                let delta = number("delta").unwrap_or(1.0)
                    * if direction == "selectUp" { -1.0 } else { 1.0 };
                let from =
                    first.and_then(|first| options.iter().position(|&option| option == first));
                let index =
                    from.map_or(if delta < 0.0 { 0.0 } else { -1.0 }, |from| from as f64) + delta;
                let index = Some(index.rem_euclid(options.len() as f64))
                    .filter(|index| index.fract() == 0.0);
                let &option = index
                    .and_then(|index| options.get(index as usize))
                    .ok_or("there is no option to move to")?;
                set_selected(dom, node, option, true);
                if let Some(first) = first {
                    set_selected(dom, node, first, false);
                }
                write_inputs(dom, node);
                announce(sim, node, option, trust);
            }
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
        let dom = &mut sim.world.dom;
        let mut wanted: Vec<String> = match value {
            _ if name != "selected" => return Ok(()),
            Value::Null => Vec::new(),
            Value::Array(array) => array.items.iter().map(as_text).collect(),
            one => vec![as_text(one)],
        };
        wanted.truncate(if dom[node].has("multiple") { usize::MAX } else { 1 });
        let name = |&option: &NodeId| dom[option].get("option").unwrap_or_default().to_owned();
        let mut current: Vec<String> =
            dom[node].component.selector.chosen.iter().map(name).collect();
        current.sort();
        wanted.sort();
        if current != wanted {
            select_only(dom, node, &wanted);
        }
        Ok(())
    }
}

fn collect_options(dom: &mut LiveDom, selector: NodeId) {
    let options = dom.find(selector, |inner| inner.has("option"));
    dom[selector].component.selector.chosen.clear();
    for &option in &options {
        dom[option].set_default("role", "option");
        dom[option].set("tabindex", "0");
        set_selected(dom, selector, option, dom[option].has("selected"));
    }
    dom[selector].component.selector.options = options;
    write_inputs(dom, selector);
}

fn select_only(dom: &mut LiveDom, selector: NodeId, wanted: &[String]) {
    for option in dom[selector].component.selector.options.clone() {
        let is_wanted = wanted.iter().any(|name| dom[option].get("option") == Some(name));
        set_selected(dom, selector, option, is_wanted);
    }
    write_inputs(dom, selector);
}

fn set_selected(dom: &mut LiveDom, selector: NodeId, option: NodeId, is_selected: bool) {
    let chosen = dom[selector].component.selector.chosen.clone();
    if is_selected && chosen.contains(&option) {
        return;
    } else if is_selected && !dom[selector].has("multiple") {
        chosen.into_iter().for_each(|other| set_selected(dom, selector, other, false));
        write_inputs(dom, selector);
    }
    dom[option].toggle("selected", is_selected);
    dom[option].set("aria-selected", &is_selected.to_string());
    let chosen = &mut dom[selector].component.selector.chosen;
    chosen.retain(|&other| other != option);
    chosen.extend(is_selected.then_some(option));
}

/// A selector with a name gives its form a hidden field for each selected option.
fn write_inputs(dom: &mut LiveDom, selector: NodeId) {
    let node = dom[selector].clone();
    let Some(name) = node.get("name").filter(|_| !node.has("disabled")) else { return };
    dom.take_children(selector, |child| child.is("input") && child.origin.is_none());
    for option in
        node.component.selector.chosen.iter().map(|&option| dom[option].clone()).collect::<Vec<_>>()
    {
        let mut attributes = vec![
            ("type", "hidden"),
            ("name", name),
            ("value", option.get("option").unwrap_or_default()),
        ];
        attributes.extend(node.get("form").map(|form| ("form", form)));
        if !option.has("disabled") {
            dom.create(Some(selector), "input", &attributes);
        }
    }
}

fn announce(sim: &mut Simulator, selector: NodeId, option: NodeId, trust: Trust) {
    let dom = &sim.world.dom;
    let name = |&option: &NodeId| Value::from(dom[option].get("option").unwrap_or_default());
    let selected = Value::array(dom[selector].component.selector.chosen.iter().map(name).collect())
        .unwrap_or(Value::Null);
    let event = Event::new("select", trust)
        .with([("targetOption", name(&option)), ("selectedOptions", selected)]);
    sim.trigger(selector, event);
}
