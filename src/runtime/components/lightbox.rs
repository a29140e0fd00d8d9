//! `<amp-lightbox>`.

use super::overlay::{self, SCREEN_READER_CLASS};
use super::{Behaviour, ComponentResult, Handled};
use crate::expr::eval::Value;
use crate::runtime::dom::NodeId;
use crate::runtime::event::{Event, Invocation, Signal, Trust};
use crate::runtime::simulator::{Simulator, Wait};

pub struct AmpLightbox;

impl Behaviour for AmpLightbox {
    fn act(&self, sim: &mut Simulator, node: NodeId, call: &Invocation) -> ComponentResult {
        let opens = call.method == "open";
        note_opener(sim, node, opens.then_some(call.caller));
        set_open(sim, node, opens, call.event.trust);
        Ok(())
    }

    fn attribute_changed(
        &self,
        sim: &mut Simulator,
        node: NodeId,
        name: &str,
        value: &Value,
    ) -> ComponentResult {
        if name == "open" {
            note_opener(sim, node, sim.world.dom.focus.filter(|_| value.is_truthy()));
            set_open(sim, node, value.is_truthy(), Trust::Default);
        }
        Ok(())
    }

    fn hear(&self, sim: &mut Simulator, node: NodeId, target: NodeId, signal: Signal) -> Handled {
        if signal == Signal::Click && sim.world.dom[target].has_class(SCREEN_READER_CLASS) {
            set_open(sim, node, false, Trust::High);
        }
        Handled::default()
    }
}

fn note_opener(sim: &mut Simulator, node: NodeId, opener: Option<NodeId>) {
    let state = &mut sim.world.dom[node].component.overlay;
    state.opener = opener.filter(|_| !state.is_open).or(state.opener);
}

/// Opens or closes a lightbox, which takes effect only after the rest of the handler has run.
pub fn set_open(sim: &mut Simulator, node: NodeId, is_open: bool, trust: Trust) {
    if sim.world.dom[node].component.overlay.is_open == is_open {
        return;
    }
    if is_open && !sim.world.dom[node].component.overlay.is_wrapped {
        wrap_content(sim, node);
    }
    sim.later(Wait::Worker, move |sim| {
        overlay::set_open(sim, node, is_open);
        sim.world.dom[node].toggle("hidden", !is_open);
        if !is_open {
            sim.put_away(node);
        }
        sim.trigger(
            node,
            Event::new(if is_open { "lightboxOpen" } else { "lightboxClose" }, trust),
        );
        if is_open {
            take_focus(sim, node);
        } else {
            overlay::focus_opener(sim, node);
        }
    });
}

fn take_focus(sim: &mut Simulator, node: NodeId) {
    sim.autofocus(node);
    if !overlay::has_focus(&sim.world.dom, node) {
        let button = overlay::close_button(sim, node, "Close the modal");
        sim.focus(button);
    }
}

fn wrap_content(sim: &mut Simulator, node: NodeId) {
    let dom = &mut sim.world.dom;
    let content = dom.take_children(node, super::is_content);
    let container = dom.create(Some(node), "div", &[]);
    content.into_iter().for_each(|child| dom.append(container, child));
    dom[node].component.overlay.is_wrapped = true;
}
