//! Most comparisons of names fail, so they are made on a number first.

use crate::text::Span;

/// A name's length and first three bytes, whatever their case. Equal names have equal initials.
#[derive(Clone, Copy, PartialEq)]
pub struct Initials(u32);

impl Initials {
    #[inline(always)]
    pub fn of(name: &str) -> Self {
        let byte = |at: usize| name.as_bytes().get(at).copied().unwrap_or_default();
        Self::new([byte(0), byte(1), byte(2), 0], name.len())
    }

    #[inline(always)]
    pub fn at(text: &[u8], name: Span) -> Self {
        let rest = &text[name.start()..];
        let byte = |at: usize| rest.get(at).copied().unwrap_or_default();
        let bytes = rest.first_chunk().copied().unwrap_or_else(|| [byte(0), byte(1), byte(2), 0]);
        Self::new(bytes, name.len())
    }

    #[inline(always)]
    fn new(bytes: [u8; 4], length: usize) -> Self {
        const CASE_BITS: u32 = 0x20_2020;
        Self(
            (u32::from_le_bytes(bytes) | CASE_BITS) & mask(length) | (length.min(255) as u32) << 24,
        )
    }

    /// Its place in a set of 64 bits.
    pub fn bit(self) -> u64 {
        1 << (self.0.wrapping_mul(0x9e37_79b9) >> 26)
    }

    #[inline(always)]
    pub fn may_start_with(self, prefix: &str) -> bool {
        let (own, other) = (self.0, Self::of(prefix).0);
        ((own ^ other) & mask(prefix.len()) == 0) & (own >= other)
    }
}

/// The bits that hold the bytes of a name of this length.
#[inline(always)]
fn mask(length: usize) -> u32 {
    [0, 0xff, 0xffff, 0xff_ffff][length.min(3)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_what_follows_a_name_make_no_difference() {
        for name in ["p", "Id", "NAV", "[Text]", "é", &"Long".repeat(70)] {
            for after in ["", ">", "=\"value\""] {
                let initials = Initials::at(format!("{name}{after}").as_bytes(), Span::whole(name));
                assert!(initials == Initials::of(&name.to_ascii_lowercase()), "{name}{after}");
                assert!(initials != Initials::of("div"));
                let mut prefixes = name.char_indices().map(|(end, _)| &name[..end]);
                assert!(prefixes.all(|prefix| initials.may_start_with(prefix)), "{name}");
                assert!(!initials.may_start_with("amp-"));
            }
        }
    }
}
