//! The white space that a template does not print. It matters inside a JSON string, where a line
//! break or a tab is an error.

use super::stripped::BLANKS;
use super::{Parser, Tag};
use crate::markup::template::dialect::Trim;
use crate::markup::template::tree::Node;
use crate::text::Span;

impl Parser<'_> {
    /// The tag with the white space that it takes along.
    pub(super) fn with_trimmed_space(&self, tag: Tag, is_statement: bool) -> Span {
        let (spacing, body) = (self.dialect.spacing, tag.body.of(self.source));
        let before = spacing.before.iter().find(|(mark, _)| body.starts_with(*mark));
        let after = spacing.after.iter().find(|(mark, _)| body.ends_with(*mark));
        let unmarked = match spacing.statements {
            _ if tag.delimiter.1 == "?>" => Trim::LineBreak,
            Trim::OwnLine if !self.is_alone_on_line(tag.span) => Trim::Nothing,
            trim if is_statement => trim,
            _ => Trim::Nothing,
        };
        let [before, after] = [before, after].map(|found| found.map_or(unmarked, |it| it.1));
        Span::new(self.start_with(before, tag.span.start()), self.end_with(after, tag.span.end()))
    }

    fn is_alone_on_line(&self, tag: Span) -> bool {
        let before = self.source[..tag.start()].trim_end_matches(BLANKS);
        let after = self.source[tag.end()..].trim_start_matches(BLANKS);
        (before.is_empty() || before.ends_with('\n')) && after.starts_with(['\r', '\n'])
    }

    fn start_with(&self, trim: Trim, start: usize) -> usize {
        let before = &self.source[self.text_start..start];
        let kept = match trim {
            Trim::Nothing | Trim::LineBreak => before,
            Trim::Blanks | Trim::BlanksAndLineBreak | Trim::OwnLine => {
                before.trim_end_matches(BLANKS)
            }
            Trim::Indent => {
                let kept = before.trim_end_matches(BLANKS);
                if kept.is_empty() || kept.ends_with('\n') { kept } else { before }
            }
            Trim::All => before.trim_end(),
        };
        self.text_start + kept.len()
    }

    pub(super) fn end_with(&self, trim: Trim, end: usize) -> usize {
        let after = &self.source[end..];
        let kept = match trim {
            Trim::Nothing | Trim::Indent => after,
            Trim::Blanks => after.trim_start_matches(BLANKS),
            Trim::LineBreak => without_line_break(after),
            Trim::BlanksAndLineBreak | Trim::OwnLine => {
                without_line_break(after.trim_start_matches(BLANKS))
            }
            Trim::All => after.trim_start(),
        };
        self.source.len() - kept.len()
    }

    /// A tag's code, without the marks and the white space around it.
    pub(super) fn without_marks(&self, body: Span) -> Span {
        let is_in = |marks: &[(char, Trim)], c: char| marks.iter().any(|(mark, _)| *mark == c);
        let (spacing, text) = (self.dialect.spacing, body.of(self.source));
        let text = text.strip_prefix(|c| is_in(spacing.before, c)).unwrap_or(text).trim_start();
        let code = text.strip_suffix(|c| is_in(spacing.after, c)).unwrap_or(text).trim_end();
        Span::sized(body.end() - text.len(), code.len())
    }

    /// Adds a stretch of text, less what is stripped from it.
    pub(super) fn push_text(&mut self, text: Span) {
        let first = self.stripped.partition_point(|gap| gap.end() <= text.start());
        let gaps = self.stripped[first..].iter().take_while(|gap| gap.start() < text.end());
        let mut start = text.start();
        for gap in gaps.chain([&Span::sized(text.end(), 0)]) {
            if start < gap.start() {
                self.blocks.push(Node::Text(Span::new(start, gap.start())));
            }
            start = start.max(gap.end());
        }
    }
}

fn without_line_break(text: &str) -> &str {
    text.strip_prefix("\r\n").or(text.strip_prefix('\n')).unwrap_or(text)
}
