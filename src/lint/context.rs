//! What a rule can read.

use crate::markup::html::{Document, ElementId};
use crate::page::Page;
use crate::text::Span;

pub struct Context<'a> {
    pub page: &'a Page<'a>,
    pub max_operands: usize,
}

/// One rule's name in `<!-- ampgen-allow RULE… -- reason -->`.
pub struct Suppression {
    pub name: Span,
    /// The element that follows the comment.
    pub element: ElementId,
}

pub fn suppressions(document: &Document) -> Vec<Suppression> {
    let mut found = Vec::new();
    for comment in &document.comments {
        let Some(rest) = comment.text.of(document.source).trim_start().strip_prefix("ampgen-allow")
        else {
            continue;
        };
        let mut at = comment.text.end() - rest.len();
        let names = rest.split_once("--").map_or(rest, |(names, _reason)| names);
        for name in names.split(|c: char| c.is_ascii_whitespace() || c == ',' || c == ':') {
            if !name.is_empty() {
                found.push(Suppression {
                    name: Span::sized(at, name.len()),
                    element: comment.next_element,
                });
            }
            at += name.len() + 1;
        }
    }
    found
}
