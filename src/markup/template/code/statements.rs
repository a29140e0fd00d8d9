//! Follows what a program prints, and what it appends to its variables, through its branches.

use super::expressions::extent;
use super::lexer::{Kind, Token};
use super::{HostLanguage, Reader};
use crate::markup::template::condition::Condition;
use crate::markup::template::tree::{Arm, MAX_DEPTH, Node};
use crate::text::Span;
use indexmap::{IndexMap, IndexSet};

/// What some statements add to each variable, by its name, and to the output.
type Streams<'s> = IndexMap<&'s str, Vec<Node>>;
const OUTPUT: &str = "";
/// One statement is followed through this many streams at most, or the work would be quadratic.
const MAX_STREAMS: usize = 64;

/// Tokens that stand between statements, and do nothing.
const BOUNDARIES: &[&str] = &[";", "?>", "<?", "<?php", "<?PHP"];
/// Words that end a block in PHP's syntax without braces, or a case of a switch.
const BLOCK_ENDS: &[&str] = &[
    "else",
    "elseif",
    "endif",
    "endfor",
    "endforeach",
    "endwhile",
    "endswitch",
    "case",
    "default",
];

impl<'s> Reader<'s> {
    /// Reads a file or a function's body, whose variables are its own.
    pub(super) fn scope(&mut self, mut tokens: &[Token]) {
        let mut streams = Streams::new();
        while !tokens.is_empty() {
            self.statement(&mut tokens, &mut streams);
        }
        let has_text = |nodes: &Vec<Node>| {
            nodes.iter().any(|node| !matches!(node, Node::Value(_) | Node::Restart))
        };
        self.parts.extend(streams.into_values().filter(has_text));
    }

    /// Reads one statement, and takes at least one token off `tokens`.
    fn statement(&mut self, tokens: &mut &[Token], streams: &mut Streams<'s>) {
        let [first, rest @ ..] = *tokens else { return };
        self.depth += 1;
        match (self.text(first), rest) {
            _ if self.depth > MAX_DEPTH => self.unread.extend(extent(std::mem::take(tokens))),
            _ if matches!(first.kind, Kind::Inline) => {
                streams.entry(OUTPUT).or_default().push(Node::Text(first.span));
                *tokens = rest;
            }
            (word, _) if BOUNDARIES.contains(&word) => *tokens = rest,
            ("if", [Token { kind: Kind::Group(b'(', _), .. }, ..]) => {
                self.branches(tokens, streams)
            }
            (
                "for" | "foreach" | "while",
                [header @ Token { kind: Kind::Group(b'(', _), .. }, rest @ ..],
            ) => {
                *tokens = rest;
                self.aside(std::slice::from_ref(header));
                let outer = self.loop_jumps.replace(false);
                let added = self.body(tokens);
                let jumps = std::mem::replace(&mut self.loop_jumps, outer) == Some(true);
                for (name, mut body) in added {
                    body.extend(jumps.then_some(Node::Doubt));
                    let repeated = Node::repeat(header.span.of(self.source), body, Vec::new());
                    streams.entry(name).or_default().push(repeated);
                }
                self.skip_end_word(tokens);
            }
            ("switch", [Token { kind: Kind::Group(b'(', _), .. }, opener, rest @ ..]) => {
                *tokens = rest;
                let outer = self.loop_jumps.take();
                match &opener.kind {
                    Kind::Group(_, cases) => self.cases(&mut &cases[..], first.span, streams),
                    _ => self.cases(tokens, first.span, streams),
                }
                self.loop_jumps = outer;
                self.skip_end_word(tokens);
            }
            ("try", [Token { kind: Kind::Group(b'{', _), .. }, ..]) => {
                *tokens = rest;
                self.attempt(tokens, first.span, streams)
            }
            // What these blocks print is printed in their place.
            ("do" | "finally", [Token { kind: Kind::Group(b'{', _), .. }, ..]) => {
                *tokens = rest;
                for (name, nodes) in self.body(tokens) {
                    streams.entry(name).or_default().extend(nodes);
                }
            }
            _ => {
                let (statement, rest) = tokens.split_at(self.statement_length(tokens));
                *tokens = rest;
                self.simple_statement(statement, streams);
            }
        }
        self.depth -= 1;
    }

