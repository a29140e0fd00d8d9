//! Compares many bytes at once. Each answer has one bit for each byte, the first lowest.

use std::ops::RangeInclusive;
use wide::i8x16;

#[inline(always)]
pub fn positions<const N: usize>(wanted: &[u8; N], bytes: [u8; 16]) -> u32 {
    let add = |found: i8x16, &byte: &u8| found | signed(bytes).simd_eq(splat(byte));
    wanted.iter().fold(i8x16::ZERO, add).to_bitmask()
}

#[inline(always)]
pub fn positions_in<const N: usize>(ranges: &[RangeInclusive<u8>; N], bytes: [u8; 16]) -> u32 {
    // Each range is moved to the top of the signed numbers, where one comparison finds it.
    let add = |found: i8x16, range: &RangeInclusive<u8>| {
        let moved = signed(bytes) + splat(127u8.wrapping_sub(*range.end()));
        found | moved.simd_gt(splat(126 - (range.end() - range.start())))
    };
    ranges.iter().fold(i8x16::ZERO, add).to_bitmask()
}

/// Joins the answers for the quarters of a block.
#[inline(always)]
pub fn in_block(block: &[u8; 64], positions: impl Fn([u8; 16]) -> u32) -> u64 {
    let quarters = block.as_chunks().0.iter();
    quarters.rfold(0, |later, &quarter| later << 16 | u64::from(positions(quarter)))
}

#[inline]
fn signed(bytes: [u8; 16]) -> i8x16 {
    bytes.map(u8::cast_signed).into()
}

#[inline]
fn splat(byte: u8) -> i8x16 {
    i8x16::splat(byte.cast_signed())
}
