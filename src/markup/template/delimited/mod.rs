//! Parses markup with template tags in it, by a dialect's row of delimiters and words.

mod blocks;
mod directives;
mod script;

use super::code;
use super::dialect::{Body, Delimiter, Role, Words};
use super::tree::{Node, TOO_DEEP, Template};
use crate::text::Span;
use blocks::Blocks;
use blocks::split_word;
use rustc_hash::FxHashSet;

/// Brackets and strings in a tag are paired up over this many bytes at most.
const LONGEST_TAG: usize = 4096;
/// After this many tags whose brackets do not pair up, a file is no longer searched for pairs.
const MAX_UNPAIRED: usize = 500;

pub fn parse(template: &mut Template, words: Words) {
    let source = template.source;
    let delimiters = template.all_delimiters();
    let mut starts_tag = [false; 256];
    delimiters.iter().for_each(|found| starts_tag[usize::from(found.0.as_bytes()[0])] = true);
    let mut parser = Parser {
        source,
        words,
        blocks: Blocks::default(),
        text_start: 0,
        comments: Vec::new(),
        missing_closers: FxHashSet::default(),
        unpaired: 0,
        open_braces: Vec::new(),
        printing_code: Vec::new(),
    };
    let mut at = 0;
    while let Some(ahead) = source.as_bytes()[at..].iter().position(|&b| starts_tag[usize::from(b)])
    {
        at += ahead;
        let delimiter = delimiters.iter().find(|found| source[at..].starts_with(found.0));
        at = delimiter.and_then(|&found| parser.tag(at, found)).unwrap_or(at + 1);
    }
    parser.take(Span::sized(source.len(), 0));
    template.flags = std::mem::take(&mut parser.blocks.flags);
    match parser.blocks.finish() {
        Some(parts) => (template.parts, template.unprinted) = (parts, parser.comments),
        None => template.unread.push((Span::whole(source), TOO_DEEP)),
    }
    let host = template.dialect.host;
    for span in parser.printing_code {
        if ["]=", "AMP."].iter().any(|sign| span.of(source).contains(sign)) {
            code::parse(template, span, host);
        }
    }
}

struct Parser<'s> {
    source: &'s str,
    words: Words,
    blocks: Blocks,
    /// Where the text since the last tag begins.
    text_start: usize,
    comments: Vec<Span>,
    /// A failed search would otherwise be repeated at every opener.
    missing_closers: FxHashSet<String>,
    unpaired: usize,
    /// For each brace that is open in Razor: whether it is a block's, and not text.
    open_braces: Vec<bool>,
    /// Code in tags that may print markup from its own strings.
    printing_code: Vec<Span>,
}

impl<'s> Parser<'s> {
    /// Reads the tag at `start`, if it is one, and gives its end.
    fn tag(&mut self, start: usize, Delimiter(open, close, kind): Delimiter) -> Option<usize> {
        let body_start = start + open.len();
        let rest = &self.source[body_start..];
        let body_end = match kind {
            Body::Directive => return self.directive(start),
            Body::Razor => return self.razor(start),
            Body::Escape(_) => body_start,
            // Smarty leaves a brace alone if a space follows it.
            _ if open == "{" && rest.starts_with(|c: char| c.is_whitespace() || c == '}') => {
                return None;
            }
            Body::Value | Body::Keyword => match self.paired_end(body_start, close) {
                Some(end) => end,
                None => self.find(body_start, close).filter(|end| end - start < LONGEST_TAG)?,
            },
            _ => self.find(body_start, close)?,
        };
        let body = Span::new(body_start, body_end);
        let mut tag = Span::new(start, body_end + close.len());
        match kind {
            Body::Escape(text) => self.take(tag).push(Node::Escape(tag, text.into())),
            Body::Raw => self.take(tag).push(Node::Text(body)),
            Body::Comment => {
                // A Go comment's `*/` is followed by the tag's own closer.
                if close == "*/" {
                    tag = Span::new(start, self.find(body_end, "}}")? + 2);
                }
                self.comments.push(tag);
                self.take(tag);
            }
            Body::Value | Body::Keyword => {
                self.value_or_keyword(tag, body, kind, open.contains('/'))
            }
            _ => self.script(tag, body, kind),
        }
        Some(self.text_start)
    }

