//! How far a run of one kind of byte goes, for the tokenizers.

use super::simd::{positions, positions_in};

/// How many of the first bytes are hyphens or are in ASCII from `[` on, as lower-case letters are.
#[inline]
pub fn lowercase_length(bytes: &[u8; 16]) -> u8 {
    positions_in(&[b'-'..=b'-', b'['..=0x7f], *bytes).trailing_ones() as u8
}

/// How many of the first bytes are ASCII letters, digits and underscores.
#[inline]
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
#[inline]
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

/// How many bytes come before the first double quote, backslash or control character.
#[inline]
pub fn plain_string_length(bytes: &[u8]) -> usize {
    let mut rest = bytes;
    while let Some((&first, later)) = rest.split_first_chunk() {
        match positions(b"\"\\", first) | positions_in(&[0..=0x1f], first) {
            0 => rest = later,
            found => return bytes.len() - rest.len() + found.trailing_zeros() as usize,
        }
    }
    let is_plain = |byte: &&u8| !matches!(byte, b'"' | b'\\' | ..b' ');
    bytes.len() - rest.len() + rest.iter().take_while(is_plain).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{seeded, text_of_runs};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn each_run_ends_where_a_plain_loop_ends(text in text_of_runs()) {
            let bytes = text.as_bytes();
            let length = |is_in: fn(&u8) -> bool| bytes.iter().take_while(|byte| is_in(byte)).count();
            prop_assert_eq!(word_length(bytes), length(|byte| byte.is_ascii_alphanumeric() || *byte == b'_'));
            prop_assert_eq!(skip_space(bytes, 0, u8::is_ascii_whitespace), length(u8::is_ascii_whitespace));
            prop_assert_eq!(plain_string_length(bytes), length(|byte| *byte >= b' ' && !b"\"\\".contains(byte)));
            if let Some(start) = bytes.first_chunk() {
                let expected = length(|byte| matches!(byte, b'-' | b'['..=0x7f)).min(16);
                prop_assert_eq!(usize::from(lowercase_length(start)), expected);
            }
        }
    }
}
