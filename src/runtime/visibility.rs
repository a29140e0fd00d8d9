//! What shows, going by `hidden`, the browser's own rules and the components. No style sheet is read.

use super::components;
use super::dom::{LiveDom, LiveNode, NodeId};
use super::world::World;

const NEVER_SHOWN: &[&str] =
    &["head", "meta", "link", "title", "style", "script", "noscript", "template", "datalist"];

impl LiveDom {
    pub fn is_visible(&self, id: NodeId) -> bool {
        !self.ancestors(id).any(|id| self.hides(id))
    }

    /// Whether this element is hidden even if its parent shows.
    pub fn hides(&self, id: NodeId) -> bool {
        let node = &self[id];
        let by_parent = |parent: NodeId| match &*self[parent].name {
            "details" => {
                !self[parent].has("open")
                    && self.children(parent).find(|&child| self[child].is("summary")) != Some(id)
            }
            // The options of a drop-down have no boxes of their own.
            "select" => !self[parent].has("multiple") && !self[parent].has("size"),
            _ => false,
        };
        node.has("hidden")
            || node.has("amp-access-hide")
            || node.is_any(NEVER_SHOWN)
            || node.kind() == "hidden"
            || (node.is("dialog") && !node.has("open"))
            || has_hiding_style(node)
            || node.parent.is_some_and(by_parent)
            || components::hides(self, id)
    }
}

fn has_hiding_style(node: &LiveNode) -> bool {
    let mut declarations =
        node.get("style").unwrap_or_default().split(';').filter_map(|part| part.split_once(':'));
    declarations.any(|(name, value)| {
        matches!((name.trim(), value.trim()), ("display", "none") | ("visibility", "hidden"))
    })
}

/// Why a visitor cannot use an element.
#[derive(Clone, Copy, PartialEq)]
pub enum Obstacle {
    Hidden,
    Disabled,
    /// This lightbox or sidebar is over the element.
    Covered(NodeId),
}

impl World {
    pub fn obstacle(&self, id: NodeId) -> Option<Obstacle> {
        let dom = &self.dom;
        let control = dom.closest(id, LiveNode::is_control);
        let overlay = self.overlays.iter().copied().rfind(|&overlay| dom.is_visible(overlay));
        if !dom.is_visible(id) {
            Some(Obstacle::Hidden)
        } else if dom[id].has("disabled") || control.is_some_and(|control| dom.is_disabled(control))
        {
            Some(Obstacle::Disabled)
        } else {
            overlay.filter(|&overlay| !dom.contains(overlay, id)).map(Obstacle::Covered)
        }
    }
}
