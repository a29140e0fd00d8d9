//! Templates. A file in a known [`Dialect`] is parsed to a tree, and printed down each branch as a
//! [`Rendering`]. Tags that no dialect claims, such as amp-mustache's, are recognised by their look.

mod branches;
mod code;
mod condition;
mod delimited;
mod dialect;
mod dialects;
mod front_matter;
mod includes;
mod language;
mod mask;
mod openers;
pub mod placeholders;
mod rendering;
mod tags;
mod tree;

pub use dialect::Dialect;
pub use front_matter::has_front_matter;
pub use includes::has_includes;
pub use language::{Guess, LanguageHints};
pub use mask::Masked;
pub use openers::Openers;
pub use rendering::{Opening, Rendering};
pub use tags::template_tags;
pub use tree::Template;
