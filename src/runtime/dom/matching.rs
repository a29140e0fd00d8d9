//! Whether a selector matches an element, where the answer may be that it cannot be known.

use super::selector_syntax::{Css, PseudoClass, PseudoElement, Word};
use super::tree::{DOCUMENT, LiveDom, NodeId};
use super::validity::RadioGroups;
use rustc_hash::FxHashSet;
use selectors::OpaqueElement;
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode,
    SelectorCaches,
};
use selectors::matching::{ElementSelectorFlags, matches_selector};
use std::cell::{Cell, RefCell};
use std::fmt;

/// The class that AMP gives each of its components.
pub const COMPONENT_CLASS: &str = "i-amphtml-element";
/// The class that AMP gives the body where there is a mouse.
const MOUSE_CLASS: &str = "amp-mode-mouse";

/// How the classes and attributes begin that AMP puts on the root, the body or a form, for reasons that
/// are not modelled.
const UNKNOWN_MARKS: &[&str] = &[
    "amp-geo-",
    "amp-iso-",
    "amp-referrer-",
    "amp-mode-keyboard",
    "amp-form-dirty",
    "amp-form-verif",
    "amp-x-",
];

/// The classes by which a component that is not modelled may tell its state.
const STATE_CLASSES: &[&str] = &[
    "amp-active",
    "amp-hidden",
    "amp-sidebar-toolbar-target-hidden",
    "amp-sidebar-toolbar-target-shown",
];

/// A selector is tried with every answer to this many unknown questions.
const MAX_DOUBTS: u32 = 4;

/// Whether an element may have this class or attribute in a browser, though it lacks it here.
pub fn may_be_implied(name: &str) -> bool {
    name == MOUSE_CLASS || STATE_CLASSES.contains(&name) || is_unknown_mark(name)
}

fn is_unknown_mark(name: &str) -> bool {
    UNKNOWN_MARKS.iter().any(|mark| name.starts_with(mark))
}

/// One selector of a list.
pub type ComplexSelector = selectors::parser::Selector<Css>;

/// In this order, `min` is "and" and `max` is "or".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Truth {
    No,
    Maybe,
    Yes,
}

impl From<bool> for Truth {
    fn from(is_true: bool) -> Self {
        if is_true { Self::Yes } else { Self::No }
    }
}

impl std::ops::Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::No => Self::Yes,
            Self::Maybe => Self::Maybe,
            Self::Yes => Self::No,
        }
    }
}

/// Matches selectors in a tree that does not change meanwhile.
pub struct Matcher<'d> {
    dom: &'d LiveDom,
    /// Whether the mouse, the focus and the address's fragment may be anywhere.
    pub allows_any_visitor: bool,
    /// The boxes of which a selector has asked whether they are ticked.
    pub asked_boxes: RefCell<FxHashSet<NodeId>>,
    caches: RefCell<SelectorCaches>,
    radios: RadioGroups,
    /// How many unknown questions this attempt has met, and a bit for the answer to assume for each.
    doubts: Cell<u32>,
    assumptions: Cell<u32>,
}

impl<'d> Matcher<'d> {
    pub fn new(dom: &'d LiveDom) -> Self {
        Self {
            dom,
            allows_any_visitor: false,
            asked_boxes: RefCell::default(),
            caches: RefCell::default(),
            radios: RadioGroups::default(),
            doubts: Cell::new(0),
            assumptions: Cell::new(0),
        }
    }

    pub fn judge(&self, selector: &ComplexSelector, id: NodeId) -> Truth {
        let (first, mut doubts) = self.attempt(selector, id, 0);
        let mut assumptions = 1;
        while assumptions < 1 << doubts.min(MAX_DOUBTS) {
            let (matches, more) = self.attempt(selector, id, assumptions);
            if matches != first {
                return Truth::Maybe;
            }
            (doubts, assumptions) = (doubts.max(more), assumptions + 1);
        }
        if doubts > MAX_DOUBTS { Truth::Maybe } else { first.into() }
    }

    /// Whether it matches under these assumptions, and how many were used.
    fn attempt(&self, selector: &ComplexSelector, id: NodeId, assumptions: u32) -> (bool, u32) {
        self.assumptions.set(assumptions);
        let mut caches = self.caches.borrow_mut();
        let mut context = MatchingContext::new(
            MatchingMode::Normal,
            None,
            &mut caches,
            QuirksMode::NoQuirks,
            NeedsSelectorFlags::No,
            MatchingForInvalidation::No,
        );
        let candidate = Candidate { matcher: self, id, index: None };
        let matches = matches_selector(selector, 0, None, &candidate, &mut context);
        if self.doubts.get() > 0 {
            *caches = SelectorCaches::default();
        }
        (matches, self.doubts.take())
    }

    fn assume(&self) -> bool {
        let index = self.doubts.replace(self.doubts.get() + 1);
        index < MAX_DOUBTS && self.assumptions.get() >> index & 1 == 1
    }

    fn is_unknown(&self, id: NodeId, name: &str) -> bool {
        let node = &self.dom[id];
        (is_unknown_mark(name) && node.is_any(&["html", "body", "form"]))
            || (node.gap.is_some() && STATE_CLASSES.contains(&name))
    }

