//! Searches that cost less to begin than the standard library's.

use memchr::memmem;
use wide::u8x16;

/// As `memchr`, for any number of bytes. It is inlined, which matters where a match is near.
#[inline(always)]
pub fn first_of<const N: usize>(wanted: &[u8; N], bytes: &[u8]) -> Option<usize> {
    let (blocks, tail) = bytes.as_chunks::<16>();
    for (index, &block) in blocks.iter().enumerate() {
        let block = u8x16::from(block);
        let add = |found: u8x16, &byte: &u8| found | block.simd_eq(u8x16::splat(byte));
        let found = wanted.iter().fold(u8x16::ZERO, add).to_bitmask();
        if found != 0 {
            return Some(index * 16 + found.trailing_zeros() as usize);
        }
    }
    Some(blocks.len() * 16 + tail.iter().position(|byte| wanted.contains(byte))?)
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
