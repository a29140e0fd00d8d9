//! Parses markup with template tags in it, by a dialect's row of delimiters and words.

mod blade;
mod blocks;
mod closers;
mod keywords;
mod razor;
mod script;
mod spacing;
mod stripped;

use super::code;
use super::dialect::{Body, Delimiter, Dialect, Role, Words};
use super::tree::{Node, TOO_DEEP, Template};
use crate::text::Span;
use blocks::Blocks;
use closers::Closers;
use rustc_hash::FxHashSet;

/// The tags that stand for a delimiter, in Smarty and Django.
const NAMED_TEXTS: &[(&str, &str)] = &[
    ("ldelim", "{"),
    ("rdelim", "}"),
    ("$smarty.ldelim", "{"),
    ("$smarty.rdelim", "}"),
    ("templatetag openbrace", "{"),
    ("templatetag closebrace", "}"),
    ("templatetag openvariable", "{{"),
    ("templatetag closevariable", "}}"),
    ("templatetag openblock", "{%"),
    ("templatetag closeblock", "%}"),
    ("templatetag opencomment", "{#"),
    ("templatetag closecomment", "#}"),
];

pub fn parse(template: &mut Template, words: &'static [Words]) {
    let source = template.source;
    let mut parser = Parser {
        source,
        dialect: template.dialect,
        is_guessed: template.is_guessed,
        delimiters: template.all_delimiters(),
        words,
        blocks: Blocks::default(),
        closers: Closers::new(source),
        text_start: 0,
        stripped: stripped::stripped(source, words),
        comments: Vec::new(),
        failed_searches: FxHashSet::default(),
        printing_code: Vec::new(),
    };
    match parser.delimiters[..] {
        [Delimiter(_, _, Body::Razor)] => parser.read_razor(),
        _ => parser.read_tags(),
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
    dialect: &'static Dialect,
    is_guessed: bool,
    /// The delimiters in force, the longest opener first.
    delimiters: Vec<Delimiter<'s>>,
    words: &'static [Words],
    blocks: Blocks,
    closers: Closers<'s>,
    /// Where the text since the last tag begins.
    text_start: usize,
    /// White space that is not printed though no tag is beside it, in order.
    stripped: Vec<Span>,
    comments: Vec<Span>,
    /// The comment and raw blocks that found no end, by their word and whether they were taken to nest.
    failed_searches: FxHashSet<(String, bool)>,
    /// Code in tags that may print markup from its own strings.
    printing_code: Vec<Span>,
}

/// A tag that has been found.
#[derive(Clone, Copy)]
struct Tag<'s> {
    delimiter: Delimiter<'s>,
    span: Span,
    /// What stands between its opener and its closer.
    body: Span,
}

impl<'s> Parser<'s> {
    fn read_tags(&mut self) {
        let source = self.source;
        let mut at = 0;
        let mut starts_tag = [false; 256];
        loop {
            // A tag may have changed the delimiters.
            self.delimiters
                .iter()
                .for_each(|it| starts_tag[usize::from(it.0.as_bytes()[0])] = true);
            let mut rest = source.as_bytes()[at..].iter();
            let Some(ahead) = rest.position(|&byte| starts_tag[usize::from(byte)]) else { return };
            at += ahead;
            let delimiter = self.delimiters.iter().find(|found| source[at..].starts_with(found.0));
            at = match delimiter.copied().and_then(|found| self.tag(at, found)) {
                Some(()) => self.text_start,
                None => source.ceil_char_boundary(at + 1),
            };
        }
    }

