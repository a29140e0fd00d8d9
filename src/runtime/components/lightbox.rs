//! `<amp-lightbox>`.

use super::{Behaviour, ComponentResult, Handled, SCREEN_READER_CLASS};
use crate::expr::eval::Value;
use crate::runtime::dom::NodeId;
use crate::runtime::event::{Event, Invocation, Signal, Trust};
use crate::runtime::simulator::{Simulator, Wait};

pub struct AmpLightbox;

impl Behaviour for AmpLightbox {
    fn act(&self, sim: &mut Simulator, node: NodeId, call: &Invocation) -> ComponentResult {
        set_open(sim, node, call.method == "open", call.event.trust);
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

/// Opens or closes a lightbox, which takes effect only after the rest of the handler has run.
pub fn set_open(sim: &mut Simulator, node: NodeId, is_open: bool, trust: Trust) {
    if sim.world.dom[node].component.overlay.is_open == is_open {
        return;
    }
    if is_open && !sim.world.dom[node].component.overlay.is_wrapped {
        wrap_content(sim, node);
    }
    sim.later(Wait::Worker, move |sim| {
        super::set_overlay(sim, node, is_open);
        sim.world.dom[node].toggle("hidden", !is_open);
        sim.trigger(
            node,
            Event::new(if is_open { "lightboxOpen" } else { "lightboxClose" }, trust),
        );
    });
}

fn wrap_content(sim: &mut Simulator, node: NodeId) {
    let dom = &mut sim.world.dom;
    let content = dom.take_children(node, super::is_content);
    let container = dom.create(Some(node), "div", &[]);
    content.into_iter().for_each(|child| dom.append(container, child));
    dom[node].component.overlay.is_wrapped = true;
    if !super::has_close_button(sim, node) {
        super::add_close_button(&mut sim.world.dom, node, "Close the modal", true);
    }
}