    fn statement_length(&self, tokens: &[Token]) -> usize {
        let is_end = |pair: &[Token]| {
            let ends_value = !matches!(pair[0].kind, Kind::Operator);
            let starts_anew = matches!(pair[0].kind, Kind::Group(b'{', _))
                || (self.host != HostLanguage::Php && pair[1].starts_line && ends_value);
            BOUNDARIES.contains(&self.text(&pair[1]))
                || (starts_anew && matches!(pair[1].kind, Kind::Word))
        };
        tokens.windows(2).position(is_end).map_or(tokens.len(), |at| at + 1)
    }

    fn simple_statement(&mut self, tokens: &[Token], streams: &mut Streams<'s>) {
        let is_php = self.host == HostLanguage::Php;
        let assignment =
            tokens.iter().position(|token| ["=", ".=", "+="].contains(&self.text(token)));
        let (name, nodes) = match (self.text(&tokens[0]), assignment) {
            ("echo" | "print" | "<?=", _) if is_php => {
                let items: Vec<_> = tokens[1..].split(|token| self.text(token) == ",").collect();
                (OUTPUT, items.into_iter().flat_map(|item| self.expression(item)).collect())
            }
            ("printf" | "vprintf", _) if is_php => (OUTPUT, self.expression(tokens)),
            ("break" | "continue", _) => return self.loop_jumps = self.loop_jumps.map(|_| true),
            ("return", _) => {
                self.aside(&tokens[1..]);
                return streams
                    .values_mut()
                    .rev()
                    .take(MAX_STREAMS)
                    .for_each(|nodes| nodes.push(Node::Doubt));
            }
            (word, Some(at @ 1..)) => {
                let (target, value) = (&tokens[..at], &tokens[at + 1..]);
                if let Kind::Group(b'[', key) = &target[at - 1].kind
                    && let [key] = &key[..]
                    && self.attribute(key, value).is_some()
                {
                    return;
                }
                self.aside(target);
                let is_declared = ["let", "var", "const"].contains(&word) && at > 1;
                let name = extent(if is_declared { &target[1..2] } else { target });
                let restart = (self.text(&tokens[at]) == "=").then_some(Node::Restart);
                let nodes = restart.into_iter().chain(self.expression(value));
                (name.map_or(OUTPUT, |name| name.of(self.source)), nodes.collect())
            }
            // What follows goes to a buffer, and may be changed before it is printed.
            ("ob_start", _) => (OUTPUT, vec![Node::Doubt]),
            _ => {
                self.aside(tokens);
                // Any call in PHP may print, as WordPress's `the_title()` does.
                (OUTPUT, Vec::from_iter(extent(tokens).filter(|_| is_php).map(Node::Value)))
            }
        };
        streams.entry(name).or_default().extend(nodes);
    }

