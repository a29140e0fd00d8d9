//! The kinds of token in an `on` attribute.

pub type Span = crate::text::Span<crate::text::InValue>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Word,
    /// A quoted string or a number, which a `.` cannot follow in an argument.
    Literal,
    Object,
    Mark(u8),
    Unclosed,
    End,
}
