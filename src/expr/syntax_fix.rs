//! Syntax errors that can only have meant one thing, and so can be mended.

use super::lexer::{Token, is_name, token_at};
use super::syntax_error::{Expected, Fault};
use super::{SyntaxError, parse};
use crate::text::Span;

impl SyntaxError {
    /// The mistake, where it can only have meant one thing.
    pub(super) fn slip(&self, source: &str) -> Option<Slip> {
        let Fault::Unexpected(expected) = self.fault else { return None };
        let (found, previous) = (self.span.of(source), self.previous.of(source));
        let (next, next_span) = token_at(source, self.span.end);
        let slip = |span, complaint, replacement| Some(Slip { span, complaint, replacement });
        match (previous, found, expected) {
            (")", "=>", _) => {
                let open = source[..self.previous.start].rfind('(')?;
                let name = source[open + 1..self.previous.start].trim();
                let complaint = "a single parameter takes no parentheses";
                is_name(name).then(|| {
                    slip(Span::new(open, self.span.end), complaint, format!("{name} =>"))
                })?
            }
            (_, ".", Expected::Value)
                if next == Token::Number
                    && next_span.start == self.span.end
                    && !next_span.of(source).contains('.') =>
            {
                let span = Span::new(self.span.start, next_span.end);
                slip(
                    span,
                    "a number needs a digit before its point",
                    format!("0{}", span.of(source)),
                )
            }
            (_, "," | "}", Expected::KeyColon)
                if is_name(previous)
                    && !source.contains("{{")
                    && !is_arrow_body(source, self.previous) =>
            {
                slip(
                    self.previous,
                    "amp-bind has no shorthand keys",
                    format!("{previous}: {previous}"),
                )
            }
            _ => None,
        }
    }
}

/// `x => {x}` may be a block that forgot its `return`, so it is not surely `{x: x}`.
fn is_arrow_body(source: &str, key: Span) -> bool {
    source[..key.start]
        .trim_end()
        .strip_suffix('{')
        .is_some_and(|before| before.trim_end().ends_with("=>"))
}

pub(super) struct Slip {
    pub span: Span,
    pub complaint: &'static str,
    pub replacement: String,
}

/// The edits that mend the certain slips in `source`, or none unless it then parses.
pub fn mend_slips(source: &str) -> Vec<(Span, String)> {
    const MOST_SLIPS: usize = 100;
    let (mut mended, mut edits) = (source.to_owned(), Vec::new());
    while let Err(error) = parse(&mended) {
        let Some(slip) = error.slip(&mended).filter(|_| edits.len() < MOST_SLIPS) else {
            return Vec::new();
        };
        // Slips come from left to right, so the distance to the end is as in `source`.
        let original = |offset: usize| source.len() - (mended.len() - offset);
        edits.push((
            Span::new(original(slip.span.start), original(slip.span.end)),
            slip.replacement.clone(),
        ));
        mended.replace_range(slip.span.range(), &slip.replacement);
    }
    edits
}
