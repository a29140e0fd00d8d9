//! What a visitor can do to a page as it stands.

use super::key::KeyMaker;
use super::typing::{telling_values, valid_value};
use crate::markup::html::ElementId;
use crate::runtime::{
    Cascade, CompiledAction, DOCUMENT, Device, Gesture, Key, NodeId, Obstacle, RadioGroups,
    Session, Sight, is_post, is_tappable, suggests,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

pub const FIELD_EVENTS: [&str; 3] = ["change", "input-debounced", "input-throttled"];

#[derive(Default)]
pub struct Moves {
    /// The elements that have been tapped.
    pub tapped: FxHashSet<ElementId>,
    /// What is typed into each field that has a handler.
    pub typed: FxHashMap<Option<ElementId>, Rc<[String]>>,
    /// The elements that have been out of reach, but need not be in another window or under the mouse.
    pub conditional: FxHashSet<ElementId>,
    /// The style rules that cannot be judged, and that have kept a control from being tried.
    pub unjudged: BTreeSet<String>,
}

/// The page of which moves are being listed.
struct Scene<'s> {
    session: &'s Session,
    sight: Sight<'s>,
    radios: RadioGroups,
    /// The groups of radio buttons of which one is to be tried, by their form and name.
    tried_groups: RefCell<FxHashSet<(Option<NodeId>, &'s str)>>,
}

impl Moves {
    /// The gestures that are worth trying on the session's page, in document order.
    pub fn list(&mut self, session: &Session, keys: &KeyMaker) -> Vec<Gesture> {
        let scene = Scene {
            session,
            sight: session.sight(),
            radios: RadioGroups::default(),
            tried_groups: RefCell::default(),
        };
        let mut moves = Vec::new();
        for node in self.displayed(&scene, keys) {
            let gestures = self.gestures(&scene, node);
            match (!gestures.is_empty()).then(|| scene.sight.obstacle(node, Device::Pointer)) {
                Some(None) => {
                    self.tapped.extend(session.dom()[node].origin);
                    moves.extend(gestures);
                }
                Some(Some(Obstacle::Unknown(cause))) => {
                    _ = self.unjudged.insert(cause.rule.text.clone())
                }
                _ => {}
            }
        }
        moves.extend(
            session.has_overlay().then_some(Gesture::Press { key: Key::Escape, focus: None }),
        );
        moves
    }

    /// The elements that matter and are displayed. Finding them also tells which boxes the styles depend on.
    fn displayed(&mut self, scene: &Scene, keys: &KeyMaker) -> Vec<NodeId> {
        let (dom, styles) = (scene.session.dom(), &scene.sight.styles);
        let for_others = styles.for_any_visitor();
        let mut displayed = Vec::new();
        let mut pending = Vec::from_iter(dom.children(DOCUMENT));
        while let Some(node) = pending.pop() {
            let is_barred =
                |styles: &Cascade| styles.shows(node).is_off() || styles.takes_taps(node).is_off();
            if is_barred(styles) && !is_barred(&for_others) {
                self.conditional.extend(dom[node].origin);
            }
            if !styles.displays(node).is_off() {
                displayed.push(node);
                let inner = dom.children(node).rev().filter(|_| !dom[node].is("select"));
                pending.extend(inner.filter(|&child| keys.matters(&dom[child])));
            }
        }
        displayed
    }

    fn gestures(&mut self, scene: &Scene, node: NodeId) -> Vec<Gesture> {
        let session = scene.session;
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
                .filter(|&control| dom[control].is_checkable() && !scene.sight.can_tap(control))
        } else {
            Some(node)
        };
        let works_something = is_tappable(dom, node)
            || element.is("summary")
            || (matches!(element.kind(), "submit" | "reset") && dom.form_of(node).is_some());
        let mut gestures =
            Vec::from_iter((has_tap || works_something).then_some(Gesture::Tap(node)));
        if let Some(field) = field.filter(|&field| dom[field].is_field()) {
            gestures.extend(self.edits(scene, field, node));
        }
        gestures.dedup();
        gestures
    }

    /// The changes to try on a field. One that no handler hears is changed only as far as its form
    /// can tell. `handle` is what a visitor taps to tick it: the field or its label.
    fn edits(&mut self, scene: &Scene, field: NodeId, handle: NodeId) -> Vec<Gesture> {
        let session = scene.session;
        let handlers: Vec<Rc<[CompiledAction]>> = FIELD_EVENTS
            .iter()
            .filter_map(|event| Some(session.handler(field, event).ok()??.actions))
            .collect();
        let dom = session.dom();
        let element = &dom[field];
        let form = dom.form_of(field);
        let is_in_query =
            form.is_some_and(|form| dom[form].has("action-xhr") && !is_post(dom, form));
        let is_heard = !handlers.is_empty()
            || scene.sight.styles.depends_on_box(field)
            || suggests(dom, field);
        let blocks_form = form.is_some() && !dom.is_valid_among(field, &scene.radios);
        if element.is_checkable() {
            // Any one of a group will do to let the form go.
            let name = element.get("name").filter(|_| element.kind() == "radio");
            let blocks_form = blocks_form
                && name.is_none_or(|name| scene.tried_groups.borrow_mut().insert((form, name)));
            Vec::from_iter((is_heard || is_in_query || blocks_form).then_some(Gesture::Tap(handle)))
        } else if element.is("select") {
            let selected: FxHashSet<NodeId> = dom.selected_options(field).into_iter().collect();
            let others = dom
                .options(field)
                .into_iter()
                .filter(|&option| !dom.is_disabled(option) && !selected.contains(&option));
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
