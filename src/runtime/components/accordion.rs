//! `<amp-accordion>`.

use super::{Behaviour, ComponentResult, Handled};
use crate::runtime::bindings::as_text;
use crate::runtime::dom::{LiveDom, NodeId};
use crate::runtime::event::{Event, Invocation, Key, Signal, Trust};
use crate::runtime::simulator::{Simulator, Wait};
use crate::text::wording::quoted;

pub const HEADER_CLASS: &str = "i-amphtml-accordion-header";

pub struct AmpAccordion;

impl Behaviour for AmpAccordion {
    fn build(&self, sim: &mut Simulator, node: NodeId) -> ComponentResult {
        let dom = &sim.world.dom;
        let sections: Vec<NodeId> =
            dom.children(node).filter(|&child| super::is_content(&dom[child])).collect();
        for &section in &sections {
            let dom = &mut sim.world.dom;
            let [header, _] = dom.children(section).collect::<Vec<_>>()[..] else {
                return Err("each section of an accordion must have exactly two children".into());
            };
            if !dom[section].is("section") {
                return Err("each child of an accordion must be a `<section>`".into());
            } else if dom[section].has("[expanded]") || dom[section].has("data-amp-bind-expanded") {
                return Err("a section binds `[data-expand]`, not `[expanded]`".into());
            }
            dom.toggle_class(header, HEADER_CLASS, true);
            dom[header].set_default("role", "button");
            dom[header].set_default("tabindex", "0");
            show(dom, section, dom[section].has("expanded"));
            if matches!(sim.handler(header, "tap"), Ok(Some(found)) if found.owner == header) {
                return Err("the header of a section may not have a `tap` handler".into());
            }
        }
        sim.world.dom[node].component.accordion.sections = sections;
        Ok(())
    }

    fn act(&self, sim: &mut Simulator, node: NodeId, call: &Invocation) -> ComponentResult {
        let dom = &sim.world.dom;
        let sections = match call.argument("section").map(as_text) {
            Some(id) => vec![
                dom.by_id(&id).ok_or_else(|| format!("no section has the id {}", quoted(&id)))?,
            ],
            None => dom[node].component.accordion.sections.clone(),
        };
        for section in sections {
            let expands = if call.method == "toggle" {
                !sim.world.dom[section].has("expanded")
            } else {
                call.method == "expand"
            };
            set_expanded(sim, node, section, expands, call.event.trust);
        }
        Ok(())
    }

    /// A link or a handler inside the header keeps the click.
    fn hear(&self, sim: &mut Simulator, node: NodeId, target: NodeId, signal: Signal) -> Handled {
        let dom = &sim.world.dom;
        let section_of = |header: NodeId| {
            dom[header]
                .parent
                .filter(|section| dom[node].component.accordion.sections.contains(section))
        };
        let header = dom
            .ancestors(target)
            .find(|&id| dom[id].has_class(HEADER_CLASS) && section_of(id).is_some());
        let header = header.filter(|&it| {
            signal == Signal::Click || (signal == Signal::Key(Key::Enter) && it == target)
        });
        let Some((header, section)) = header.zip(header.and_then(section_of)) else {
            return Handled::default();
        };
        let inside: Vec<NodeId> = dom.ancestors(target).take_while(|&id| id != header).collect();
        let is_link = inside.iter().any(|&id| dom[id].is("a"));
        let expands = !dom[section].has("expanded");
        let is_kept = is_link
            || matches!(sim.handler(target, "tap"), Ok(Some(found)) if inside.contains(&found.owner));
        if !is_kept {
            set_expanded(sim, node, section, expands, Trust::High);
        }
        Handled { is_prevented: !is_kept }
    }
}

/// Expands or collapses a section whose `[data-expand]` has changed.
pub fn follow_binding(sim: &mut Simulator, section: NodeId) {
    let dom = &sim.world.dom;
    if let Some(accordion) = dom[section]
        .parent
        .filter(|&outer| dom[outer].is("amp-accordion") && dom[outer].component.is_built)
    {
        set_expanded(sim, accordion, section, dom[section].has("data-expand"), Trust::Default);
    }
}

fn show(dom: &mut LiveDom, section: NodeId, is_expanded: bool) {
    dom[section].toggle("expanded", is_expanded);
    let header = dom.children(section).next();
    if let Some(header) = header {
        dom[header].set("aria-expanded", &is_expanded.to_string());
    }
}

fn set_expanded(
    sim: &mut Simulator,
    accordion: NodeId,
    section: NodeId,
    expands: bool,
    trust: Trust,
) {
    if sim.world.dom[section].has("expanded") == expands {
        return;
    }
    let change = move |sim: &mut Simulator, section: NodeId, expands: bool| {
        sim.trigger(section, Event::new(if expands { "expand" } else { "collapse" }, trust));
        show(&mut sim.world.dom, section, expands);
    };
    sim.later(Wait::Frame, move |sim| {
        change(sim, section, expands);
        if expands && sim.world.dom[accordion].has("expand-single-section") {
            for other in sim.world.dom[accordion].component.accordion.sections.clone() {
                if other != section && sim.world.dom[other].has("expanded") {
                    change(sim, other, false);
                }
            }
        }
    });
}
