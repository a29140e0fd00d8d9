//! Byte ranges in a text, and the lines and columns they stand at.

pub mod wording;

use std::ops::Range;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.range()]
    }

    pub fn shifted(self, by: usize) -> Self {
        Self::new(self.start + by, self.end + by)
    }

    /// Widened to whole characters of `text`.
    pub fn snapped(self, text: &str) -> Self {
        Self::new(text.floor_char_boundary(self.start), text.ceil_char_boundary(self.end))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}

/// A line and a column in characters, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// Finds positions by walking on from the last one, so rising offsets cost one pass in all.
#[derive(Clone)]
pub struct Locator<'a> {
    bytes: &'a [u8],
    offset: usize,
    position: Position,
}

impl<'a> Locator<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, offset: 0, position: Position { line: 1, column: 1 } }
    }

    pub fn locate(&mut self, offset: usize) -> Position {
        if offset < self.offset {
            *self = Self::new(self.bytes);
        }
        let passed = &self.bytes[self.offset..offset];
        let mut line = passed;
        if let Some(last_break) = memchr::memrchr2(b'\n', b'\r', passed) {
            let lone_returns = memchr::memchr_iter(b'\r', passed)
                .filter(|at| self.bytes.get(self.offset + at + 1) != Some(&b'\n'));
            self.position.line += memchr::memchr_iter(b'\n', passed).count() + lone_returns.count();
            self.position.column = 1;
            line = &passed[last_break + 1..];
        }
        self.position.column += line.iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
        self.offset = offset;
        self.position
    }
}

const MARGIN: usize = 36;
const LONGEST_MARK: usize = 48;

/// The source that is shown with a message, cut to a size that can be read.
#[derive(Clone, Debug)]
pub struct Excerpt {
    /// Part of the line that the marked span starts on.
    pub text: String,
    pub marked: Span,
}

impl Excerpt {
    pub fn around(source: &str, span: Span) -> Self {
        let from = source.floor_char_boundary(span.start.saturating_sub(MARGIN));
        let to = source.ceil_char_boundary(span.end.min(span.start + LONGEST_MARK) + MARGIN);
        let line_start = source[from..span.start].rfind(['\n', '\r']).map(|at| from + at + 1);
        let line_end = source[span.start..to].find(['\n', '\r']).map(|at| span.start + at);
        let before = if line_start.is_none() && from > 0 { "…" } else { "" };
        let after = if line_end.is_none() && to < source.len() { "…" } else { "" };
        let (from, to) = (line_start.unwrap_or(from), line_end.unwrap_or(to));
        let marked = Span::new(span.start - from, span.end.min(to) - from).shifted(before.len());
        Self { text: format!("{before}{}{after}", &source[from..to]), marked }
    }
}

/// Replaces spans of `original`, which must be in order and apart.
pub fn splice<T: AsRef<[u8]>>(original: &[u8], edits: &[(Span, T)]) -> Vec<u8> {
    let mut result = Vec::with_capacity(original.len());
    let mut copied = 0;
    for (span, replacement) in edits {
        result.extend_from_slice(&original[copied..span.start]);
        result.extend_from_slice(replacement.as_ref());
        copied = span.end;
    }
    result.extend_from_slice(&original[copied..]);
    result
}

/// [`splice`] for text.
pub fn splice_text(original: &str, edits: &[(Span, String)]) -> String {
    String::from_utf8(splice(original.as_bytes(), edits)).expect("spans lie between characters")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_ending_counts_once_and_columns_count_characters() {
        let text = "a\nb\r\nc\r⚡é!";
        let mut locator = Locator::new(text.as_bytes());
        let found = ['b', 'c', '!', 'a'].map(|c| locator.locate(text.find(c).unwrap()));
        assert_eq!(found.map(|p| (p.line, p.column)), [(2, 1), (3, 1), (4, 3), (1, 1)]);
    }
}
