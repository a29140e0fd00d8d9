//! Infers what the state can hold from every `<amp-state>` and `AMP.setState`, and notes each use
//! that does not fit. It runs nothing: an expression stands for every value that it can have.

mod graph;
mod infer;

use crate::expr::Outline;
use crate::page::{Expression, ExpressionId, Page};
use crate::spec::documents::SCRIPT_COMPONENT;
use crate::text::{InExpression, Span};
use infer::Inference;

/// Ten times the bindings that AMP can run.
const MAX_EXPRESSIONS: usize = 20_000;

/// What is odd about one part of an expression, wherever it is evaluated.
#[derive(Clone, PartialEq)]
pub enum Oddity {
    /// With the keys that its owner does have, and whether the author tests for its absence.
    MissingKey {
        key: String,
        known: Vec<String>,
        is_tested: bool,
    },
    /// A number is added to digits that a control gave as text.
    TextPlusNumber,
    /// With the texts that the other side can be.
    NeverEqual {
        text: String,
        known: Vec<String>,
    },
    Unread {
        key: String,
    },
}

pub struct Note {
    pub expression: ExpressionId,
    pub span: Span<InExpression>,
    pub oddity: Oddity,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// Missing keys and odd additions.
    Faults,
    /// Also comparisons and unread keys, which take following every text and every read.
    All,
}

/// Empty if too little is known: a script or an unreadable action can set anything.
pub fn notes(page: &Page, detail: Detail) -> Vec<Note> {
    let is_unreadable = |found: &Expression| found.may_set_state() && found.size().is_none();
    if !(1..=MAX_EXPRESSIONS).contains(&page.expressions.len())
        || page.expressions.iter().any(is_unreadable)
        || page.amp_elements().any(|element| element.is(SCRIPT_COMPONENT))
        || (detail == Detail::Faults && !may_have_faults(page))
    {
        return Vec::new();
    }
    Inference::new(page, detail).run()
}

/// A key can be missing only where state's is read, and a sum odd only if an event's is.
fn may_have_faults(page: &Page) -> bool {
    let any = |has: fn(Outline) -> bool| page.expressions.iter().map(Expression::outline).any(has);
    any(|outline| outline.has_member)
        || (any(|outline| outline.has_event) && any(|outline| outline.has_sum))
}
