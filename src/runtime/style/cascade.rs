//! Works out `display`, `visibility` and `pointer-events` for the elements of a page as it stands.

use super::properties::{Effect, Property};
use super::sheet::{Level, RuleText, StyleSheet};
use crate::markup::css::declarations;
use crate::runtime::dom::{LiveDom, Matcher, NodeId, Truth};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// Whether an element shows, or takes taps.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    On,
    Off(Cause),
    /// A rule that cannot be judged would change it.
    Unknown(Cause),
}

/// The declaration that decides an outcome, and the element that it is on.
#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    pub node: NodeId,
    pub rule: Rc<RuleText>,
}

impl Outcome {
    pub fn is_off(&self) -> bool {
        matches!(self, Self::Off(_))
    }

    /// On only if both are. Of two causes, the first is kept.
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (off @ Self::Off(_), _) | (_, off @ Self::Off(_)) => off,
            (Self::On, other) | (other, _) => other,
        }
    }
}

/// The outcome of each property. That of `display` is off inside an element where it is.
type Computed = [Outcome; 3];

pub struct Cascade<'w> {
    dom: &'w LiveDom,
    sheet: &'w StyleSheet,
    matcher: Matcher<'w>,
    computed: RefCell<FxHashMap<NodeId, Computed>>,
}

impl<'w> Cascade<'w> {
    pub fn new(dom: &'w LiveDom, sheet: &'w StyleSheet) -> Self {
        Self { dom, sheet, matcher: Matcher::new(dom), computed: RefCell::default() }
    }

    /// The cascade for a visitor with any window, whose mouse and focus may be anywhere.
    pub fn for_any_visitor(&self) -> Self {
        let mut cascade = Self::new(self.dom, self.sheet);
        cascade.matcher.allows_any_visitor = true;
        cascade
    }

    /// Whether an element shows. An option does with its `<select>`.
    pub fn shows(&self, id: NodeId) -> Outcome {
        let is_option = self.dom[id].is_any(&["option", "optgroup"]);
        let select = is_option.then(|| self.dom.closest(id, |node| node.is("select"))).flatten();
        let [display, visibility, _] = self.of(select.unwrap_or(id));
        display.and(visibility)
    }

    /// Off if nothing in the element can show.
    pub fn displays(&self, id: NodeId) -> Outcome {
        let [display, ..] = self.of(id);
        display
    }

    pub fn takes_taps(&self, id: NodeId) -> Outcome {
        let [.., pointer_events] = self.of(id);
        pointer_events
    }

    /// Whether an answer so far has depended on whether this box is ticked.
    pub fn depends_on_box(&self, id: NodeId) -> bool {
        self.matcher.asked_boxes.borrow().contains(&id)
    }

    fn of(&self, id: NodeId) -> Computed {
        let mut computed = self.computed.borrow_mut();
        let mut inherited = [Outcome::On, Outcome::On, Outcome::On];
        let mut pending = Vec::new();
        for outer in self.dom.ancestors(id) {
            if let Some(known) = computed.get(&outer) {
                inherited = known.clone();
                break;
            }
            pending.push(outer);
        }
        for node in pending.into_iter().rev() {
            if !inherited[Property::Display as usize].is_off() {
                inherited = self.compute(node, inherited);
            }
            computed.insert(node, inherited.clone());
        }
        inherited
    }

    fn compute(&self, id: NodeId, [display, visibility, pointer_events]: Computed) -> Computed {
        let inline = self.inline(id);
        let node = &self.dom[id];
        let candidates =
            self.sheet.candidates(node, node.parent.map_or("", |parent| &self.dom[parent].name));
        let resolve = |property: Property, inherited: Outcome| {
            let own = inline.iter().filter(|it| it.0 == property).max_by_key(|it| it.2);
            let is_stronger = |level: Level| own.is_none_or(|own| level > own.2);
            let entries = candidates.clone().filter(|it| it.property == property);
            let matching = entries.take_while(|entry| is_stronger(entry.level)).map(|entry| {
                let is_open = entry.has_media_query && self.matcher.allows_any_visitor;
                let truth = match if is_open { Truth::Maybe } else { entry.applies } {
                    Truth::No => Truth::No,
                    applies => applies.min(self.matcher.judge(&entry.selector, id)),
                };
                (truth, entry.effect, &entry.rule)
            });
            decide(id, matching.chain(own.map(|own| (Truth::Yes, own.1, &own.3))), inherited)
        };
        [
            display.and(resolve(Property::Display, Outcome::On)),
            resolve(Property::Visibility, visibility),
            resolve(Property::PointerEvents, pointer_events),
        ]
    }

    fn inline(&self, id: NodeId) -> Vec<(Property, Effect, Level, Rc<RuleText>)> {
        let Some(style) = self.dom[id].get("style") else { return Vec::new() };
        let block = declarations(style);
        let effects = self.sheet.effects(&block, Level::Inline, Level::ImportantInline);
        let described = effects.map(|(property, declaration, effect, level)| {
            let text = format!("`{}: {}` in its `style`", declaration.property, declaration.value);
            (property, effect, level, Rc::new(RuleText { text, offset: None }))
        });
        described.collect()
    }
}

/// Takes the first declaration that surely applies, unless one before it that may apply would differ.
fn decide<'r>(
    node: NodeId,
    strongest_first: impl Iterator<Item = (Truth, Effect, &'r Rc<RuleText>)>,
    inherited: Outcome,
) -> Outcome {
    let mut possible = Vec::new();
    let mut certain = None;
    for (truth, effect, rule) in strongest_first.filter(|(truth, ..)| *truth != Truth::No) {
        let cause = Cause { node, rule: rule.clone() };
        let outcome = match effect {
            Effect::On => Outcome::On,
            Effect::Off => Outcome::Off(cause.clone()),
            Effect::Inherit => inherited.clone(),
            Effect::Unknown => Outcome::Unknown(cause.clone()),
        };
        if truth == Truth::Yes {
            certain = Some(outcome);
            break;
        }
        possible.push((outcome, cause));
    }
    let outcome = certain.unwrap_or(inherited);
    let differs =
        |other: &Outcome| std::mem::discriminant(other) != std::mem::discriminant(&outcome);
    possible
        .into_iter()
        .find(|(other, _)| differs(other))
        .map_or(outcome, |(_, cause)| Outcome::Unknown(cause))
}
