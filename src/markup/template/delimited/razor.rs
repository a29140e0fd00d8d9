//! Razor, which has no closers: `@` leads from markup into C#, and an element leads back.

use super::Parser;
use super::blocks::split_word;
use super::closers::{follows_word, name_end, string_end};
use crate::markup::template::dialect::{Role, Trim};
use crate::markup::template::tree::Node;
use crate::text::Span;
use crate::text::search::has_word;

const VOID_ELEMENTS: &str = "area base br col embed hr img input link meta source track wbr";

/// These take the rest of their line, and print nothing.
const DIRECTIVES: &str =
    "addTagHelper attribute implements inherits inject layout model namespace page using";

/// What is being read. Outside all of these is markup.
#[derive(Clone, Copy)]
enum Mode<'s> {
    /// C#, up to a closing brace.
    Code,
    /// The start tag of an element that stands in code, and the quote that is open in it.
    StartTag { name: &'s str, quote: Option<u8> },
    /// The content of an element that stands in code.
    Element { name: &'s str },
    /// Markup that ends with this text.
    Until(&'static str),
}

impl<'s> Parser<'s> {
    pub(super) fn read_razor(&mut self) {
        let mut modes = Vec::new();
        let mut at = 0;
        while at < self.source.len() {
            let transition = self.source.as_bytes()[at] == b'@';
            let after_transition = transition.then(|| self.transition(at, &mut modes)).flatten();
            at = after_transition.unwrap_or_else(|| match modes.last() {
                Some(Mode::Code) => self.code(at, &mut modes),
                _ => self.markup(at, &mut modes),
            });
        }
    }

    /// Passes over the markup at `at`, and notes whether code goes on after it.
    fn markup(&mut self, at: usize, modes: &mut Vec<Mode<'s>>) -> usize {
        let rest = &self.source[at..];
        let Some(mode) = modes.last_mut() else {
            return at + 1 + memchr::memchr(b'@', &rest.as_bytes()[1..]).unwrap_or(rest.len() - 1);
        };
        match (*mode, rest.as_bytes()[0]) {
            (Mode::StartTag { name, quote: None }, byte @ (b'"' | b'\'')) => {
                *mode = Mode::StartTag { name, quote: Some(byte) }
            }
            (Mode::StartTag { name, quote }, byte) if quote == Some(byte) => {
                *mode = Mode::StartTag { name, quote: None }
            }
            (Mode::StartTag { name, quote: None }, b'>') => {
                *mode = Mode::Element { name };
                if self.source[..at].ends_with('/') || has_word(VOID_ELEMENTS, name) {
                    modes.pop();
                }
            }
            (Mode::Element { name: "text" }, _) if rest.starts_with("</text>") => {
                modes.pop();
                return self.skip(at, at + "</text>".len());
            }
            (Mode::Element { name }, b'<') if tag_name(&rest[1..]) == name => {
                modes.push(Mode::StartTag { name, quote: None })
            }
            (Mode::Element { name }, b'<')
                if rest.starts_with("</") && tag_name(&rest[2..]) == name =>
            {
                *mode = Mode::Until(">")
            }
            (Mode::Until(end), _) if rest.starts_with(end) => {
                modes.pop();
                return at + end.len();
            }
            _ => {}
        }
        self.source.ceil_char_boundary(at + 1)
    }

    /// Reads the white space, comment or statement at `at`, or the first step into markup.
    fn code(&mut self, at: usize, modes: &mut Vec<Mode<'s>>) -> usize {
        let source = self.source;
        let rest = &source[at..];
        let end = match rest.as_bytes() {
            [space, ..] if space.is_ascii_whitespace() => self.end_with(Trim::All, at),
            [b'/', b'/', ..] => self.comment(at, "\n"),
            [b'/', b'*', ..] => self.comment(at, "*/"),
            _ if rest.starts_with("<text>") => {
                modes.push(Mode::Element { name: "text" });
                at + "<text>".len()
            }
            [b'<', ..] => {
                modes.push(match tag_name(&rest[1..]) {
                    "" if rest.starts_with("<!--") => Mode::Until("-->"),
                    "" => Mode::Until(">"),
                    name => Mode::StartTag { name, quote: None },
                });
                return at + 1;
            }
            [b'}', ..] => {
                modes.pop();
                let next = self.end_with(Trim::All, at + 1);
                let goes_on = ["else", "catch", "finally"].contains(&split_word(&source[next..]).0);
                let chained = goes_on.then(|| self.header(at, next, modes)).flatten();
                return chained.unwrap_or_else(|| self.apply(Role::End, "", Span::sized(at, 1)));
            }
            [b'{', ..] => {
                modes.push(Mode::Code);
                return self.apply(Role::Block, "", Span::sized(at, 1));
            }
            _ => return self.header(at, at, modes).unwrap_or_else(|| self.statement(at)),
        };
        self.skip(at, end)
    }

    fn statement(&mut self, start: usize) -> usize {
        let bytes = self.source.as_bytes();
        let role = self.exact_role(split_word(&self.source[start..]).0);
        let is_label = matches!(role, Some(Role::Case | Role::Else));
        let mut end = start;
        while end < bytes.len() && !b"{}".contains(&bytes[end]) {
            let byte = bytes[end];
            end = bytes
                .len()
                .min(1 + if b"\"'".contains(&byte) { string_end(bytes, end, byte) } else { end });
            if byte == b';' || (is_label && byte == b':') {
                break;
            }
        }
        let span = Span::new(start, end);
        match role {
            Some(role @ (Role::Case | Role::Else | Role::Break | Role::Unfollowed)) => {
                self.apply(role, "", span)
            }
            _ if ["Write", "Render"].iter().any(|word| span.of(self.source).contains(word)) => {
                self.take(span).push(Node::Value(span));
                end
            }
            _ => self.skip(start, end),
        }
    }

    /// Reads what follows `@`: a comment, a line of text, a block or a value.
    fn transition(&mut self, start: usize, modes: &mut Vec<Mode<'s>>) -> Option<usize> {
        let rest = &self.source[start + 1..];
        match rest.as_bytes().first()? {
            b'*' => {
                let end = self.comment(start, "*@");
                return Some(self.skip(start, end));
            }
            b'@' => return Some(self.skip(start, start + 1) + 1),
            b':' if matches!(modes.last(), Some(Mode::Code)) => {
                modes.push(Mode::Until("\n"));
                return Some(self.skip(start, start + 2));
            }
            b'(' | b'{' => {}
            _ if follows_word(self.source, start) && start > self.text_start => return None,
            _ => {}
        }
        if let Some((word, argument)) = rest[..rest.floor_char_boundary(32)].split_once(' ')
            && (start == 0 || self.source[..start].ends_with('\n'))
            && has_word(DIRECTIVES, word)
            && !argument.starts_with('(')
        {
            return Some(self.skip(start, start + 1 + rest.find('\n').unwrap_or(rest.len())));
        }
        if let Some(end) = self.header(start, start + 1, modes) {
            return Some(end);
        }
        let code = rest
            .strip_prefix("functions")
            .or(rest.strip_prefix("code"))
            .map_or(rest, str::trim_start);
        if code.starts_with('{') {
            modes.push(Mode::Code);
            let tag = Span::new(start, self.source.len() - code.len() + 1);
            return Some(self.apply(Role::Block, "", tag));
        }
        let mut end =
            name_end(self.source, start + 1 + if rest.starts_with("await ") { 6 } else { 0 });
        while let Some(further) = self.member_end(end) {
            end = further;
            if rest.starts_with('(') {
                break;
            }
        }
        let tag = Span::new(start, end);
        (tag.len() > 1).then(|| self.take(tag).push(Node::Value(tag)))?;
        Some(end)
    }

    /// Reads `if (…) {` or the like at `at`, as a tag that begins at `start`.
    fn header(&mut self, start: usize, at: usize, modes: &mut Vec<Mode<'s>>) -> Option<usize> {
        let source = self.source;
        let (word, rest) = split_word(&source[at..]);
        let role = self.exact_role(word).filter(|_| !word.starts_with(char::is_uppercase))?;
        let argument_start = source.len() - rest.len();
        let name = self.end_with(Trim::All, argument_start);
        let after_name = self.end_with(Trim::All, name_end(source, name));
        let argument_end = self.closers.bracket_end(after_name, '(').unwrap_or(after_name);
        let brace = self.end_with(Trim::All, argument_end);
        (source[brace..].starts_with('{') && !matches!(role, Role::End | Role::Unfollowed))
            .then_some(())?;
        modes.push(Mode::Code);
        Some(self.apply(role, &source[argument_start..brace], Span::new(start, brace + 1)))
    }

    /// The end of the `.name`, `(…)` or `[…]` at `at`, each of which may follow `?` or `!`.
    fn member_end(&mut self, at: usize) -> Option<usize> {
        let at = at + usize::from(self.source[at..].starts_with(['?', '!']));
        match self.source[at..].strip_prefix('.') {
            Some(name) => name
                .starts_with(|c: char| c.is_alphabetic() || c == '_')
                .then(|| name_end(self.source, at + 1)),
            None if self.source[..at].ends_with('?') => self.closers.bracket_end(at, '['),
            None => self.closers.bracket_end(at, '(').or_else(|| self.closers.bracket_end(at, '[')),
        }
    }

    /// Notes the comment at `start`, and gives its end.
    fn comment(&mut self, start: usize, closer: &str) -> usize {
        let end =
            self.closers.first(start + 2, closer).map_or(self.source.len(), |at| at + closer.len());
        self.comments.push(Span::new(start, end));
        end
    }

    /// Leaves a stretch unprinted, and gives its end.
    fn skip(&mut self, start: usize, end: usize) -> usize {
        self.take(Span::new(start, end));
        end
    }

    /// Applies a keyword's tag to the open blocks, and gives the tag's end.
    fn apply(&mut self, role: Role, argument: &str, tag: Span) -> usize {
        let source = self.source;
        self.take(tag).apply(role, argument, tag, source);
        tag.end()
    }
}

fn tag_name(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_alphanumeric() && !"-:.".contains(c)).unwrap_or(text.len())]
}
