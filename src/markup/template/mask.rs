//! Hides template tags from the HTML tokenizer.

use super::Openers;
use super::tags::{TagKind, body, first_word, kind_of, template_tags};
use crate::markup::html::{Document, Token, Tokenizer};
use crate::text::Span;
use std::borrow::Cow;
use std::cell::LazyCell;

pub struct Masked<'s> {
    /// The source with comments and statements blank, and with nothing in a template tag that
    /// could end an attribute. Offsets stay the same.
    pub view: Cow<'s, [u8]>,
    /// The blanked comments and statements that may have markup or attributes in them.
    pub hidden: Vec<Span>,
}

impl<'s> Masked<'s> {
    pub fn new(source: &'s str, openers: &Openers) -> Self {
        let mut view = Cow::Borrowed(source.as_bytes());
        let mut with_markup = Vec::new();
        let mut with_strings = Vec::new();
        let mut comment_start = None;
        let mut has_other_tags = false;
        for mut span in template_tags(source, openers) {
            let tag = span.of(source);
            match (kind_of(tag), comment_start) {
                (TagKind::Open, None) if first_word(body(tag)) == "comment" => {
                    comment_start = Some(span);
                    continue;
                }
                (TagKind::Close, Some(start)) if first_word(body(tag)) == "endcomment" => {
                    span = start.to(span);
                    comment_start = None;
                }
                (_, Some(_)) => continue,
                (TagKind::Value, _) => {
                    has_other_tags = true;
                    // Stray delimiters can enclose real markup, which a true value tag does not.
                    if tag.bytes().any(ends_attribute) && !tag[2..].contains(['\n', '<']) {
                        let bytes = view.to_mut()[span.range()].iter_mut();
                        bytes.filter(|byte| ends_attribute(**byte)).for_each(|byte| *byte = b'_');
                    }
                    continue;
                }
                _ => {}
            }
            let nesting = Nesting::of(source, span);
            has_other_tags |= nesting.is_none();
            match nesting {
                Some(nesting) => with_markup.push((span, nesting)),
                None => {
                    view.to_mut()[span.range()].fill(b' ');
                    with_strings.extend(tag.contains(['"', '\'']).then_some(span));
                }
            }
        }
        // A fragment is part of some template, so only a whole page can be a finished one.
        let is_whole = LazyCell::new(|| Document::parse(source).first("html").is_some());
        with_markup.retain(|(span, nesting)| {
            !(is_prose(source, *span, nesting, has_other_tags) && *is_whole)
        });
        let mut hidden: Vec<Span> = with_markup.into_iter().map(|(span, _)| span).collect();
        hidden.iter().for_each(|span| view.to_mut()[span.range()].fill(b' '));
        hidden.append(&mut with_strings);
        Self { view, hidden }
    }
}

fn ends_attribute(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b'"' | b'\'' | b'>')
}

/// Whether what looks like a template comment is two delimiters that a page's text mentions. Those
/// stand in sentences or in different elements, whereas a comment encloses whole elements.
fn is_prose(source: &str, span: Span, nesting: &Nesting, has_other_tags: bool) -> bool {
    let before = source[..span.start()].trim_end_matches([' ', '\t']);
    let inside = span.of(source)[1..].trim_start_matches(|c: char| c != ' ').trim_start();
    let inside = inside.strip_prefix("comment %}").unwrap_or(inside).trim_start();
    let opens_with_element = inside.starts_with('<') && !inside.starts_with("</");
    if before.ends_with(['\n', '\r']) || opens_with_element {
        return false;
    }
    let changes_element = nesting.closes_outer && nesting.unclosed > 0;
    if has_other_tags {
        return changes_element && !inside.starts_with('<');
    }
    let in_sentence = before.ends_with(|c: char| c.is_alphanumeric() || "(\"'“‘".contains(c));
    changes_element || in_sentence || (nesting.unclosed > 0 && nesting.opened > 1)
}

/// How the HTML tags within a template tag pair up.
#[derive(Default)]
struct Nesting {
    closes_outer: bool,
    opened: usize,
    unclosed: usize,
}

impl Nesting {
    /// Pairs up the HTML tags in `span`. None if there are none.
    fn of(source: &str, span: Span) -> Option<Self> {
        let mut tokenizer = Tokenizer::new(&source.as_bytes()[..span.end()], span.start() + 1);
        let mut nesting: Option<Self> = None;
        while let Some(token) = tokenizer.next(&mut Vec::new()) {
            let nesting = nesting.get_or_insert_default();
            match token {
                Token::StartTag { .. } => {
                    nesting.opened += 1;
                    nesting.unclosed += 1;
                }
                Token::EndTag { .. } if nesting.unclosed > 0 => nesting.unclosed -= 1,
                Token::EndTag { .. } => nesting.closes_outer = true,
                Token::Comment(_) => {}
            }
        }
        nesting
    }
}
