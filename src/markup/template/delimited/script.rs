//! Finds the blocks in tags that hold a program's statements, as `<% … %>` does.

use super::blocks::split_word;
use super::closers::string_end;
use super::{Parser, Tag};
use crate::markup::template::dialect::{Body, Role};
use crate::text::Span;

const LOOP_METHODS: &[&str] = &[".each", ".forEach", ".map", ".times", ".upto", ".find_each"];
const PRINTING_WORDS: &[&str] = &["echo", "print", "Write", "Output", "include", "concat"];

impl<'s> Parser<'s> {
    pub(super) fn script(&mut self, mut tag: Tag<'s>) {
        let (source, kind) = (self.source, tag.delimiter.2);
        let written = tag.body.of(source);
        let is_output = written.starts_with(['=', ':', '#', '$'])
            || (written.starts_with('-') && kind == Body::Script);
        if let Some(end) = self.end_of_open_comment(tag) {
            self.comments.push(Span::new(tag.body.end(), end));
            tag.span = Span::new(tag.span.start(), end + tag.delimiter.1.len());
            tag.body = Span::new(tag.body.start(), end);
        }
        self.take(self.with_trimmed_space(tag, !is_output));
        let code = self.without_marks(tag.body);
        let body = code
            .of(source)
            .trim_start_matches("php")
            .trim_start_matches(|c| is_output && "=-#".contains(c))
            .trim_start();
        let statements = self.statements(body, kind);
        let prints = |it: &&str| PRINTING_WORDS.iter().any(|word| it.contains(word));
        if is_output || statements.iter().any(prints) {
            self.print(tag.span, Span::new(code.end() - body.len(), code.end()));
        }
        let mut statements = statements.into_iter().peekable();
        while let Some(statement) = statements.next() {
            let next = statements.peek().and_then(|next| self.exact_role(split_word(next).0));
            let goes_on =
                matches!(next, Some(Role::Else | Role::ElseIf | Role::Catch | Role::Finally));
            if statement == "}" && goes_on && statements.peek() != Some(&"default:") {
                continue;
            }
            let (word, argument) = split_word(statement);
            if let Some(role) = self.statement_role(statement, word, kind) {
                let argument = if self.knows(word) { argument } else { statement };
                let argument = argument.trim_end_matches(['{', ':']);
                self.blocks.apply(role, argument, tag.span, source);
            }
        }
    }

    /// For a tag that ends inside a block comment, the end of the body of the later tag that closes the comment.
    fn end_of_open_comment(&mut self, tag: Tag) -> Option<usize> {
        let (opener, closer) =
            if tag.delimiter.2 == Body::Lines { ("\n=begin", "\n=end") } else { ("/*", "*/") };
        let (before, comment) = tag.body.of(self.source).rsplit_once(opener)?;
        let is_in_string = ['\'', '"'].iter().any(|quote| before.matches(*quote).count() % 2 == 1);
        (!comment.contains(closer) && !is_in_string).then_some(())?;
        let end = self.closers.first(tag.span.end(), closer)?;
        self.closers.first(end, tag.delimiter.1)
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
            // In Elixir, a pattern alone begins a case.
            _ if kind == Body::Lines && last_word == "->" && !statement.contains("fn ") => {
                Some(Role::Case)
            }
            role @ Some(
                Role::End | Role::Else | Role::ElseIf | Role::Case | Role::Break | Role::Unfollowed,
            ) => role,
            Some(_) if kind == Body::Lines && last_word == "end" => None,
            Some(role) if is_header || !needs_brace || statement.ends_with(':') => Some(role),
            _ if !is_header => None,
            _ if word == "content_for" => Some(Role::Capture),
            _ if LOOP_METHODS.iter().any(|name| statement.contains(name)) => Some(Role::Loop),
            _ => Some(Role::Block),
        }
    }

    /// The statements in a tag, less comments.
    /// A `{` ends the statement that it belongs to, and a `}` is one of its own.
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
                [b'=', b'b', b'e', b'g', b'i', b'n', ..] if kind == Body::Lines => {
                    Some((at, until("\n=end")))
                }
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
