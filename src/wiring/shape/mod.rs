//! Infers what the state can hold from every `<amp-state>` and `AMP.setState`, and notes each use
//! that does not fit. It runs nothing: an expression stands for every value that it can have.

mod graph;
mod infer;
mod note;

pub use infer::{Lookup, NameInCode, Role};
pub use note::{Detail, Note, ShapeFault};

use crate::page::{Expression, Page};
use crate::spec::documents::SCRIPT_COMPONENT;
use infer::Inference;

/// The most expressions for which a page's shape is worked out: ten times the bindings that AMP can run.
const MAX_EXPRESSIONS: usize = 20_000;

/// The notes on a page's state.
/// Empty if a script or an unreadable action can set anything, and none if it is too large.
pub fn notes(page: &Page, detail: Detail) -> Option<Vec<Note>> {
    let is_unreadable = |found: &Expression| found.may_set_state() && found.size().is_none();
    if page.expressions.is_empty()
        || page.expressions.iter().any(is_unreadable)
        || page.document.first(SCRIPT_COMPONENT).is_some()
    {
        Some(Vec::new())
    } else {
        (page.expressions.len() <= MAX_EXPRESSIONS).then(|| Inference::new(page, detail).run())?
    }
}
