//! Most comparisons of names fail, so they are made on a number first.

/// A name's length and first seven bytes, in lower case. Equal names have equal keys.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct NameKey(u64);

impl NameKey {
    const LENGTH: usize = 7;

    /// The key of a name without capitals. The compiler works it out for a constant.
    #[inline(always)]
    pub fn of(name: &[u8]) -> Self {
        let length = name.len().min(255);
        let shifted = |bytes: u32, at: usize| u64::from(bytes) << (8 * at);
        let byte = |at: usize| shifted(name[at].into(), at);
        let start = &name[..length.min(Self::LENGTH)];
        // The pieces overlap, which spares a loop.
        let bytes = match (start.first_chunk(), start.last_chunk()) {
            (Some(&first), Some(&last)) => {
                shifted(u32::from_le_bytes(first), 0)
                    | shifted(u32::from_le_bytes(last), start.len() - 4)
            }
            _ if name.is_empty() => 0,
            _ => byte(0) | byte(length / 2) | byte(length - 1),
        };
        Self(bytes | (length as u64) << 56)
    }

    pub fn in_lower_case(self) -> Self {
        let mut bytes = self.0.to_le_bytes();
        bytes[..Self::LENGTH].make_ascii_lowercase();
        Self(u64::from_le_bytes(bytes))
    }

    /// The key of the name that the first `length` of `bytes` spell.
    #[inline]
    pub fn at_start(bytes: [u8; 8], length: u8) -> Self {
        Self(u64::from_le_bytes(bytes) & mask(length.into()) | u64::from(length) << 56)
    }

    /// Whether the name has bytes that its key leaves out.
    #[inline]
    pub fn is_long(self) -> bool {
        self.0 >> 56 > Self::LENGTH as u64
    }

    pub fn hash(self, bits: u32) -> usize {
        (self.0.wrapping_mul(0xd95a_5a21_2538_24bb) >> (64 - bits)) as usize
    }

    /// One bit for its first byte, which a few other bytes share.
    #[inline]
    pub fn first_bit(self) -> u32 {
        1 << (self.0 % 32)
    }

    /// Whether the name may begin with `prefix`. Only one of over seven bytes can give a false yes.
    #[inline]
    pub fn may_start_with(self, prefix: &str) -> bool {
        (self.0 ^ Self::of(prefix.as_bytes()).0) & mask(prefix.len()) == 0
    }
}

/// The bits that hold the bytes of a name of this length.
#[inline]
fn mask(length: usize) -> u64 {
    static MASKS: [u64; 8] =
        [0, 0xff, 0xffff, 0xff_ffff, 0xffff_ffff, 0xff_ffff_ffff, 0xffff_ffff_ffff, u64::MAX >> 8];
    MASKS[length.min(NameKey::LENGTH)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_what_follows_a_name_make_no_difference() {
        for name in ["p", "Id", "NAV", "[Text]", "é", "Section", "Template", &"Long".repeat(60)] {
            let key = NameKey::of(name.as_bytes()).in_lower_case();
            let followed = name.to_ascii_lowercase() + "=\"value\"";
            let start = *followed.as_bytes().first_chunk().unwrap();
            assert!(key == NameKey::at_start(start, name.len() as u8), "{name}");
            assert!(key != NameKey::of(b"div"));
            let mut prefixes = name.char_indices().map(|(end, _)| &followed[..end]);
            assert!(prefixes.all(|prefix| key.may_start_with(prefix)), "{name}");
            assert!(!key.may_start_with("amp-"));
        }
    }
}
