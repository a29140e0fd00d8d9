//! Finds the markup that a PHP, JavaScript or TypeScript program prints or builds in its strings.

mod expressions;
mod jsx;
mod lexer;
mod statements;
mod strings;

use super::tree::{Node, Template};
use crate::text::Span;

/// A larger program is generated or bundled, and its tokens would take too much memory.
const MOST_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Host {
    Php,
    /// JavaScript or TypeScript, with elements.
    Jsx,
    TypeScript,
}

struct Reader<'s> {
    source: &'s str,
    host: Host,
    parts: Vec<Vec<Node>>,
    /// How many statements and expressions are being read, one within another.
    depth: usize,
    unread: Vec<Span>,
}

pub fn parse(template: &mut Template, host: Host) {
    let source = template.source;
    let Some(tokens) =
        (source.len() <= MOST_BYTES).then(|| lexer::tokenize(source, host)).flatten()
    else {
        return template.unread.push(Span::new(0, source.len()));
    };
    let mut reader = Reader { source, host, parts: Vec::new(), depth: 0, unread: Vec::new() };
    reader.scope(&tokens);
    (template.parts, template.unread) = (reader.parts, reader.unread);
}
