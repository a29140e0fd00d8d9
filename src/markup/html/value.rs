//! An attribute's value as a browser reads it, with the way back to the source.

use crate::text::search::has_any_in;
use crate::text::{OffsetMap, Span};

/// A value in which character references and line ends are decoded.
pub struct Unescaped {
    pub text: String,
    pub to_written: OffsetMap,
}

impl Unescaped {
    /// Decodes an attribute's value. None if a browser reads `written` just as it is.
    pub fn new(written: &str) -> Option<Self> {
        Self::of_part(written, Span::whole(written))
    }

    #[inline]
    pub(super) fn of_part(source: &str, part: Span) -> Option<Self> {
        has_any_in(b"&\r\0", source.as_bytes(), part).then(|| Self::decode(part.of(source)))?
    }

    fn decode(written: &str) -> Option<Self> {
        let mut text = String::new();
        let mut to_written = OffsetMap::default();
        let mut copied = 0;
        for at in memchr::memchr3_iter(b'&', b'\r', 0, written.as_bytes()) {
            let rest = &written[at..];
            let (length, replacement) = match rest.as_bytes() {
                [b'\r', b'\n', ..] => (2, "\n".into()),
                [b'\r', ..] => (1, "\n".into()),
                [b'&', b'&' | b' ', ..] => continue,
                [0, ..] => (1, "\u{fffd}".into()),
                _ => {
                    let length = reference_length(rest.as_bytes());
                    (length, htmlize::unescape_attribute(&rest[..length]))
                }
            };
            if replacement != rest[..length] {
                // In `&lt1`, the `1` is read only to decide what the reference means.
                let same_end = replacement.bytes().rev().zip(rest[..length].bytes().rev());
                let same_end =
                    same_end.take_while(|(a, b)| a == b).count().min(replacement.len() - 1);
                text.push_str(&written[copied..at]);
                text.push_str(&replacement);
                copied = at + length;
                to_written.anchor(text.len() - same_end, copied - same_end);
            }
        }
        (copied > 0).then(|| Self { text: text + &written[copied..], to_written })
    }
}

/// As far as the reference at the start of `bytes` can reach, with the mark that decides its meaning.
fn reference_length(bytes: &[u8]) -> usize {
    let name = 1 + bytes[1..]
        .iter()
        .take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'#')
        .count();
    name + usize::from(matches!(bytes.get(name), Some(b';' | b'=')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decoded_offsets_lead_back_to_the_source() {
        let written = "a &amp;&&lt;\r\nb&copy=1&#x26A1;&#60y";
        let unescaped = Unescaped::new(written).unwrap();
        assert_eq!(unescaped.text, "a &&<\nb&copy=1⚡<y");
        let as_written = |part: &str| {
            let start = unescaped.text.find(part).unwrap();
            &written[unescaped.to_written.original(start)
                ..unescaped.to_written.original(start + part.len())]
        };
        assert_eq!(["&&<", "b", "⚡", "y"].map(as_written), ["&amp;&&lt;", "b", "&#x26A1;", "y"]);
    }
}
