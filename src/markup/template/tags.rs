//! Finds template tags: mustache, and the merge tags of mail services and site generators.

use super::openers::{LONGEST_GUESSED_TAG, Openers};
use crate::markup::html::lowercase;
use crate::text::{Span, runs, search};
use std::borrow::Cow;

const DELIMITERS: &[(&str, &str)] = &[
    ("{%", "%}"),
    ("{#", "#}"),
    ("${", "}"),
    ("*|", "|*"),
    ("%%", "%%"),
    ("<%", "%>"),
    ("<?", "?>"),
];

/// Comments that can hold whole elements, and so may be of any length.
const COMMENTS: &[(&str, &str)] = &[
    ("{{!--", "--}}"),
    ("{{/*", "*/}}"),
    ("{# ", "#}"),
    ("{#-", "#}"),
    ("{#\n", "#}"),
    ("{#\r", "#}"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum TagKind {
    Value,
    /// It renders nothing.
    Silent,
    Open,
    Else,
    Close,
}

pub fn template_tags(text: &str, openers: &Openers) -> impl Iterator<Item = Span> {
    let mut end = 0;
    let mut has_closer = [true; COMMENTS.len()];
    openers.offsets().filter_map(move |at| {
        if at < end {
            return None;
        }
        let is_escaped = at > end && text.as_bytes()[at - 1..=at] == *b"\\{";
        let mut tag_at =
            |start| Some(Span::sized(start, tag_length(&text[start..], &mut has_closer)?));
        let tag = is_escaped.then(|| tag_at(at - 1)).flatten().or_else(|| tag_at(at))?;
        end = tag.end();
        Some(tag)
    })
}

/// The length of the template tag that `rest` begins with.
/// `has_closer` remembers a failed search, which would otherwise be repeated at every opener.
fn tag_length(rest: &str, has_closer: &mut [bool]) -> Option<usize> {
    let opens_with = |open: &str| {
        rest.as_bytes().get(open.len() - 1) == open.as_bytes().last() && rest.starts_with(open)
    };
    for ((open, close), has_closer) in
        COMMENTS.iter().zip(has_closer).filter(|((open, _), _)| opens_with(open))
    {
        match has_closer.then(|| search::find(&rest[open.len()..], close)).flatten() {
            Some(length) => return Some(open.len() + length + close.len()),
            None => *has_closer = false,
        }
    }
    let near = &rest[..rest.floor_char_boundary(LONGEST_GUESSED_TAG)];
    // Handlebars passes a tag on to amp-mustache as `\{{x}}`.
    if let Some(inside) = near.strip_prefix('\\').unwrap_or(near).strip_prefix("{{") {
        // Where openers stand in a row, this spares each of them a slower search.
        search::first_of(b"}", inside.as_bytes())?;
        let body = mustache_body(inside, true).or_else(|| mustache_body(inside, false))?;
        return Some(near.len() - inside.len() + body + 2);
    }
    DELIMITERS.iter().find_map(|(open, close)| {
        let inside = near.strip_prefix(open)?;
        let body = &inside[..search::find(inside, close)?];
        // In `'${' + a + '}'` there is no tag.
        (!body.is_empty() && !body.starts_with(['{', '%', '\'', '"']))
            .then_some(open.len() + body.len() + close.len())
    })
}

/// Up to the `}}` that pairs with the opener, as in `{{{x}}}`, `{{${x}}}` and `{{ '}}' }}`.
fn mustache_body(inside: &str, skips_strings: bool) -> Option<usize> {
    let mut at = 0;
    let mut depth = 0;
    loop {
        match &inside.as_bytes()[at..] {
            [b'}', b'}', ..] if depth == 0 => return Some(at).filter(|&length| length > 0),
            [b'}', ..] if depth == 0 => return None,
            [] => return None,
            [b'{', ..] => depth += 1,
            [b'}', ..] => depth -= 1,
            [quote @ (b'\'' | b'"' | b'`'), string @ ..] if skips_strings => {
                at += 1 + memchr::memchr(*quote, string)?
            }
            _ => {}
        }
        at += 1;
    }
}

/// What follows the opening delimiter, without white space and the marks that trim it.
pub fn body(tag: &str) -> &str {
    let inside = &tag.strip_prefix('\\').unwrap_or(tag)[2..];
    let inside = inside.strip_prefix("php").unwrap_or(inside);
    &inside[inside.bytes().take_while(|byte| b" \t\r\n-~[".contains(byte)).count()..]
}

pub fn first_word(body: &str) -> Cow<'_, str> {
    lowercase(&body[..runs::word_length(body.as_bytes())])
}

pub fn kind_of(tag: &str) -> TagKind {
    let body = body(tag);
    let is_statement = tag.starts_with("{%")
        || tag.starts_with("%%[")
        || (tag.starts_with('<') && !body.starts_with('=') && !body.starts_with("echo"));
    match (body.chars().next(), &*first_word(body)) {
        _ if tag.starts_with("{#") || body.starts_with('!') || body.starts_with("/*") => {
            TagKind::Silent
        }
        (_, "else" | "elsif" | "elif" | "elseif" | "when") => TagKind::Else,
        (Some('#' | '^'), _)
        | (_, "if" | "ifnot" | "unless" | "for" | "case" | "range" | "with") => TagKind::Open,
        (_, "comment" | "capture") if is_statement => TagKind::Open,
        (Some('/'), _)
        | (
            _,
            "end" | "endif" | "endunless" | "endfor" | "endcase" | "endwith" | "endcomment"
            | "endcapture",
        ) => TagKind::Close,
        (_, "next") if is_statement => TagKind::Close,
        _ if is_statement => TagKind::Silent,
        _ => TagKind::Value,
    }
}
