//! Whether a whole page takes parts of itself from other files.

use super::openers::{LONGEST_GUESSED_TAG, Openers};
use super::tags::{TagKind, body, first_word, kind_of, template_tags};
use crate::text::search;
use std::cell::LazyCell;

const INCLUDING_WORDS: &[&str] = &[
    "include",
    "include_once",
    "partial",
    "template",
    "block",
    "render",
    "extends",
    "yield",
    "require",
    "require_once",
    "section",
];

pub fn has_includes(source: &str, openers: &Openers) -> bool {
    let head_end = LazyCell::new(|| {
        ["<body", "<BODY"].iter().find_map(|tag| search::find(source, tag)).unwrap_or(0)
    });
    template_tags(source, openers).any(|span| {
        let tag = span.of(source);
        let is_value_in_head = span.start() < *head_end && kind_of(tag) == TagKind::Value;
        names_a_part(tag) || (is_value_in_head && can_add_script(&source[..span.start()]))
    })
}

fn names_a_part(tag: &str) -> bool {
    let body = body(tag).trim_start_matches(['=', ' ']);
    let word = first_word(body);
    let is_call = INCLUDING_WORDS.contains(&&*word) && !body[word.len()..].starts_with(['.', '}']);
    body.starts_with('>')
        || is_call
        || (word.starts_with('c') && word.replace('_', "").starts_with("contentblock"))
}

/// Whether a value that follows `before` in the head stands between elements or in a script's tag.
fn can_add_script(before: &str) -> bool {
    let near =
        &before[before.floor_char_boundary(before.len().saturating_sub(LONGEST_GUESSED_TAG))..];
    let Some((_, markup)) = near.rsplit_once('<') else { return false };
    if markup.contains('>') {
        !["title", "style"].contains(&&*first_word(markup))
    } else {
        first_word(markup) == "script"
    }
}
