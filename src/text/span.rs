//! Byte ranges, typed by the text that they point into.

use std::marker::PhantomData;
use std::ops::Range;

/// The longest text that spans can cover. Offsets take 32 bits, because a large page has millions of spans.
pub const MAX_TEXT_BYTES: usize = u32::MAX as usize;

/// Offsets count from the start of a decoded file, or of an email's AMP part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InDocument;

/// Offsets count from the start of an attribute's value, after character references are decoded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InValue;

/// Offsets count from the start of an expression.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InExpression;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span<Origin = InDocument> {
    start: u32,
    end: u32,
    origin: PhantomData<Origin>,
}

impl<Origin: Copy> Span<Origin> {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32, origin: PhantomData }
    }

    pub fn sized(start: usize, length: usize) -> Self {
        Self::new(start, start + length)
    }

    pub fn whole(text: &str) -> Self {
        Self::new(0, text.len())
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn len(self) -> usize {
        self.end() - self.start()
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.range()]
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    /// The same bytes in an outer text, in which this span's text begins at `offset`.
    pub fn shifted<Outer: Copy>(self, offset: usize) -> Span<Outer> {
        Span::sized(self.start() + offset, self.len())
    }

    /// This span, widened to whole characters of `text`.
    pub fn snapped(self, text: &str) -> Self {
        Self::new(text.floor_char_boundary(self.start()), text.ceil_char_boundary(self.end()))
    }

    /// Whether an offset is in it or at its end, as a cursor just after a word is.
    pub fn touches(self, offset: usize) -> bool {
        (self.start()..=self.end()).contains(&offset)
    }

    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

impl<Origin: Copy> From<Range<usize>> for Span<Origin> {
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}
