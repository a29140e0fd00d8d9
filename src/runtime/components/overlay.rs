//! What lightboxes and sidebars share: the stack of open ones, their close buttons, and the focus.

use crate::runtime::code::CompiledAction;
use crate::runtime::dom::{LiveDom, NodeId};
use crate::runtime::simulator::Simulator;

pub const SCREEN_READER_CLASS: &str = "i-amphtml-screen-reader";

/// Notes that an overlay has opened or closed. False if it already had.
pub fn set_open(sim: &mut Simulator, node: NodeId, is_open: bool) -> bool {
    if sim.world.dom[node].component.overlay.is_open == is_open {
        return false;
    }
    sim.world.dom[node].component.overlay.is_open = is_open;
    sim.world.overlays.retain(|&other| other != node);
    sim.world.overlays.extend(is_open.then_some(node));
    true
}

/// The first element in an overlay with a `tap` handler that is aimed at it. If there is none, AMP adds a button.
pub fn close_button(sim: &mut Simulator, overlay: NodeId, label: &str) -> NodeId {
    if let Some(known) = sim.world.dom[overlay].component.overlay.close_button {
        return known;
    }
    let id = sim.world.dom[overlay].get("id").unwrap_or_default().to_owned();
    let is_aimed = |actions: &[CompiledAction]| actions.iter().any(|action| *action.target == *id);
    let written = sim.world.dom.find(overlay, |node| node.has("on")).into_iter().find(|&node| {
        matches!(sim.handler(node, "tap"), Ok(Some(found)) if found.owner == node && is_aimed(&found.actions))
    });
    let dom = &mut sim.world.dom;
    let button = written.unwrap_or_else(|| {
        let added = add_close_button(dom, overlay, label);
        dom[overlay].children.rotate_right(1);
        added
    });
    dom[overlay].component.overlay.close_button = Some(button);
    button
}

/// Adds, as the last child, a button by which a screen reader closes an overlay.
pub fn add_close_button(dom: &mut LiveDom, overlay: NodeId, label: &str) -> NodeId {
    let label = dom[overlay].get("data-close-button-aria-label").unwrap_or(label).into();
    let button =
        dom.create(Some(overlay), "button", &[("class", SCREEN_READER_CLASS), ("tabindex", "-1")]);
    dom[button].text = label;
    button
}

pub fn has_focus(dom: &LiveDom, overlay: NodeId) -> bool {
    dom.focus.is_some_and(|focus| dom.contains(overlay, focus))
}

/// Gives the focus back to the element that opened an overlay.
pub fn focus_opener(sim: &mut Simulator, overlay: NodeId) {
    if let Some(opener) = sim.world.dom[overlay].component.overlay.opener {
        sim.focus(opener);
    }
}
