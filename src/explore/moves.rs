//! What a visitor can do to a page as it stands.

use super::key::KeyMaker;
use super::typing::{telling_values, valid_value};
use crate::markup::html::ElementId;
use crate::runtime::{
    CompiledAction, DOCUMENT, Gesture, Key, NodeId, Session, is_post, is_tappable,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

pub const FIELD_EVENTS: [&str; 3] = ["change", "input-debounced", "input-throttled"];

#[derive(Default)]
pub struct Moves {
    /// The elements that have been tapped.
    pub tapped: FxHashSet<ElementId>,
    /// What is typed into each field that has a handler.
    pub typed: FxHashMap<Option<ElementId>, Rc<[String]>>,
    work: usize,
}

impl Moves {
    /// The work of listing moves so far, in the units of [`Session::work`].
    pub fn work(&self) -> usize {
        self.work
    }

    /// The gestures that are worth trying on the session's page, in document order.
    pub fn list(&mut self, session: &Session, keys: &KeyMaker) -> Vec<Gesture> {
        let dom = session.dom();
        let mut moves = Vec::new();
        let mut pending = vec![DOCUMENT];
        while let Some(node) = pending.pop() {
            pending.extend(
                dom.children(node)
                    .rev()
                    .filter(|&child| keys.matters(&dom[child]) && !dom.hides(child)),
            );
            self.work += 4;
            let gestures = self.gestures(session, node);
            if !gestures.is_empty() && session.can_tap(node) {
                self.tapped.extend(dom[node].origin);
                moves.extend(gestures);
            }
        }
        moves.extend(session.has_overlay().then_some(Gesture::Press(Key::Escape)));
        moves
    }

    fn gestures(&mut self, session: &Session, node: NodeId) -> Vec<Gesture> {
        let dom = session.dom();
        let element = &dom[node];
        // A handler that does not parse is tapped too, so that its error is logged.
        let has_tap = element.has("on")
            && session
                .handler(node, "tap")
                .map_or(true, |found| found.is_some_and(|found| found.owner == node));
        // A label is the only way to a box that is hidden.
        let field = if element.is("label") {
            dom.labelled(node)
                .filter(|&control| dom[control].is_checkable() && !dom.is_visible(control))
        } else {
            Some(node)
        };
        let works_something = is_tappable(dom, node)
            || element.is("summary")
            || (matches!(element.kind(), "submit" | "reset") && dom.form_of(node).is_some());
        let mut gestures =
            Vec::from_iter((has_tap || works_something).then_some(Gesture::Tap(node)));
        if let Some(field) = field.filter(|&field| dom[field].is_field()) {
            gestures.extend(self.edits(session, field, node));
        }
        gestures.dedup();
        gestures
    }

    /// The changes to try on a field. One that no handler hears is changed only as far as its form
    /// can tell. `handle` is what a visitor taps to tick it: the field or its label.
    fn edits(&mut self, session: &Session, field: NodeId, handle: NodeId) -> Vec<Gesture> {
        let handlers: Vec<Rc<[CompiledAction]>> = FIELD_EVENTS
            .iter()
            .filter_map(|event| Some(session.handler(field, event).ok()??.actions))
            .collect();
        let dom = session.dom();
        let element = &dom[field];
        let form = dom.form_of(field);
        let is_in_query =
            form.is_some_and(|form| dom[form].has("action-xhr") && !is_post(dom, form));
        let is_heard = !handlers.is_empty();
        let blocks_form = form.is_some() && !dom.is_valid(field);
        if element.is_checkable() {
            Vec::from_iter((is_heard || is_in_query || blocks_form).then_some(Gesture::Tap(handle)))
        } else if element.is("select") {
            let others = dom
                .options(field)
                .into_iter()
                .filter(|&option| !dom.is_disabled(option) && !dom.is_checked(option));
            others
                .take(if is_heard || is_in_query { usize::MAX } else { usize::from(blocks_form) })
                .map(|option| Gesture::Select { select: field, option })
                .collect()
        } else if !element.is_fillable() || element.has("readonly") {
            Vec::new()
        } else if is_heard {
            let values = self.typed.entry(element.origin).or_insert_with(|| {
                telling_values(session.page().get(), dom, field, &handlers).into()
            });
            let current = dom.value(field).unwrap_or_default();
            values
                .iter()
                .filter(|value| **value != current)
                .cloned()
                .map(|text| Gesture::Fill { field, text })
                .collect()
        } else {
            let valid = blocks_form.then(|| valid_value(dom, field)).flatten();
            valid.into_iter().map(|text| Gesture::Fill { field, text }).collect()
        }
    }
}
