//! What the inference of state finds.

use crate::page::ExpressionId;
use crate::text::{InExpression, Span};

/// What is wrong with one part of an expression, wherever it is evaluated.
#[derive(Clone, PartialEq)]
pub enum ShapeFault {
    /// It reads a key that is never set.
    /// With the keys that its owner has, and whether the author tests for its absence.
    MissingKey {
        key: String,
        known: Vec<String>,
        is_tested: bool,
    },
    /// A number is added to digits that a control gave as text.
    TextPlusNumber,
    /// A value is compared with a text that it can never equal. With the texts that it can be.
    NeverEqual {
        text: String,
        known: Vec<String>,
    },
    /// The `[src]` of a list gives rows and no address, unless it gives something that is not known.
    NoAddress {
        is_certain: bool,
    },
    Unread {
        key: String,
    },
}

pub struct Note {
    pub expression: ExpressionId,
    pub span: Span<InExpression>,
    pub fault: ShapeFault,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// Missing keys and odd additions.
    Faults,
    /// Also comparisons and unread keys, which take following every text and every read.
    All,
}
