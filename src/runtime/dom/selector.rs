//! CSS selectors, by way of Servo's `selectors` crate.

use super::tree::{DOCUMENT, LiveDom, NodeId};
use cssparser::{CowRcStr, ParseError, ParserInput, SourceLocation, ToCss};
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode,
    SelectorCaches,
};
use selectors::matching::{ElementSelectorFlags, matches_selector_list};
use selectors::parser::{self, ParseRelative, SelectorParseErrorKind};
use selectors::{OpaqueElement, SelectorList};
use std::fmt;

/// How many brackets a selector may have, since its parser recurses once for each.
const MAX_BRACKETS: usize = 64;

pub struct Selector {
    pub text: String,
    list: SelectorList<Css>,
}

impl Selector {
    pub fn parse(text: &str) -> Option<Self> {
        let mut input =
            ParserInput::new(Some(text).filter(|text| text.matches('(').count() <= MAX_BRACKETS)?);
        let list =
            SelectorList::parse(&Css, &mut cssparser::Parser::new(&mut input), ParseRelative::No);
        Some(Self { text: text.into(), list: list.ok()? })
    }

    pub fn all(&self, dom: &LiveDom) -> Vec<NodeId> {
        let mut caches = SelectorCaches::default();
        let mut context = MatchingContext::new(
            MatchingMode::Normal,
            None,
            &mut caches,
            QuirksMode::NoQuirks,
            NeedsSelectorFlags::No,
            MatchingForInvalidation::No,
        );
        let matches =
            |&id: &NodeId| matches_selector_list(&self.list, &Candidate { dom, id }, &mut context);
        dom.subtree(DOCUMENT).filter(matches).collect()
    }
}

impl LiveDom {
    /// A selector whose first match is this element.
    pub fn selector_of(&self, id: NodeId) -> String {
        let mut parts = Vec::new();
        for id in self.ancestors(id) {
            let node = &self[id];
            if let Some(name) =
                node.get("id").filter(|name| self.by_id(name) == Some(id) && !name.is_empty())
            {
                let mut part = String::from("#");
                cssparser::serialize_identifier(name, &mut part).expect("strings accept writes");
                parts.push(part);
                break;
            }
            let siblings = node.parent.into_iter().flat_map(|parent| self.children(parent));
            let alike: Vec<NodeId> =
                siblings.filter(|&other| self[other].name == node.name).collect();
            parts.push(
                match alike.iter().position(|&other| other == id).filter(|_| alike.len() > 1) {
                    Some(index) => format!("{}:nth-of-type({})", node.name, index + 1),
                    None => node.name.to_string(),
                },
            );
            if node.is("body") {
                break;
            }
        }
        parts.into_iter().rev().collect::<Vec<_>>().join(" > ")
    }
}

#[derive(Clone, Debug)]
struct Css;

#[derive(Clone, Default, PartialEq, Eq)]
struct Word(String);

/// A pseudo-class such as `checked`.
#[derive(Clone, PartialEq, Eq)]
struct PseudoClass(&'static str);

/// The type of pseudo-elements, which no selector may name.
#[derive(Clone, PartialEq, Eq)]
enum Never {}

impl parser::SelectorImpl for Css {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Word;
    type Identifier = Word;
    type LocalName = Word;
    type NamespaceUrl = Word;
    type NamespacePrefix = Word;
    type BorrowedNamespaceUrl = Word;
    type BorrowedLocalName = Word;
    type NonTSPseudoClass = PseudoClass;
    type PseudoElement = Never;
}

impl<'i> parser::Parser<'i> for Css {
    type Impl = Self;
    type Error = SelectorParseErrorKind<'i>;

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_non_ts_pseudo_class(
        &self,
        location: SourceLocation,
        name: CowRcStr<'i>,
    ) -> Result<PseudoClass, ParseError<'i, Self::Error>> {
        let known = ["checked", "disabled", "enabled", "required", "valid", "invalid"];
        let found = known.into_iter().find(|known| known.eq_ignore_ascii_case(&name));
        let unknown = || SelectorParseErrorKind::UnsupportedPseudoClassOrElement(name.clone());
        found.map(PseudoClass).ok_or_else(|| location.new_custom_error(unknown()))
    }
}

