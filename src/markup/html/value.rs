//! An attribute's value as a browser reads it, with the way back to the source.

use crate::text::Span;
use std::borrow::Cow;

pub struct Decoded<'s> {
    pub text: Cow<'s, str>,
    pub raw: Span,
    /// After each replacement, the offsets in `text` and in the source that stand together.
    anchors: Vec<(usize, usize)>,
}

impl<'s> Decoded<'s> {
    pub fn new(source: &'s str, span: Span) -> Self {
        let raw = span.of(source);
        let (mut text, mut anchors, mut copied) = (String::new(), Vec::new(), 0);
        for at in memchr::memchr3_iter(b'&', b'\r', 0, raw.as_bytes()) {
            let rest = &raw[at..];
            let (length, replacement) = match rest.as_bytes() {
                [b'\r', b'\n', ..] => (2, "\n".into()),
                [b'\r', ..] => (1, "\n".into()),
                [0, ..] => (1, "\u{fffd}".into()),
                _ => {
                    let length = reference_length(rest.as_bytes());
                    (length, htmlize::unescape_attribute(&rest[..length]))
                }
            };
            if replacement != rest[..length] {
                text.push_str(&raw[copied..at]);
                text.push_str(&replacement);
                copied = at + length;
                anchors.push((text.len(), span.start + copied));
            }
        }
        let text = if anchors.is_empty() { raw.into() } else { (text + &raw[copied..]).into() };
        Self { text, raw: span, anchors }
    }

    /// Where a part of the decoded text is written.
    pub fn in_source(&self, span: Span) -> Span {
        let offset = |decoded: usize| {
            let passed = self.anchors.partition_point(|anchor| anchor.0 <= decoded);
            let (from, to) =
                passed.checked_sub(1).map_or((0, self.raw.start), |last| self.anchors[last]);
            (to + decoded - from).min(self.anchors.get(passed).map_or(self.raw.end, |next| next.1))
        };
        Span::new(offset(span.start), offset(span.end))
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
        let source = "<a &amp;&&lt;\r\nb&copy=1&#x26A1;z>";
        let decoded = Decoded::new(source, Span::new(1, source.len() - 1));
        assert_eq!(decoded.text, "a &&<\nb&copy=1⚡z");
        let written = |part: &str| {
            decoded
                .in_source(Span::new(0, part.len()).shifted(decoded.text.find(part).unwrap()))
                .of(source)
        };
        assert_eq!(["&&<", "b", "⚡", "z"].map(written), ["&amp;&&lt;", "b", "&#x26A1;", "z"]);
    }
}
