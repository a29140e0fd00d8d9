//! What a visitor can do to a page as it stands.

use super::key::Keys;
use super::typing::telling_values;
use crate::markup::html::ElementId;
use crate::runtime::Simulator;
use crate::runtime::code::Action;
use crate::runtime::components;
use crate::runtime::dom::{DOCUMENT, NodeId};
use crate::runtime::gestures::Gesture;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

pub const FIELD_EVENTS: [&str; 3] = ["change", "input-debounced", "input-throttled"];

pub struct Move {
    pub node: NodeId,
    pub gesture: Gesture,
}

#[derive(Default)]
pub struct Moves {
    /// The elements that have been tapped.
    pub tapped: FxHashSet<ElementId>,
    /// What is typed into each field that has a handler.
    pub typed: FxHashMap<Option<ElementId>, Rc<[String]>>,
}

impl Moves {
    /// In document order.
    pub fn list(&mut self, sim: &mut Simulator, keys: &Keys) -> Vec<Move> {
        let mut moves = Vec::new();
        let mut pending = vec![DOCUMENT];
        while let Some(node) = pending.pop() {
            let dom = &sim.world.dom;
            pending.extend(
                dom.children(node)
                    .rev()
                    .filter(|&child| keys.matters(&dom[child]) && !dom.hides(child)),
            );
            sim.work += 4;
            let gestures = self.gestures(sim, node);
            if !gestures.is_empty() && sim.world.obstacle(node).is_none() {
                self.tapped.extend(sim.world.dom[node].origin);
                moves.extend(gestures.into_iter().map(|gesture| Move { node, gesture }));
            }
        }
        // Looking for handlers reports the broken ones, which a move will do if it matters.
        sim.log.clear();
        moves.extend(
            (!sim.world.overlays.is_empty())
                .then_some(Move { node: DOCUMENT, gesture: Gesture::Escape }),
        );
        moves
    }

    fn gestures(&mut self, sim: &mut Simulator, node: NodeId) -> Vec<Gesture> {
        let has_tap = sim.world.dom[node].has("on")
            && sim
                .handler(node, "tap")
                .map_or(true, |found| found.is_some_and(|(owner, _)| owner == node));
        let dom = &sim.world.dom;
        let element = &dom[node];
        // A label is the only way to a box that is hidden.
        let field = if element.is("label") {
            dom.labelled(node)
                .filter(|&control| dom[control].is_checkable() && !dom.is_visible(control))
        } else {
            Some(node)
        };
        let works_something = components::is_tappable(dom, node)
            || element.is("summary")
            || (matches!(element.kind(), "submit" | "reset") && dom.form_of(node).is_some());
        let mut gestures = Vec::from_iter((has_tap || works_something).then_some(Gesture::Tap));
        if let Some(field) = field.filter(|&field| dom[field].is_field()) {
            gestures.extend(self.edits(sim, field));
        }
        gestures.dedup();
        gestures
    }

    /// A field that no handler hears is changed only as far as its form can tell.
    fn edits(&mut self, sim: &mut Simulator, field: NodeId) -> Vec<Gesture> {
        let handlers: Vec<Rc<[Action]>> = FIELD_EVENTS
            .iter()
            .filter_map(|event| Some(sim.handler(field, event).ok()??.1))
            .collect();
        let dom = &sim.world.dom;
        let element = &dom[field];
        let form = dom.form_of(field);
        let is_in_query = form.is_some_and(|form| {
            dom[form].has("action-xhr") && !components::form::is_post(dom, form)
        });
        let is_heard = !handlers.is_empty();
        let blocks_form = form.is_some() && !dom.is_valid(field);
        if element.is_checkable() {
            Vec::from_iter((is_heard || is_in_query || blocks_form).then_some(Gesture::Tap))
        } else if element.is("select") {
            let others = dom
                .options(field)
                .into_iter()
                .filter(|&option| !dom.is_disabled(option) && !dom.is_checked(option));
            others
                .take(if is_heard || is_in_query { usize::MAX } else { usize::from(blocks_form) })
                .map(Gesture::Select)
                .collect()
        } else if !element.is_fillable() || element.has("readonly") {
            Vec::new()
        } else if is_heard {
            let values = self
                .typed
                .entry(element.origin)
                .or_insert_with(|| telling_values(sim.page, dom, field, &handlers).into());
            let current = dom.value(field).unwrap_or_default();
            values.iter().filter(|value| **value != current).cloned().map(Gesture::Fill).collect()
        } else {
            let valid = blocks_form.then(|| super::typing::valid_value(dom, field)).flatten();
            valid.into_iter().map(Gesture::Fill).collect()
        }
    }
}
