//! An open document's text. The protocol counts lines, and UTF-16 units within a line.

use crate::text::Span;
use lsp_types::{Position, Range};

pub struct Document {
    pub text: String,
    line_starts: Vec<usize>,
    /// After each character outside ASCII: the offset in bytes, and the same in UTF-16 units.
    anchors: Vec<(usize, usize)>,
}

impl Document {
    pub fn new(text: String) -> Self {
        let bytes = text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
            .filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        let line_starts = [0].into_iter().chain(ends.map(|at| at + 1)).collect();
        let mut anchors = vec![(0, 0)];
        for (at, c) in text.char_indices().filter(|(_, c)| !c.is_ascii()) {
            let (bytes, units) = anchors[anchors.len() - 1];
            anchors.push((at + c.len_utf8(), units + at - bytes + c.len_utf16()));
        }
        Self { text, line_starts, anchors }
    }

    pub fn replace(&mut self, range: Range, text: &str) {
        let span = self.span(range);
        self.text.replace_range(span.range(), text);
        *self = Self::new(std::mem::take(&mut self.text));
    }

    fn units_before(&self, offset: usize) -> usize {
        let (bytes, units) = self.anchors[self.anchors.partition_point(|it| it.0 <= offset) - 1];
        units + offset - bytes
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let character = self.units_before(offset) - self.units_before(self.line_starts[line]);
        Position { line: line as u32, character: character as u32 }
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub fn offset(&self, Position { line, character }: Position) -> usize {
        let start_of = |line: usize| self.line_starts.get(line).copied().unwrap_or(self.text.len());
        let start = start_of(line as usize);
        let own = self.text[start..start_of((line as usize).saturating_add(1))]
            .trim_end_matches(['\r', '\n']);
        let wanted = self.units_before(start) + own.len().min(character as usize);
        let (bytes, units) = self.anchors[self.anchors.partition_point(|it| it.1 <= wanted) - 1];
        self.text.floor_char_boundary((bytes + wanted - units).min(start + own.len()))
    }

    pub fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start()), end: self.position(span.end()) }
    }

    pub fn span(&self, range: Range) -> Span {
        let start = self.offset(range.start);
        Span::new(start, self.offset(range.end).max(start))
    }
}

#[cfg(test)]
#[test]
fn positions_count_utf16_units_and_every_line_ending() {
    let document = Document::new("é😀a\r\nb\r⚡c\n".into());
    for (c, line, character) in [('😀', 0, 1), ('a', 0, 3), ('b', 1, 0), ('c', 2, 1)] {
        let (offset, position) = (document.text.find(c).unwrap(), Position { line, character });
        assert_eq!((document.position(offset), document.offset(position)), (position, offset));
    }
    let offsets = [(0, 2), (0, 99), (9, 0), (u32::MAX, u32::MAX)];
    assert_eq!(
        offsets.map(|(line, character)| document.offset(Position { line, character })),
        [2, 7, 16, 16]
    );
}
