//! Finds the blocks in tags that hold a program's statements, as `<% … %>` does.

use super::{Parser, split_word, string_end};
use crate::markup::template::dialect::{Body, Role};
use crate::markup::template::tree::Node;
use crate::text::Span;

const LOOP_METHODS: &[&str] = &[".each", ".forEach", ".map", ".times", ".upto", ".find_each"];
const PRINTING_WORDS: &[&str] = &["echo", "print", "Write", "Output", "include", "concat"];

impl Parser<'_> {
    pub(super) fn script(&mut self, tag: Span, code: Span, kind: Body) {
        let body = code.of(self.source);
        self.take(tag);
        let is_output = body.starts_with(['=', ':', '#', '$'])
            || (body.starts_with('-') && kind == Body::Script);
        if is_output || PRINTING_WORDS.iter().any(|word| body.contains(word)) {
            self.blocks.push(Node::Value(tag));
            self.printing_code.push(code);
        }
        let body = body.trim_start_matches("php").trim_matches(['=', '-', '_', '#']);
        let mut statements = self.statements(body, kind).into_iter().peekable();
        while let Some(statement) = statements.next() {
            let goes_on = statements.peek().is_some_and(|next| next.starts_with("else"));
            if statement == "}" && goes_on {
                continue;
            }
            let (word, argument) = split_word(statement);
            if let Some(role) = self.statement_role(statement, word, kind) {
                let argument = if self.knows(word) { argument } else { statement };
                let argument = argument.trim_end_matches(['{', ':']);
                self.blocks.apply(role, argument, tag, self.source);
            }
        }
    }

    fn statement_role(&self, statement: &str, word: &str, kind: Body) -> Option<Role> {
        let last_word = statement.split_whitespace().next_back().unwrap_or_default();
        let has_do = last_word == "do" || (statement.contains(" do |") && statement.ends_with('|'));
        // Visual Basic's words have capitals, and its blocks no braces.
        let needs_brace = kind == Body::Script && !word.starts_with(char::is_uppercase);
        let is_header = statement.ends_with('{') || (kind == Body::Lines && has_do);
        match self.exact_role(word) {
            _ if statement == "}" => Some(Role::End),
            Some(Role::End) if needs_brace && word.len() <= "next".len() => None,
            role @ Some(Role::End | Role::Else | Role::ElseIf | Role::Case | Role::Jump) => role,
            Some(_) if kind == Body::Lines && last_word == "end" => None,
            Some(role) if is_header || !needs_brace || statement.ends_with(':') => Some(role),
            _ if !is_header => None,
            _ if LOOP_METHODS.iter().any(|name| statement.contains(name)) => Some(Role::Loop),
            _ => Some(Role::Block),
        }
    }

    /// Without comments. A `{` ends the statement that it belongs to, and a `}` is one of its own.
    fn statements<'b>(&self, body: &'b str, kind: Body) -> Vec<&'b str> {
        let bytes = body.as_bytes();
        let mut statements = Vec::new();
        let (mut start, mut at, mut parentheses) = (0, 0, 0usize);
        while at < bytes.len() {
            let until =
                |end: &str| body[at..].find(end).map_or(body.len(), |to| at + to + end.len());
            // Where this statement ends, and where the next begins.
            let cut = match &bytes[at..] {
                [quote @ (b'\'' | b'"' | b'`'), ..] => {
                    at = string_end(bytes, at, *quote);
                    None
                }
                [b'/', b'*', ..] => Some((at, until("*/"))),
                [b'/', b'/', ..] if kind == Body::Script => Some((at, until("\n"))),
                [b'#', ..] if kind == Body::Lines => Some((at, until("\n"))),
                [b'{', ..] => Some((at + 1, at + 1)),
                [b'}', ..] => Some((at, at + 1)),
                [b';', ..] if parentheses == 0 => Some((at, at + 1)),
                [b'\n', ..] if parentheses == 0 && kind != Body::Reserved => {
                    let next = body[at..].trim_start();
                    let end = body.len() - next.len();
                    if next.starts_with('{') {
                        at = end - 1;
                        None
                    } else {
                        Some((at, end))
                    }
                }
                [bracket @ (b'(' | b')'), ..] => {
                    parentheses =
                        parentheses.saturating_add_signed(if *bracket == b'(' { 1 } else { -1 });
                    None
                }
                [space, ..] if kind == Body::Reserved && space.is_ascii_whitespace() => {
                    let word = split_word(&body[at + 1..]).0;
                    (self.knows(word) || word.eq_ignore_ascii_case("then")).then_some((at, at + 1))
                }
                _ => None,
            };
            let Some((end, next)) = cut else {
                at += 1;
                continue;
            };
            statements.push(body[start..end].trim());
            statements.extend((bytes[at] == b'}').then_some("}"));
            (start, at, parentheses) = (next, next, 0);
        }
        statements.push(body[start..].trim());
        statements.retain(|statement| !statement.is_empty());
        statements
    }
}
