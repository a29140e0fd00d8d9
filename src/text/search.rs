//! Searches that cost less to begin than the standard library's.

use super::Span;
use super::simd::{in_block, positions, positions_in};
use memchr::memmem;
use std::ops::RangeInclusive;

/// The offset of the first wanted byte. Unlike `memchr` it is inlined, which matters where a match is near.
#[inline]
pub fn first_of<const N: usize>(wanted: &[u8; N], bytes: &[u8]) -> Option<usize> {
    let mut rest = bytes;
    while let Some((&first, later)) = rest.split_first_chunk() {
        match positions(wanted, first) {
            0 => rest = later,
            found => return Some(bytes.len() - rest.len() + found.trailing_zeros() as usize),
        }
    }
    Some(bytes.len() - rest.len() + rest.iter().position(|byte| wanted.contains(byte))?)
}

/// The offset of the first wanted byte, with fewer branches than `first_of` to mispredict where the distance varies.
#[inline(always)]
pub fn first_in_blocks<const N: usize>(wanted: &[u8; N], bytes: &[u8]) -> Option<usize> {
    let mut rest = bytes;
    while let Some((block, later)) = rest.split_first_chunk() {
        match in_block(block, |bytes| positions(wanted, bytes)) {
            0 => rest = later,
            found => return Some(bytes.len() - rest.len() + found.trailing_zeros() as usize),
        }
    }
    Some(bytes.len() - rest.len() + first_of(wanted, rest)?)
}

/// Calls `found` with the offset of each byte that is in one of the ranges.
#[inline]
pub fn for_each_in<const N: usize>(
    ranges: [RangeInclusive<u8>; N],
    bytes: &[u8],
    mut found: impl FnMut(usize),
) {
    let (blocks, tail) = bytes.as_chunks();
    let mut last = [0; 64];
    last[..tail.len()].copy_from_slice(tail);
    for index in 0..=blocks.len() {
        let block = blocks.get(index).unwrap_or(&last);
        let mut marks = in_block(block, |bytes| positions_in(&ranges, bytes));
        while marks != 0 {
            found(index * 64 + marks.trailing_zeros() as usize);
            marks &= marks - 1;
        }
    }
}

/// Whether a wanted byte is in `part`. It reads on past the end, so that a short part is quick too.
#[inline]
pub fn has_any_in<const N: usize>(wanted: &[u8; N], bytes: &[u8], part: Span) -> bool {
    let end = (part.end() + 15).min(bytes.len());
    let (blocks, tail) = bytes[part.start()..end].as_chunks();
    for (index, &block) in blocks.iter().enumerate() {
        if let found @ 1.. = positions(wanted, block) {
            return index * 16 + (found.trailing_zeros() as usize) < part.len();
        }
    }
    tail.iter().take(part.len().saturating_sub(blocks.len() * 16)).any(|byte| wanted.contains(byte))
}

/// Whether a list that is parted by single spaces has this word.
pub fn has_word(list: &str, word: &str) -> bool {
    let (list, word) = (list.as_bytes(), word.as_bytes());
    let is_at = |at: usize| {
        (at == 0 || list[at - 1] == b' ')
            && list.get(at + word.len()).is_none_or(|&next| next == b' ')
            && list[at..].starts_with(word)
    };
    word.first().is_some_and(|&first| memchr::memchr_iter(first, list).any(is_at))
}

/// The offset of `part` in `text`. It is quick where the part's first byte is rare.
pub fn find(text: &str, part: &str) -> Option<usize> {
    let (text, part) = (text.as_bytes(), part.as_bytes());
    let mut from = 0;
    loop {
        let at = from + first_of(&[*part.first()?], &text[from..])?;
        let found = text.get(at..at + part.len())?;
        if found.last() == part.last() && found == part {
            return Some(at);
        }
        from = at + 1;
    }
}

/// Whether `text` contains `part`. It is quick for a long text.
pub fn has(text: &str, part: &str) -> bool {
    memmem::find(text.as_bytes(), part.as_bytes()).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{seeded, text_of_runs};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn each_search_finds_what_a_plain_one_finds(text in text_of_runs(), ends: [prop::sample::Index; 2]) {
            let bytes = text.as_bytes();
            let is_wanted = |byte: &u8| b"\"\0".contains(byte);
            prop_assert_eq!(first_of(b"\"\0", bytes), bytes.iter().position(is_wanted));
            prop_assert_eq!(first_in_blocks(b"\"\0", bytes), bytes.iter().position(is_wanted));
            let [one, other] = ends.map(|end| end.index(bytes.len() + 1));
            let part = Span::new(one.min(other), one.max(other));
            prop_assert_eq!(has_any_in(b"\"\0", bytes, part), bytes[part.range()].iter().any(is_wanted));

            let mut found = Vec::new();
            for_each_in([b'!'..=b'-', b'['..=b'\\'], bytes, |at| found.push(at));
            let is_in_range = |&at: &usize| matches!(bytes[at], b'!'..=b'-' | b'['..=b'\\');
            prop_assert_eq!(found, Vec::from_iter((0..bytes.len()).filter(is_in_range)));

            prop_assert_eq!(find(&text, "a-"), text.find("a-"));
            prop_assert_eq!(has_word(&text, "a"), text.split(' ').any(|word| word == "a"));
        }
    }
}
