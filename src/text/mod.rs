//! Places in a text, changes to it, and the wording of messages. It knows nothing of AMP or HTML.

mod edit;
mod excerpt;
mod lines;
mod offset_map;
pub mod runs;
pub mod search;
pub mod simd;
mod span;
pub mod url;
pub mod wording;

pub use edit::{Edit, Revision, apply_edits};
pub use excerpt::Excerpt;
pub use lines::{LineIndex, Source, TextPosition};
pub use offset_map::OffsetMap;
pub use span::{InDocument, InExpression, InValue, MAX_TEXT_BYTES, Span};
