//! Searches that cost less to begin than the standard library's.

use memchr::memmem;
use wide::u8x16;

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