impl From<&str> for Word {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl AsRef<str> for Word {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl precomputed_hash::PrecomputedHash for Word {
    /// Only a Bloom filter would use a hash, and there is none.
    fn precomputed_hash(&self) -> u32 {
        0
    }
}

impl ToCss for Word {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl ToCss for PseudoClass {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        write!(out, ":{}", self.0)
    }
}

impl ToCss for Never {
    fn to_css<W: fmt::Write>(&self, _: &mut W) -> fmt::Result {
        match *self {}
    }
}

impl parser::PseudoElement for Never {
    type Impl = Css;
}

impl parser::NonTSPseudoClass for PseudoClass {
    type Impl = Css;

    fn is_active_or_hover(&self) -> bool {
        false
    }

    fn is_user_action_state(&self) -> bool {
        false
    }
}

/// An element that a selector is tried on.
#[derive(Clone, Copy)]
struct Candidate<'d> {
    dom: &'d LiveDom,
    id: NodeId,
}

impl fmt::Debug for Candidate<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.dom[self.id].name)
    }
}

impl Candidate<'_> {
    fn after_self(self, mut siblings: impl Iterator<Item = NodeId>) -> Option<Self> {
        siblings.find(|&id| id == self.id)?;
        Some(Self { id: siblings.next()?, ..self })
    }
}

impl selectors::Element for Candidate<'_> {
    type Impl = Css;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::new(&self.dom[self.id])
    }

    fn parent_element(&self) -> Option<Self> {
        Some(Self { id: self.dom.ancestors(self.id).nth(1)?, ..*self })
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.after_self(self.dom.children(self.dom[self.id].parent?).rev())
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.after_self(self.dom.children(self.dom[self.id].parent?))
    }

    fn first_element_child(&self) -> Option<Self> {
        Some(Self { id: self.dom.children(self.id).next()?, ..*self })
    }

    fn has_local_name(&self, name: &Word) -> bool {
        self.dom[self.id].is(&name.0)
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.dom[self.id].name == self.dom[other.id].name
    }

    fn attr_matches(
        &self,
        _: &NamespaceConstraint<&Word>,
        name: &Word,
        test: &AttrSelectorOperation<&Word>,
    ) -> bool {
        self.dom[self.id].get(&name.0).is_some_and(|value| test.eval_str(value))
    }

    fn match_non_ts_pseudo_class(&self, state: &PseudoClass, _: &mut MatchingContext<Css>) -> bool {
        let Self { dom, id } = *self;
        match state.0 {
            "checked" => (dom[id].is_checkable() || dom[id].is("option")) && dom.is_checked(id),
            "disabled" => dom.is_disabled(id),
            "enabled" => {
                (dom[id].is_control() || dom[id].is_any(&["fieldset", "option"]))
                    && !dom.is_disabled(id)
            }
            "required" => dom[id].is_field() && dom[id].has("required"),
            validity => {
                (dom[id].is_field() || dom[id].is("form"))
                    && dom.is_valid(id) == (validity == "valid")
            }
        }
    }

    fn has_id(&self, id: &Word, _: CaseSensitivity) -> bool {
        self.dom[self.id].get("id") == Some(&id.0)
    }

    fn has_class(&self, class: &Word, _: CaseSensitivity) -> bool {
        self.dom[self.id].has_class(&class.0)
    }

    fn is_empty(&self) -> bool {
        self.dom[self.id].children.is_empty() && self.dom[self.id].text.is_empty()
    }

    fn is_root(&self) -> bool {
        self.dom[self.id].parent == Some(DOCUMENT)
    }

    fn is_link(&self) -> bool {
        self.dom[self.id].is("a") && self.dom[self.id].has("href")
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

    fn match_pseudo_element(&self, _: &Never, _: &mut MatchingContext<Css>) -> bool {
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
