//! The selectors that can be written, as Servo's `selectors` crate wants them described.

use cssparser::{CowRcStr, ParseError, ParserInput, SourceLocation, ToCss};
use selectors::SelectorList;
use selectors::parser::{self, ParseRelative, SelectorParseErrorKind};
use std::cell::Cell;
use std::fmt;

/// How many brackets a selector may have, since its parser recurses once for each.
const MAX_BRACKETS: usize = 64;

const PSEUDO_CLASSES: &[(&str, PseudoClass)] = &[
    ("checked", PseudoClass::Checked),
    ("disabled", PseudoClass::Disabled),
    ("enabled", PseudoClass::Enabled),
    ("required", PseudoClass::Required),
    ("optional", PseudoClass::Optional),
    ("valid", PseudoClass::Valid),
    ("invalid", PseudoClass::Invalid),
    ("placeholder-shown", PseudoClass::PlaceholderShown),
    ("focus", PseudoClass::Focus),
    ("focus-within", PseudoClass::FocusWithin),
    ("focus-visible", PseudoClass::FocusVisible),
    ("target", PseudoClass::Target),
    ("defined", PseudoClass::Defined),
    ("link any-link -webkit-any-link", PseudoClass::Link),
    ("hover active", PseudoClass::UnderMouse),
    (
        "visited autofill -webkit-autofill fullscreen -webkit-full-screen modal popover-open",
        PseudoClass::Never,
    ),
    (
        "default dir in-range indeterminate lang open out-of-range read-only read-write \
         user-invalid user-valid",
        PseudoClass::NotModelled,
    ),
];

const PSEUDO_ELEMENTS: &str = "after backdrop before cue details-content file-selector-button first-letter \
    first-line marker placeholder selection";

/// A list of selectors.
pub struct ParsedSelectors {
    pub list: SelectorList<Css>,
    /// It has a pseudo-element, or a pseudo-class whose truth is not modelled.
    pub is_beyond_tests: bool,
    /// It has a name that may be a typo, for which a browser drops the whole list.
    pub may_be_invalid: bool,
}

/// None if a browser would drop the list.
pub fn parse_selectors(text: &str) -> Option<ParsedSelectors> {
    let mut input =
        ParserInput::new(Some(text).filter(|it| it.matches('(').count() <= MAX_BRACKETS)?);
    let reader = Reader::default();
    let list =
        SelectorList::parse(&reader, &mut cssparser::Parser::new(&mut input), ParseRelative::No);
    let Reader { is_beyond_tests, may_be_invalid } = reader;
    Some(ParsedSelectors {
        list: list.ok()?,
        is_beyond_tests: is_beyond_tests.get(),
        may_be_invalid: may_be_invalid.get(),
    })
}

#[derive(Clone, Debug)]
pub struct Css;

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Word(pub String);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PseudoClass {
    Checked,
    Disabled,
    Enabled,
    Required,
    Optional,
    Valid,
    Invalid,
    PlaceholderShown,
    Focus,
    FocusWithin,
    FocusVisible,
    Target,
    Defined,
    Link,
    UnderMouse,
    Never,
    NotModelled,
}

/// Any pseudo-element. A selector with one matches no element.
#[derive(Clone, PartialEq, Eq)]
pub struct PseudoElement;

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
    type PseudoElement = PseudoElement;
}

#[derive(Default)]
struct Reader {
    is_beyond_tests: Cell<bool>,
    may_be_invalid: Cell<bool>,
}

type SyntaxResult<'i, T> = Result<T, ParseError<'i, SelectorParseErrorKind<'i>>>;

impl Reader {
    /// Notes a name that is not modelled. Another browser's prefix is surely invalid.
    fn note<'i>(
        &self,
        name: CowRcStr<'i>,
        is_valid: bool,
        at: SourceLocation,
    ) -> SyntaxResult<'i, ()> {
        if !is_valid && name.starts_with('-') {
            let error = SelectorParseErrorKind::UnsupportedPseudoClassOrElement(name);
            return Err(at.new_custom_error(error));
        }
        self.is_beyond_tests.set(true);
        self.may_be_invalid.set(self.may_be_invalid.get() || !is_valid);
        Ok(())
    }
}

fn has_word_in_any_case(words: &str, name: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

impl<'i> parser::Parser<'i> for Reader {
    type Impl = Css;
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
        at: SourceLocation,
        name: CowRcStr<'i>,
    ) -> SyntaxResult<'i, PseudoClass> {
        let known = PSEUDO_CLASSES.iter().find(|(words, _)| has_word_in_any_case(words, &name));
        let class = known.map_or(PseudoClass::NotModelled, |(_, class)| *class);
        if class == PseudoClass::NotModelled {
            self.note(name, known.is_some(), at)?;
        }
        Ok(class)
    }

    fn parse_non_ts_functional_pseudo_class<'t>(
        &self,
        name: CowRcStr<'i>,
        arguments: &mut cssparser::Parser<'i, 't>,
        _: bool,
    ) -> SyntaxResult<'i, PseudoClass> {
        while arguments.next().is_ok() {}
        let is_valid = has_word_in_any_case("dir lang -webkit-any", &name);
        self.note(name, is_valid, arguments.current_source_location())
            .map(|()| PseudoClass::NotModelled)
    }

    fn parse_pseudo_element(
        &self,
        at: SourceLocation,
        name: CowRcStr<'i>,
    ) -> SyntaxResult<'i, PseudoElement> {
        let is_valid = has_word_in_any_case(PSEUDO_ELEMENTS, &name) || name.starts_with("-webkit-");
        self.note(name, is_valid, at).map(|()| PseudoElement)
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

/// No selector is ever printed.
impl ToCss for PseudoClass {
    fn to_css<W: fmt::Write>(&self, _: &mut W) -> fmt::Result {
        Ok(())
    }
}

impl ToCss for PseudoElement {
    fn to_css<W: fmt::Write>(&self, _: &mut W) -> fmt::Result {
        Ok(())
    }
}

impl parser::PseudoElement for PseudoElement {
    type Impl = Css;

    fn accepts_state_pseudo_classes(&self) -> bool {
        true
    }
}

impl parser::NonTSPseudoClass for PseudoClass {
    type Impl = Css;

    fn is_active_or_hover(&self) -> bool {
        *self == Self::UnderMouse
    }

    fn is_user_action_state(&self) -> bool {
        matches!(self, Self::UnderMouse | Self::Focus | Self::FocusWithin | Self::FocusVisible)
    }
}
