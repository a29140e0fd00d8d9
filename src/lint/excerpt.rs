//! The piece of source that is shown with a diagnostic, cut to a size that can be read.

use crate::source::Span;

const MARGIN: usize = 60;
const LONGEST_MARK: usize = 100;

#[derive(Clone, Debug)]
pub struct Excerpt {
    /// Part of the line that the diagnostic starts on.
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
