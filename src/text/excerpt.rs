//! The source that is shown with a message, cut to a size that can be read.

use super::Span;
use std::ops::Range;

const MARGIN: usize = 36;
const LONGEST_MARK: usize = 48;

/// Part of the line that a span starts on.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub text: String,
    shown: Span,
    /// The length of the `…` that stands for a cut at the start.
    lead: usize,
}

impl Excerpt {
    pub fn around(source: &str, span: Span) -> Self {
        let start = span.start();
        let from = source.floor_char_boundary(start.saturating_sub(MARGIN));
        let to = source.ceil_char_boundary(span.end().min(start + LONGEST_MARK) + MARGIN);
        let line_start = source[from..start].rfind(['\n', '\r']).map(|at| from + at + 1);
        let line_end = source[start..to].find(['\n', '\r']).map(|at| start + at);
        let before = if line_start.is_none() && from > 0 { "…" } else { "" };
        let after = if line_end.is_none() && to < source.len() { "…" } else { "" };
        let shown = Span::new(line_start.unwrap_or(from), line_end.unwrap_or(to));
        Self { text: format!("{before}{}{after}", shown.of(source)), shown, lead: before.len() }
    }

    /// The part of `text` that shows `span`, if the span starts within the excerpt.
    pub fn range_of(&self, span: Span) -> Option<Range<usize>> {
        let in_text = |offset: usize| offset.min(self.shown.end()) - self.shown.start() + self.lead;
        let is_shown = self.shown.contains(Span::sized(span.start(), 0));
        is_shown.then(|| in_text(span.start())..in_text(span.end()))
    }
}