    /// A block in braces, a block from `:` to one of PHP's end words, or one statement.
    fn body(&mut self, tokens: &mut &[Token]) -> Streams<'s> {
        let mut streams = Streams::new();
        match *tokens {
            [Token { kind: Kind::Group(b'{', block), .. }, rest @ ..] => {
                *tokens = rest;
                let mut block = &block[..];
                while !block.is_empty() {
                    self.statement(&mut block, &mut streams);
                }
            }
            [colon, rest @ ..] if self.text(colon) == ":" => {
                *tokens = rest;
                while tokens.first().is_some_and(|next| !BLOCK_ENDS.contains(&self.text(next))) {
                    self.statement(tokens, &mut streams);
                }
            }
            _ => {
                self.statement(tokens, &mut streams);
                self.skip(tokens, |word| word == ";");
            }
        }
        streams
    }

    fn skip(&self, tokens: &mut &[Token], is_wanted: impl Fn(&str) -> bool) -> bool {
        let found = tokens.first().is_some_and(|first| is_wanted(self.text(first)));
        *tokens = &tokens[usize::from(found)..];
        found
    }

    fn skip_end_word(&self, tokens: &mut &[Token]) {
        self.skip(tokens, |word| word.starts_with("end") && BLOCK_ENDS.contains(&word));
    }

    fn branches(&mut self, tokens: &mut &[Token], streams: &mut Streams<'s>) {
        let span = tokens[0].span;
        let mut arms = Vec::new();
        let mut has_end_word = false;
        loop {
            let is_else = !arms.is_empty() && self.skip(tokens, |word| word == "else");
            let opener = if arms.is_empty() || is_else { "if" } else { "elseif" };
            let condition = match *tokens {
                [word, condition, rest @ ..] if self.text(word) == opener => {
                    *tokens = rest;
                    Some(self.condition(std::slice::from_ref(condition)))
                }
                _ if is_else => None,
                _ => break,
            };
            let has_colon = tokens.first().is_some_and(|next| self.text(next) == ":");
            has_end_word |= has_colon;
            let is_last = condition.is_none();
            arms.push((condition, self.body(tokens)));
            // In `if (a): if (b) {…} else: …`, the `else` is the outer one's.
            let is_outer =
                !has_end_word && tokens.iter().skip(1).take(2).any(|next| self.text(next) == ":");
            if is_last || is_outer {
                break;
            }
        }
        if has_end_word {
            self.skip_end_word(tokens);
        }
        add_choices(span, arms, streams);
    }

    /// The block after `try`, and each `catch` as another arm.
    fn attempt(&mut self, tokens: &mut &[Token], span: Span, streams: &mut Streams<'s>) {
        let mut arms = vec![(None, self.body(tokens))];
        while self.skip(tokens, |word| word == "catch") {
            if let [Token { kind: Kind::Group(b'(', _), .. }, rest @ ..] = *tokens {
                *tokens = rest;
            }
            arms.push((None, self.body(tokens)));
        }
        // A handler that only logs the failure would seem to leave the output cut short.
        arms.retain(|(_, added)| {
            added.values().flatten().any(|node| !matches!(node, Node::Value(_) | Node::Doubt))
        });
        add_choices(span, arms, streams);
    }

    fn cases(&mut self, tokens: &mut &[Token], span: Span, streams: &mut Streams<'s>) {
        let mut arms = Vec::new();
        while tokens.first().is_some_and(|next| self.text(next) != "endswitch") {
            if self.skip(tokens, |word| word == "case" || word == "default") {
                while !tokens.is_empty() && self.text(&tokens[0]) != ":" {
                    *tokens = &tokens[1..];
                }
                arms.push((None, self.body(tokens)));
            } else {
                *tokens = &tokens[1..];
            }
        }
        // An empty case falls through to the next.
        arms.retain(|(_, streams)| !streams.is_empty());
        add_choices(span, arms, streams);
    }
}

/// Gives each stream that any arm adds to a choice of its own.
fn add_choices<'s>(
    span: Span,
    mut arms: Vec<(Option<Condition>, Streams<'s>)>,
    to: &mut Streams<'s>,
) {
    let names: IndexSet<&str> = arms.iter().flat_map(|(_, added)| added.keys()).copied().collect();
    if names.len().min(arms.len()) > MAX_STREAMS {
        for (name, nodes) in arms.into_iter().flat_map(|(_, added)| added) {
            to.entry(name).or_default().extend([Node::Restart].into_iter().chain(nodes));
        }
        return;
    }
    for name in names {
        let own = arms.iter_mut().map(|(condition, added)| {
            Arm::new(condition.clone(), added.swap_remove(name).unwrap_or_default())
        });
        to.entry(name).or_default().push(Node::choice(span, own.collect()));
    }
}
