//! From byte offsets to lines and columns.

use std::cell::{Cell, RefCell};

/// A place in a file. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct TextPosition {
    /// The offset in bytes, from 0.
    #[serde(skip)]
    pub offset: usize,
    pub line: usize,
    pub column: usize,
}

/// Finds lines and columns. It remembers every so many bytes, not each line, since a minified page is one line.
pub struct LineIndex<'a> {
    bytes: &'a [u8],
    checkpoints: RefCell<Vec<TextPosition>>,
    /// The last answer. The next question is usually about a place soon after it.
    last: Cell<TextPosition>,
}

const START: TextPosition = TextPosition { offset: 0, line: 1, column: 1 };
const CHECKPOINT_BYTES: usize = 4096;

impl<'a> LineIndex<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, checkpoints: RefCell::default(), last: Cell::new(START) }
    }

    pub fn locate(&self, offset: usize) -> TextPosition {
        let is_near =
            |last: &TextPosition| (last.offset..last.offset + CHECKPOINT_BYTES).contains(&offset);
        let from = Some(self.last.get()).filter(is_near).unwrap_or_else(|| self.checkpoint(offset));
        self.last.set(self.walk(from, offset));
        self.last.get()
    }

    /// The last checkpoint at or before `offset`.
    fn checkpoint(&self, offset: usize) -> TextPosition {
        let mut checkpoints = self.checkpoints.borrow_mut();
        if checkpoints.is_empty() {
            checkpoints.push(START);
        }
        let wanted = offset / CHECKPOINT_BYTES;
        for index in checkpoints.len() - 1..wanted {
            let next = self.walk(checkpoints[index], (index + 1) * CHECKPOINT_BYTES);
            checkpoints.push(next);
        }
        checkpoints[wanted]
    }

    /// The place of offset `to`, given an earlier one.
    fn walk(&self, mut place: TextPosition, to: usize) -> TextPosition {
        let from = std::mem::replace(&mut place.offset, to);
        let mut passed = &self.bytes[from..to];
        if let Some(last_break) = memchr::memrchr2(b'\n', b'\r', passed) {
            let lone_returns = memchr::memchr_iter(b'\r', passed)
                .filter(|at| self.bytes.get(from + at + 1) != Some(&b'\n'));
            place.line += memchr::memchr_iter(b'\n', passed).count() + lone_returns.count();
            place.column = 1;
            passed = &passed[last_break + 1..];
        }
        let is_character_start = |byte: &&u8| **byte & 0xC0 != 0x80;
        place.column += passed.iter().filter(is_character_start).count();
        place
    }
}

/// A document's text, and the way from an offset in it to a place in the file as it was saved.
pub struct Source<'a> {
    pub text: &'a str,
    locate: Box<dyn Fn(usize) -> TextPosition + 'a>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        let lines = LineIndex::new(text.as_bytes());
        Self::embedded(text, move |offset| lines.locate(offset))
    }

    /// The source for a text that is only part of its file, or that was saved in another form.
    pub fn embedded(text: &'a str, locate: impl Fn(usize) -> TextPosition + 'a) -> Self {
        Self { text, locate: Box::new(locate) }
    }

    pub fn locate(&self, offset: usize) -> TextPosition {
        (self.locate)(offset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_ending_counts_once_and_columns_count_characters() {
        // Each of these characters falls on a checkpoint once.
        for padding in CHECKPOINT_BYTES - 16..=CHECKPOINT_BYTES {
            let text = " ".repeat(padding) + "\nb\r\nc\r⚡é!";
            let source = Source::new(&text);
            let found = ['!', 'b', 'c'].map(|c| source.locate(text.find(c).unwrap()));
            assert_eq!(found.map(|at| (at.line, at.column)), [(4, 3), (2, 1), (3, 1)]);
        }
    }
}
