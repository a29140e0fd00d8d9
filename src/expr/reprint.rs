//! Prints a rewritten tree with as much as possible of its author's text, line breaks included.
//!
//! A rewrite keeps the span of each node that it does not replace, and a new node has an empty one.

use super::lexer::{Token, is_space, token_at};
use super::print::Printer;
use super::{Expr, Kind, Layout, Span};
use rustc_hash::FxHashMap;

#[derive(Debug)]
pub enum Piece {
    /// Text of the original.
    Kept(Span),
    New(String),
}

/// The source of `rewritten`, which was made from `original`, the tree of `source`.
pub fn reprint(rewritten: &Expr, original: &Expr, source: &str) -> Vec<Piece> {
    let mut printer = Reprinter {
        source,
        layout: if original.span.of(source).contains(is_space) {
            Layout::Spaced
        } else {
            Layout::Compact
        },
        originals: original.nodes().map(|node| (node.span, node)).collect(),
        pieces: Vec::new(),
    };
    printer.in_place_of(original, rewritten, 0);
    printer.pieces
}

struct Reprinter<'a> {
    source: &'a str,
    layout: Layout,
    originals: FxHashMap<Span, &'a Expr>,
    pieces: Vec<Piece>,
}

impl Printer for Reprinter<'_> {
    fn layout(&self) -> Layout {
        self.layout
    }

    fn push(&mut self, text: &str) {
        match self.pieces.last_mut() {
            Some(Piece::New(last)) => last.push_str(text),
            _ => self.pieces.push(Piece::New(text.into())),
        }
    }

    fn bare(&mut self, expr: &Expr) {
        match self.original_of(expr) {
            Some(original) => self.reuse(original, expr, self.without_parentheses(original)),
            None => self.node(expr),
        }
    }
}

impl<'a> Reprinter<'a> {
    /// The node that was written at the span of `expr`, if it has the same tokens of its own.
    fn original_of(&self, expr: &Expr) -> Option<&'a Expr> {
        let original = *self.originals.get(&expr.span)?;
        let is_same = match (&original.kind, &expr.kind) {
            (Kind::Unary(a, _), Kind::Unary(b, _)) => a == b,
            (Kind::Binary(a, _), Kind::Binary(b, _)) => a == b,
            (Kind::Member(_, a), Kind::Member(_, b)) => a == b,
            (Kind::Call(a), Kind::Call(b)) => a.name == b.name,
            (Kind::Conditional(_), Kind::Conditional(_))
            | (Kind::Index(_), Kind::Index(_))
            | (Kind::Array(_), Kind::Array(_))
            | (Kind::Object(_), Kind::Object(_))
            | (Kind::Arrow(..), Kind::Arrow(..)) => true,
            (a, b) => a == b,
        };
        is_same.then_some(original)
    }

    /// Prints `new` where `old` stood. It keeps the parentheses only if it is the same node.
    fn in_place_of(&mut self, old: &Expr, new: &Expr, loosest: u8) {
        if new.span == old.span && self.original_of(new).is_some() {
            self.reuse(old, new, old.span);
        } else {
            self.part(new, loosest);
        }
    }

    /// Prints `text`, which is that of `original`, with the children of `expr` in place of its own.
    fn reuse(&mut self, original: &Expr, expr: &Expr, text: Span) {
        let mut copied = text.start();
        for (position, (old, new)) in original.children().zip(expr.children()).enumerate() {
            self.pieces.push(Piece::Kept(Span::new(copied, old.span.start())));
            self.in_place_of(old, new, expr.loosest_child(position));
            copied = old.span.end();
        }
        self.pieces.push(Piece::Kept(Span::new(copied, text.end())));
    }

    /// A node's span, less the parentheses around it.
    fn without_parentheses(&self, original: &Expr) -> Span {
        let first_child = original.children().next().map_or(usize::MAX, |child| child.span.start());
        let mut span = original.span;
        while !matches!(original.kind, Kind::Arrow(..))
            && span.start() < first_child
            && let (Token::Mark(b'('), open) = token_at(self.source, span.start())
        {
            let inside = self.source[..span.end() - 1].trim_end_matches(is_space);
            span = Span::new(token_at(self.source, open.end()).1.start(), inside.len());
        }
        span
    }
}
