//! Syntax errors that can only have meant one thing, and so can be fixed.

use super::lexer::{Token, is_name, token_at};
use super::syntax_error::{Expected, Fault};
use super::{SyntaxError, parse};
use crate::expr::Span;
use crate::text::{Edit, InExpression};

impl SyntaxError {
    /// The mistake, where it can only have meant one thing.
    pub(super) fn correction(&self, source: &str) -> Option<Correction> {
        let Fault::Unexpected(expected) = self.fault else { return None };
        let [found, previous] = [self.span, self.previous].map(|span| span.of(source));
        let (next, next_span) = token_at(source, self.span.end());
        let correction = |span, complaint, text: String| {
            Some(Correction { complaint, edit: Edit::new(span, text) })
        };
        match (previous, found, expected) {
            (")", "=>", _) => {
                let open = source[..self.previous.start()].rfind('(')?;
                let name = source[open + 1..self.previous.start()].trim();
                let complaint = "a single parameter takes no parentheses";
                is_name(name).then(|| {
                    correction(Span::new(open, self.span.end()), complaint, format!("{name} =>"))
                })?
            }
            (_, ".", Expected::Value)
                if next == Token::Number
                    && next_span.start() == self.span.end()
                    && !next_span.of(source).contains('.') =>
            {
                let span = Span::new(self.span.start(), next_span.end());
                correction(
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
                correction(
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
    source[..key.start()]
        .trim_end()
        .strip_suffix('{')
        .is_some_and(|before| before.trim_end().ends_with("=>"))
}

pub(super) struct Correction {
    pub complaint: &'static str,
    pub edit: Edit<InExpression>,
}

/// The edits that make `source` parse, if each of its errors has only one possible meaning.
pub fn fix_syntax(source: &str) -> Option<Vec<Edit<InExpression>>> {
    // Each correction parses the expression again.
    const MAX_CORRECTIONS: usize = 100;
    let mut fixed = source.to_owned();
    let mut edits = Vec::new();
    while let Err(error) = parse(&fixed) {
        let edit = error.correction(&fixed).filter(|_| edits.len() < MAX_CORRECTIONS)?.edit;
        // Errors come from left to right, so the distance to the end is as in `source`.
        let start = source.len().checked_sub(fixed.len() - edit.span.start())?;
        if edits.last().is_some_and(|last: &Edit<_>| start < last.span.end()) {
            return None;
        }
        fixed.replace_range(edit.span.range(), &edit.text);
        edits.push(Edit::new(Span::sized(start, edit.span.len()), edit.text));
    }
    Some(edits)
}