    fn has_state(&self, id: NodeId, state: PseudoClass) -> bool {
        use PseudoClass::*;
        let (dom, node) = (self.dom, &self.dom[id]);
        match state {
            UnderMouse | Focus | FocusWithin | FocusVisible | Target if self.allows_any_visitor => {
                self.assume()
            }
            Checked => {
                self.asked_boxes.borrow_mut().extend(node.is_checkable().then_some(id));
                (node.is_checkable() || node.is("option")) && dom.is_checked(id)
            }
            Disabled => dom.is_disabled(id),
            Enabled => {
                (node.is_control() || node.is_any(&["fieldset", "option"])) && !dom.is_disabled(id)
            }
            Required | Optional => node.is_field() && node.has("required") == (state == Required),
            Valid | Invalid if node.is("fieldset") => {
                dom.subtree(id).all(|inner| dom.is_valid_among(inner, &self.radios))
                    == (state == Valid)
            }
            Valid | Invalid => {
                (dom.is_validated(id) || node.is("form"))
                    && dom.is_valid_among(id, &self.radios) == (state == Valid)
            }
            PlaceholderShown => {
                node.is_fillable()
                    && node.has("placeholder")
                    && dom.value(id).is_some_and(|it| it.is_empty())
            }
            Focus => dom.focus == Some(id),
            FocusWithin => dom.focus.is_some_and(|focus| dom.contains(id, focus)),
            // For other controls it depends on how they got the focus.
            FocusVisible => dom.focus == Some(id) && (node.is_textual() || self.assume()),
            Target => dom.target == Some(id),
            Defined => node.is_amp() || !node.name.contains('-'),
            Link => node.is("a") && node.has("href"),
            UnderMouse | Never => false,
            NotModelled => self.assume(),
        }
    }
}

/// An element that a selector is tried on.
#[derive(Clone, Copy)]
struct Candidate<'m> {
    matcher: &'m Matcher<'m>,
    id: NodeId,
    /// Its place among its parent's children, if that is known. A walk along them would be quadratic without it.
    index: Option<usize>,
}

impl fmt::Debug for Candidate<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.matcher.dom[self.id].name)
    }
}

impl<'m> Candidate<'m> {
    fn node(&self) -> &'m super::tree::LiveNode {
        &self.matcher.dom[self.id]
    }

    /// The first element among the siblings whose places `places` gives, from its own and their number.
    fn sibling<I: Iterator<Item = usize>>(
        &self,
        places: impl FnOnce(usize, usize) -> I,
    ) -> Option<Self> {
        let dom = self.matcher.dom;
        let all = &dom[self.node().parent?].children;
        let own = self.index.or_else(|| all.iter().position(|&id| id == self.id))?;
        let index = places(own, all.len()).find(|&index| dom[all[index]].is_element())?;
        Some(Self { id: all[index], index: Some(index), ..*self })
    }
}

impl selectors::Element for Candidate<'_> {
    type Impl = Css;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::new(self.node())
    }

    fn parent_element(&self) -> Option<Self> {
        Some(Self { id: self.node().parent.filter(|&id| id != DOCUMENT)?, index: None, ..*self })
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.sibling(|own, _| (0..own).rev())
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.sibling(|own, count| own + 1..count)
    }

    fn first_element_child(&self) -> Option<Self> {
        Some(Self { id: self.matcher.dom.children(self.id).next()?, index: None, ..*self })
    }

    fn has_local_name(&self, name: &Word) -> bool {
        self.node().is(&name.0)
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.node().name == other.node().name
    }

    fn attr_matches(
        &self,
        _: &NamespaceConstraint<&Word>,
        name: &Word,
        test: &AttrSelectorOperation<&Word>,
    ) -> bool {
        if self.matcher.is_unknown(self.id, &name.0) {
            return self.matcher.assume();
        }
        self.node().get(&name.0).is_some_and(|value| test.eval_str(value))
    }

    fn match_non_ts_pseudo_class(&self, state: &PseudoClass, _: &mut MatchingContext<Css>) -> bool {
        self.matcher.has_state(self.id, *state)
    }

    fn has_id(&self, id: &Word, _: CaseSensitivity) -> bool {
        self.node().get("id") == Some(&id.0)
    }

    fn has_class(&self, Word(class): &Word, _: CaseSensitivity) -> bool {
        match &**class {
            COMPONENT_CLASS => self.node().is_amp(),
            MOUSE_CLASS => self.node().is("body"),
            _ if self.matcher.is_unknown(self.id, class) => self.matcher.assume(),
            _ => self.node().has_class(class),
        }
    }

    fn is_empty(&self) -> bool {
        self.node().children.is_empty() && self.node().text.is_empty()
    }

    fn is_root(&self) -> bool {
        self.node().parent == Some(DOCUMENT)
    }

    fn is_link(&self) -> bool {
        self.matcher.has_state(self.id, PseudoClass::Link)
    }

    fn is_html_element_in_html_document(&self) -> bool {
        true
    }

    // The rest is about namespaces, shadow trees and pseudo-elements, of which there are none.

    fn has_namespace(&self, _: &Word) -> bool {
        true
    }

    fn parent_node_is_shadow_root(&self) -> bool {
        false
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn match_pseudo_element(&self, _: &PseudoElement, _: &mut MatchingContext<Css>) -> bool {
        false
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn is_html_slot_element(&self) -> bool {
        false
    }

    fn has_custom_state(&self, _: &Word) -> bool {
        false
    }

    fn imported_part(&self, _: &Word) -> Option<Word> {
        None
    }

    fn is_part(&self, _: &Word) -> bool {
        false
    }

    fn add_element_unique_hashes(&self, _: &mut selectors::bloom::BloomFilter) -> bool {
        false
    }
}
