//! Searches that cost less to begin than the standard library's.

use super::Span;
use memchr::memmem;
use std::ops::RangeInclusive;
use wide::{i8x16, u8x16};

/// One bit for each byte that is wanted, the first lowest.
#[inline(always)]
fn positions<const N: usize>(wanted: &[u8; N], bytes: [u8; 16]) -> u32 {
    let add = |found: u8x16, &byte: &u8| found | u8x16::from(bytes).simd_eq(u8x16::splat(byte));
    wanted.iter().fold(u8x16::ZERO, add).to_bitmask()
}

#[inline(always)]
pub fn positions_in_block<const N: usize>(wanted: &[u8; N], block: &[u8; 64]) -> u64 {
    block
        .as_chunks()
        .0
        .iter()
        .rfold(0, |later, &part| later << 16 | u64::from(positions(wanted, part)))
}

#[inline(always)]
fn signed(bytes: [u8; 16]) -> i8x16 {
    bytes.map(u8::cast_signed).into()
}

#[inline(always)]
fn splat(byte: u8) -> i8x16 {
    i8x16::splat(byte.cast_signed())
}

/// How many of the first bytes are hyphens or are in ASCII from `[` on, as lower-case letters are.
#[inline(always)]
pub fn lowercase_length(bytes: &[u8; 16]) -> u8 {
    let bytes = signed(*bytes);
    (bytes.simd_gt(splat(b'Z')) | bytes.simd_eq(splat(b'-'))).to_bitmask().trailing_ones() as u8
}

/// How many of the first bytes are ASCII letters, digits and underscores.
#[inline(always)]
pub fn word_length(bytes: &[u8]) -> usize {
    static IS_IN_WORD: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    bytes.iter().position(|&byte| !IS_IN_WORD[usize::from(byte)]).unwrap_or(bytes.len())
}

/// The offset after any white space at `offset`. Most of that is one space, or a line's indentation.
#[inline(always)]
pub fn skip_space(bytes: &[u8], mut offset: usize, is_space: impl Fn(&u8) -> bool) -> usize {
    while let Some(byte @ ..=b' ') = bytes.get(offset) {
        if *byte == b' ' {
            offset += 1;
        } else if is_space(byte) {
            let next = bytes[offset + 1..].first_chunk();
            offset += 1 + next.map_or(0, |&next| positions(b" ", next).trailing_ones() as usize);
        } else {
            break;
        }
    }
    offset
}

/// Up to the first double quote, backslash or control character.
#[inline(always)]
pub fn plain_string_length(bytes: &[u8]) -> usize {
    let mut rest = bytes;
    while let Some((&first, later)) = rest.split_first_chunk() {
        let block = u8x16::from(first);
        match positions(b"\"\\", first) | block.min(u8x16::splat(0x1f)).simd_eq(block).to_bitmask()
        {
            0 => rest = later,
            found => return bytes.len() - rest.len() + found.trailing_zeros() as usize,
        }
    }
    let is_plain = |byte: &&u8| !matches!(byte, b'"' | b'\\' | ..b' ');
    bytes.len() - rest.len() + rest.iter().take_while(is_plain).count()
}

/// As `memchr`, for any number of bytes. It is inlined, which matters where a match is near.
#[inline(always)]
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

/// As `first_of`, with fewer branches to mispredict where the distance varies.
#[inline(always)]
pub fn first_in_blocks<const N: usize>(wanted: &[u8; N], bytes: &[u8]) -> Option<usize> {
    let mut rest = bytes;
    while let Some((block, later)) = rest.split_first_chunk() {
        match positions_in_block(wanted, block) {
            0 => rest = later,
            found => return Some(bytes.len() - rest.len() + found.trailing_zeros() as usize),
        }
    }
    Some(bytes.len() - rest.len() + first_of(wanted, rest)?)
}

/// Calls `found` with the offset of each byte that is in one of the ranges.
#[inline(always)]
pub fn for_each_in<const N: usize>(
    ranges: [RangeInclusive<u8>; N],
    bytes: &[u8],
    mut found: impl FnMut(usize),
) {
    let positions = |part: [u8; 16]| {
        // Each range is moved to the top of the signed numbers, where one comparison finds it.
        let add = |found: i8x16, range: &RangeInclusive<u8>| {
            let moved = signed(part) + splat(127 - range.end());
            found | moved.simd_gt(splat(126 - (range.end() - range.start())))
        };
        u64::from(ranges.iter().fold(i8x16::ZERO, add).to_bitmask())
    };
    let (blocks, tail) = bytes.as_chunks();
    let mut last = [0; 64];
    last[..tail.len()].copy_from_slice(tail);
    for index in 0..=blocks.len() {
        let parts = blocks.get(index).unwrap_or(&last).as_chunks().0;
        let mut marks = parts.iter().rfold(0, |later, &part| later << 16 | positions(part));
        while marks != 0 {
            found(index * 64 + marks.trailing_zeros() as usize);
            marks &= marks - 1;
        }
    }
}

/// It is quick for a short part too, as it reads on past the end.
#[inline(always)]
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
pub fn lists(list: &str, word: &str) -> bool {
    let (list, word) = (list.as_bytes(), word.as_bytes());
    let is_at = |at: usize| {
        (at == 0 || list[at - 1] == b' ')
            && list.get(at + word.len()).is_none_or(|&next| next == b' ')
            && list[at..].starts_with(word)
    };
    word.first().is_some_and(|&first| memchr::memchr_iter(first, list).any(is_at))
}

/// For a part whose first byte is rare in the text.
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

/// For a long text.
pub fn has(text: &str, part: &str) -> bool {
    memmem::find(text.as_bytes(), part.as_bytes()).is_some()
}
