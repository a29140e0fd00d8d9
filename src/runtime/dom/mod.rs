//! The element tree as a browser holds it while a page runs.

mod fields;
mod origin;
mod parse;
mod parsed;
mod selector;
mod serialize;
mod state;
mod tree;
mod validity;

#[cfg(test)]
mod tests;

pub use fields::parse_number;
pub use parse::RenderingParser;
pub use selector::Selector;
pub use state::Phase;
pub use tree::{DOCUMENT, Gap, LiveDom, LiveNode, NodeId, Text};
pub use validity::{FLAGS, Invalidity};
