//! Finds the few places in a page where a template tag, or a sign of a dialect, can begin.

use crate::text::search::first_of;

pub const LONGEST_TAG: usize = 400;
/// Longer than any sign of a dialect.
const REACH: usize = 16;

/// The first offset, from `start` on, that has two bytes of some opener.
pub fn next(text: &str, start: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut from = start;
    loop {
        // Each opener has one of these bytes, which are rare in HTML.
        let at = from + first_of(b"{%|?#@", bytes.get(from..)?)?;
        let before = if at > start { bytes[at - 1] } else { 0 };
        match (before, bytes[at], bytes.get(at + 1)) {
            (b'<', b'%' | b'?', _) | (b'$', b'{', _) | (b'*', b'|', _) | (b'/', b'#', _) => {
                return Some(at - 1);
            }
            (_, b'{', Some(b'{' | b'%' | b'#' | b'/'))
            | (_, b'%', Some(b'%'))
            | (_, b'@', Some(b'e')) => return Some(at),
            _ => from = at + 1,
        }
    }
}

/// The text at each opener, joined. Most pages have none.
pub fn surroundings(source: &str) -> String {
    let mut found = String::new();
    let mut copied = 0;
    for at in std::iter::successors(next(source, 0), |at| next(source, at + 1)) {
        // The word that gives such a tag away can be anywhere in it.
        let reach = if source[at..].starts_with("{%") { LONGEST_TAG } else { REACH };
        let start = source.floor_char_boundary(at.saturating_sub(1));
        let end = source.ceil_char_boundary(at + reach).max(copied);
        found.extend((start > copied).then_some('\0'));
        found += &source[start.max(copied)..end];
        copied = end;
    }
    found
}