    /// Reads the tag at `start`, if it is one.
    fn tag(&mut self, start: usize, delimiter: Delimiter<'s>) -> Option<()> {
        let Delimiter(open, close, mut kind) = delimiter;
        let body_start = start + open.len();
        let rest = &self.source[body_start..];
        let comment_closer = self.inner_comment_closer(rest, kind);
        let body_end = match (kind, comment_closer) {
            (Body::Directive, _) => return self.directive(start),
            (Body::Escape(_), _) => body_start,
            // Smarty leaves a brace alone if a space follows it.
            _ if open == "{" && rest.starts_with(|c: char| c.is_whitespace() || c == '}') => {
                return None;
            }
            (_, Some(inner)) => {
                kind = Body::Comment;
                self.closers.after_inner(body_start, inner, close)?
            }
            // Mustache's new delimiters need not pair up.
            _ if self.dialect.extends_mustache && rest.starts_with('=') => {
                self.closers.after_inner(body_start + 1, "=", close)?
            }
            (Body::Value | Body::Keyword, _) => self.closers.of_code(body_start, close)?,
            _ => self.closers.first(body_start, close)?,
        };
        let (span, body) =
            (Span::new(start, body_end + close.len()), Span::new(body_start, body_end));
        // In `@media print{#menu{…`, only an engine that is known to be Jinja would see a comment.
        let may_be_css = self.is_guessed && open == "{#" && rest.starts_with(char::is_alphabetic);
        if (self.dialect.has_one_line_tags || may_be_css) && body.of(self.source).contains('\n') {
            return None;
        }
        let tag = Tag { delimiter, span, body };
        match kind {
            Body::Escape(text) => self.take(span).push(Node::Escape(span, text.into())),
            Body::Raw => self.take(span).push(Node::Text(body)),
            Body::Comment => {
                self.comments.push(span);
                self.take_statement(tag);
            }
            Body::Value => self.value(tag),
            Body::Keyword | Body::BareKeyword => self.keyword(tag),
            _ => self.script(tag),
        }
        Some(())
    }

    /// If a tag's body begins as a comment does, what ends that comment.
    fn inner_comment_closer(&self, body: &str, kind: Body) -> Option<&'static str> {
        let marks = self.dialect.spacing.before.iter().map(|(mark, _)| *mark);
        let body = marks.fold(body, |body, mark| body.strip_prefix(mark).unwrap_or(body));
        let body = match kind {
            Body::Keyword | Body::BareKeyword => body.trim_start(),
            // After a space, a program's own comment ends with its line.
            Body::Script | Body::Lines => body,
            _ => return None,
        };
        let mut comments = self.dialect.inner_comments.iter();
        comments.find(|(opener, _)| body.starts_with(opener)).map(|(_, closer)| *closer)
    }

    fn value(&mut self, tag: Tag) {
        self.take(self.with_trimmed_space(tag, false));
        self.print(tag.span, self.without_marks(tag.body));
    }

    /// Adds what a tag prints, given its code.
    fn print(&mut self, tag: Span, code: Span) {
        let written = code.of(self.source);
        let named =
            NAMED_TEXTS.iter().find(|(name, _)| name.split(' ').eq(written.split_whitespace()));
        if let Some((_, text)) = named {
            self.blocks.push(Node::Escape(tag, (*text).into()));
        } else if is_delimiter_in_quotes(written) {
            self.blocks.push(Node::Escape(tag, written[1..written.len() - 1].to_owned().into()));
        } else {
            self.printing_code.push(code);
            self.blocks.push(Node::Value(tag));
        }
    }

    /// Ends the text before `tag`, and begins the next after it.
    fn take(&mut self, tag: Span) -> &mut Blocks {
        self.push_text(Span::new(self.text_start, tag.start().max(self.text_start)));
        self.text_start = tag.end();
        &mut self.blocks
    }

    fn take_statement(&mut self, tag: Tag) -> &mut Blocks {
        self.take(self.with_trimmed_space(tag, true))
    }

    fn knows(&self, word: &str) -> bool {
        self.exact_role(word).is_some()
    }

    fn exact_role(&self, word: &str) -> Option<Role> {
        let has_word = |words: &str| words.split(' ').any(|known| known.eq_ignore_ascii_case(word));
        let mut rows = self.words.iter().copied().flatten();
        rows.find(|(_, words)| has_word(words)).map(|(role, _)| *role)
    }
}

/// Whether the code is a string such as `'{{'`, which is how most languages print their own delimiters.
fn is_delimiter_in_quotes(code: &str) -> bool {
    matches!(code.as_bytes(), [first @ (b'\'' | b'"' | b'`'), inside @ .., last]
        if first == last && inside.iter().all(|byte| b"{}[]()$%#@".contains(byte)))
}
