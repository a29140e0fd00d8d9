//! Searches that cost less to begin than the standard library's.

use memchr::memmem;
use std::ops::RangeInclusive;
use wide::u8x16;

#[inline(always)]
pub fn among<const N: usize>(bytes: u8x16, wanted: &[u8; N]) -> u8x16 {
    wanted.iter().fold(u8x16::ZERO, |found, &byte| found | bytes.simd_eq(u8x16::splat(byte)))
}

#[inline(always)]
pub fn in_range(bytes: u8x16, range: RangeInclusive<u8>) -> u8x16 {
    let offsets = bytes - u8x16::splat(*range.start());
    offsets.min(u8x16::splat(range.end() - range.start())).simd_eq(offsets)
}

/// One bit for each byte that is wanted, the first lowest.
#[inline(always)]
fn positions<const N: usize>(wanted: &[u8; N], bytes: [u8; 16]) -> u32 {
    among(bytes.into(), wanted).to_bitmask()
}

/// For short texts. It fills a vector by repeating bytes, so it needs no loop over single ones.
#[inline(always)]
pub fn any_byte(bytes: &[u8], test: impl Fn(u8x16) -> u8x16) -> bool {
    fn ends<const N: usize>(bytes: &[u8]) -> Option<[u8; 16]> {
        let halves: [&[u8; N]; 2] = [bytes.first_chunk()?, bytes.last_chunk()?];
        let mut filled = [0; 16];
        for (index, part) in filled.as_chunks_mut().0.iter_mut().enumerate() {
            *part = *halves[index % 2];
        }
        Some(filled)
    }
    let passes = |part: [u8; 16]| test(part.into()).to_bitmask() != 0;
    match bytes.last_chunk() {
        Some(&last) => passes(last) || bytes.as_chunks().0.iter().any(|&part| passes(part)),
        None => (ends::<8>(bytes).or_else(|| ends::<4>(bytes)))
            .or_else(|| ends::<2>(bytes))
            .or_else(|| ends::<1>(bytes))
            .is_some_and(passes),
    }
}

#[inline(always)]
pub fn has_any_of<const N: usize>(wanted: &[u8; N], text: &str) -> bool {
    any_byte(text.as_bytes(), |bytes| among(bytes, wanted))
}

/// How many bytes at the start pass a test.
#[inline(always)]
pub fn run_length(bytes: &[u8], test: impl Fn(u8x16) -> u8x16) -> usize {
    let run = |part: [u8; 16]| test(part.into()).to_bitmask().trailing_ones() as usize;
    let (parts, tail) = bytes.as_chunks();
    for (index, &part) in parts.iter().enumerate() {
        if let length @ ..16 = run(part) {
            return 16 * index + length;
        }
    }
    let passes = |byte: &&u8| test(u8x16::splat(**byte)).to_bitmask() != 0;
    16 * parts.len() + tail.iter().take_while(passes).count()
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
