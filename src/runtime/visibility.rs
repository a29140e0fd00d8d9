//! What a visitor sees of a page, and what keeps them from an element.

use super::dom::{LiveDom, LiveNode, NodeId};
use super::style::{Cascade, Cause, Outcome};
use super::world::World;

/// Why a visitor cannot use an element.
#[derive(Clone, PartialEq)]
pub enum Obstacle {
    Hidden(Cause),
    /// A rule that cannot be judged may hide it, or keep taps from it.
    Unknown(Cause),
    Disabled,
    /// This element is `inert`, and is it or around it.
    Inert(NodeId),
    TakesNoTaps(Cause),
    /// This lightbox or sidebar is over the element.
    Covered(NodeId),
}

/// What a visitor makes a gesture with.
#[derive(Clone, Copy, PartialEq)]
pub enum Device {
    Pointer,
    /// The keyboard, which also reaches what a lightbox covers and what takes no taps.
    Keyboard,
}

/// A look at a page as it stands. It remembers what it has worked out.
pub struct Sight<'w> {
    dom: &'w LiveDom,
    overlays: &'w [NodeId],
    pub styles: Cascade<'w>,
}

impl World {
    pub fn sight(&self) -> Sight<'_> {
        Sight {
            dom: &self.dom,
            overlays: &self.overlays,
            styles: Cascade::new(&self.dom, &self.sheet),
        }
    }

    /// Whether an element shows, or may.
    pub fn may_show(&self, id: NodeId) -> bool {
        !self.sight().styles.shows(id).is_off()
    }
}

impl Sight<'_> {
    pub fn obstacle(&self, id: NodeId, device: Device) -> Option<Obstacle> {
        let dom = self.dom;
        let blocked = |outcome: Outcome, if_off: fn(Cause) -> Obstacle| match outcome {
            Outcome::On => None,
            Outcome::Off(cause) => Some(if_off(cause)),
            Outcome::Unknown(cause) => Some(Obstacle::Unknown(cause)),
        };
        let disabled = || {
            let control = dom.closest(id, LiveNode::is_control);
            dom[id].has("disabled") || control.is_some_and(|control| dom.is_disabled(control))
        };
        let for_pointer = || {
            let overlay =
                self.overlays.iter().copied().rfind(|&it| !self.styles.shows(it).is_off());
            blocked(self.styles.takes_taps(id), Obstacle::TakesNoTaps)
                .or(overlay.filter(|&overlay| !dom.contains(overlay, id)).map(Obstacle::Covered))
        };
        blocked(self.styles.shows(id), Obstacle::Hidden)
            .or_else(|| disabled().then_some(Obstacle::Disabled))
            .or_else(|| dom.closest(id, |node| node.has("inert")).map(Obstacle::Inert))
            .or_else(|| (device == Device::Pointer).then(for_pointer).flatten())
    }

    pub fn can_tap(&self, id: NodeId) -> bool {
        self.obstacle(id, Device::Pointer).is_none()
    }

    /// The text in an element that shows. The error is a rule that leaves some of it in doubt.
    pub fn shown_text(&self, id: NodeId) -> Result<String, Cause> {
        let dom = self.dom;
        let mut text = String::new();
        for inner in dom.nodes(id).filter(|&inner| !dom[inner].text.is_empty()) {
            let node = &dom[inner];
            let holder = if node.is_element() { inner } else { node.parent.unwrap_or(id) };
            match self.styles.shows(holder) {
                _ if dom[holder].is("details") && !dom[holder].has("open") => {}
                Outcome::On => text += &node.text,
                Outcome::Unknown(cause) => return Err(cause),
                Outcome::Off(_) => {}
            }
        }
        Ok(text)
    }
}
