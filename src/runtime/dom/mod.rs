//! The element tree as a browser holds it while a page runs.

mod fields;
mod matching;
mod origin;
mod parse;
mod pattern;
mod selector;
mod selector_syntax;
mod serialize;
mod state;
mod tree;
mod validity;

#[cfg(test)]
mod tests;

pub use fields::parse_number;
pub use matching::{COMPONENT_CLASS, ComplexSelector, Matcher, Truth, may_be_implied};
pub use parse::RenderingParser;
pub use pattern::fits_pattern;
pub use selector::Selector;
pub use selector_syntax::parse_selectors;
pub use state::{AutocompleteState, Phase};
pub use tree::{DOCUMENT, Gap, LiveDom, LiveNode, NodeId, Text};
pub use validity::{FLAGS, Invalidity, RadioGroups};