    fn value_or_keyword(&mut self, mut tag: Span, body: Span, kind: Body, is_closing: bool) {
        let (source, code, body) = (self.source, body, body.of(self.source));
        let trimmed = self.with_trimmed_space(tag, body);
        let body = body.trim_matches(['-', '~']).trim();
        let (word, argument) = split_word(body);
        let word = if is_closing { format!("/{word}") } else { word.to_owned() };
        let role = self.role(&word).filter(|_| kind == Body::Keyword);
        self.take(trimmed);
        match role {
            None => {
                self.printing_code.push(code);
                self.blocks.push(Node::Value(tag))
            }
            Some(role @ (Role::Comment | Role::Raw)) => {
                let Some(closer) = self.closing_tag(tag.end(), &word) else { return };
                if role == Role::Raw {
                    self.blocks.push(Node::Text(Span::new(tag.end(), closer.start())));
                }
                tag = tag.to(closer);
                self.comments.extend((role == Role::Comment).then_some(tag));
                self.text_start = tag.end();
            }
            Some(role) => {
                let is_sigil = !self.knows(&word);
                let argument = if is_sigil { &body[1.min(body.len())..] } else { argument };
                self.blocks.apply(role, argument.trim_start_matches([':', ' ']), tag, source);
            }
        }
    }

    /// `{%-` takes the white space before it along, and `-%}` that after it.
    fn with_trimmed_space(&self, tag: Span, body: &str) -> Span {
        let (before, after) =
            (&self.source[self.text_start..tag.start()], &self.source[tag.end()..]);
        let before = if body.starts_with(['-', '~']) { before.trim_end() } else { before };
        let after = if body.ends_with(['-', '~']) { after.trim_start() } else { after };
        Span::new(self.text_start + before.len(), self.source.len() - after.len())
    }

    /// The tag that ends a comment or a raw block, such as `{% endraw %}`.
    fn closing_tag(&mut self, mut from: usize, word: &str) -> Option<Span> {
        loop {
            let at = self.find(from, &format!("end{word}"))?;
            let before = self.source[from..at].trim_end_matches([' ', '\t', '\r', '\n', '-', '~']);
            if let Some(before) = before.strip_suffix("{%") {
                return Some(Span::new(from + before.len(), self.find(at, "%}")? + 2));
            }
            from = at + 1;
        }
    }

    /// Ends the text before `tag`, and begins the next after it.
    fn take(&mut self, tag: Span) -> &mut Blocks {
        if tag.start() > self.text_start {
            self.blocks.push(Node::Text(Span::new(self.text_start, tag.start())));
        }
        self.text_start = tag.end();
        &mut self.blocks
    }

    fn knows(&self, word: &str) -> bool {
        self.exact_role(word).is_some()
    }

    fn exact_role(&self, word: &str) -> Option<Role> {
        let has_word = |words: &str| words.split(' ').any(|known| known.eq_ignore_ascii_case(word));
        self.words.iter().find(|(_, words)| has_word(words)).map(|(role, _)| *role)
    }

    /// A word such as `#items` that has no role of its own has that of its first character.
    fn role(&self, word: &str) -> Option<Role> {
        self.exact_role(word).or_else(|| self.exact_role(word.get(..1)?))
    }

    fn find(&mut self, from: usize, closer: &str) -> Option<usize> {
        if self.missing_closers.contains(closer) {
            return None;
        }
        let found = memchr::memmem::find(&self.source.as_bytes()[from..], closer.as_bytes());
        if found.is_none() {
            self.missing_closers.insert(closer.into());
        }
        Some(from + found?)
    }

    /// The first `closer` that is outside all brackets and strings.
    fn paired_end(&mut self, from: usize, closer: &str) -> Option<usize> {
        let bytes = self.source.as_bytes();
        let bytes = &bytes[..bytes.len().min(from + LONGEST_TAG)];
        let (mut at, mut depth) = (from, 0usize);
        while self.unpaired < MAX_UNPAIRED && at < bytes.len() {
            match bytes[at] {
                _ if depth == 0 && bytes[at..].starts_with(closer.as_bytes()) => return Some(at),
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' if depth == 0 => break,
                b')' | b']' | b'}' => depth -= 1,
                quote @ (b'\'' | b'"' | b'`') => at = string_end(bytes, at, quote),
                _ => {}
            }
            at += 1;
        }
        self.unpaired += 1;
        None
    }
}

/// The offset of the quote that closes the one at `start`, or the end of `bytes`.
fn string_end(bytes: &[u8], start: usize, quote: u8) -> usize {
    let mut at = start + 1;
    while at < bytes.len() && bytes[at] != quote {
        at += 1 + usize::from(bytes[at] == b'\\');
    }
    at.min(bytes.len())
}
