//! Undoes a part's transfer encoding, and keeps the way back to the encoded bytes.

use crate::text::OffsetMap;
use mail_parser::decoders::base64::base64_decode;

pub struct Transferred {
    pub bytes: Vec<u8>,
    pub to_encoded: OffsetMap,
}

pub fn base64(body: &[u8]) -> Option<Transferred> {
    let mut to_encoded = OffsetMap::default();
    let digits = (0..body.len()).filter(|&at| !body[at].is_ascii_whitespace());
    // Four digits hold three bytes, which begin in the first three.
    for (index, at) in digits.enumerate().filter(|(index, _)| index % 4 < 3) {
        to_encoded.anchor(index - index / 4, at);
    }
    Some(Transferred { bytes: base64_decode(body)?, to_encoded })
}

pub fn quoted_printable(body: &[u8]) -> Transferred {
    let mut bytes = Vec::with_capacity(body.len());
    let mut to_encoded = OffsetMap::default();
    let mut rest = body;
    while let Some((&first, after)) = rest.split_first() {
        to_encoded.anchor(bytes.len(), body.len() - rest.len());
        rest = after;
        if first != b'=' {
            bytes.push(first);
        } else if let Some(byte) = hex_pair(after) {
            bytes.push(byte);
            rest = &after[2..];
        } else {
            let padding =
                after.iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r')).count();
            match &after[padding..] {
                [b'\n', next_line @ ..] | next_line @ [] => rest = next_line,
                _ => bytes.push(first),
            }
        }
    }
    Transferred { bytes, to_encoded }
}

fn hex_pair(bytes: &[u8]) -> Option<u8> {
    let digit = |at: usize| char::from(*bytes.get(at)?).to_digit(16);
    Some((digit(0)? * 16 + digit(1)?) as u8)
}
