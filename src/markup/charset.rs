//! Decodes a page by its byte-order mark, else its declared charset, else as UTF-8, and writes
//! edits back in the same encoding.

use super::html::{Token, Tokenizer};
use crate::text::{Edit, LineIndex, OffsetMap, Source, Span, TextPosition};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

pub struct Decoded<'b> {
    pub text: Cow<'b, str>,
    pub bytes: &'b [u8],
    pub encoding: &'static Encoding,
    mark_length: usize,
    to_bytes: OnceCell<OffsetMap>,
}

/// An [`Edit`] as it is made to the file's bytes.
pub struct ByteEdit {
    pub range: Range<usize>,
    pub bytes: Vec<u8>,
}

impl<'b> Decoded<'b> {
    pub fn page(bytes: &'b [u8]) -> Self {
        Self::new(bytes, utf16(bytes).or_else(|| declared(bytes)).unwrap_or(UTF_8))
    }

    /// Decodes `bytes`. A byte-order mark wins over `encoding`.
    pub fn new(bytes: &'b [u8], encoding: &'static Encoding) -> Self {
        let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or((encoding, 0));
        let text = encoding.decode_without_bom_handling(&bytes[mark_length..]).0;
        Self { text, bytes, encoding, mark_length, to_bytes: OnceCell::new() }
    }

    /// Its text, with the way to places in the file as it was saved.
    pub fn source(&self) -> Source<'_> {
        let lines = LineIndex::new(self.text.as_bytes());
        Source::embedded(&self.text, move |offset| TextPosition {
            offset: self.byte_offset(offset),
            ..lines.locate(offset)
        })
    }

    /// The offset in `bytes` of an offset in `text`.
    pub fn byte_offset(&self, offset: usize) -> usize {
        let map = self.to_bytes.get_or_init(|| {
            let mut map = OffsetMap::default();
            if let Cow::Owned(_) = self.text {
                let mut decoder = self.encoding.new_decoder_without_bom_handling();
                let mut decoded = 0;
                for (index, byte) in self.bytes[self.mark_length..].chunks(1).enumerate() {
                    let (_, _, written, _) = decoder.decode_to_utf8(byte, &mut [0; 32], false);
                    decoded += written;
                    if written > 0 {
                        map.anchor(decoded, index + 1);
                    }
                }
            }
            map
        });
        (self.mark_length + map.original(offset)).min(self.bytes.len())
    }

    /// Whether this part of the text encodes to the very bytes that it was read from.
    pub fn is_exact(&self, span: Span) -> bool {
        self.bytes[self.byte_range(span)] == self.encode(span.of(&self.text))
    }

    pub fn byte_edits(&self, edits: &[Edit]) -> Vec<ByteEdit> {
        let encoded = |edit: &Edit| ByteEdit {
            range: self.byte_range(edit.span),
            bytes: self.encode(&edit.text),
        };
        edits.iter().map(encoded).collect()
    }

    fn byte_range(&self, span: Span) -> Range<usize> {
        self.byte_offset(span.start())..self.byte_offset(span.end())
    }

    /// `text` in the file's encoding. A character that it lacks becomes a reference, which is right in an attribute.
    fn encode(&self, text: &str) -> Vec<u8> {
        // encoding_rs has no encoder for UTF-16.
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.encoding.encode(text).0.into()
        }
    }
}

/// A range of `bytes`, with the edits that lie in it made.
pub fn edited(bytes: &[u8], range: Range<usize>, edits: &[ByteEdit]) -> Vec<u8> {
    let mut result = Vec::with_capacity(range.len());
    let mut copied = range.start;
    for edit in edits {
        result.extend_from_slice(&bytes[copied..edit.range.start]);
        result.extend_from_slice(&edit.bytes);
        copied = edit.range.end;
    }
    result.extend_from_slice(&bytes[copied..range.end]);
    result
}

/// The kind of UTF-16 that a file is in, if any, going by its byte-order mark or else its zero bytes.
pub(super) fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    const HEAD_BYTES: usize = 4096;
    let head = &bytes[..bytes.len().min(HEAD_BYTES)];
    let mut tokenizer = Tokenizer::new(head, 0);
    let mut attributes = Vec::with_capacity(8);
    loop {
        attributes.clear();
        let Token::StartTag { name, .. } = tokenizer.next(&mut attributes)? else { continue };
        let value = |wanted: &[u8]| {
            let found = attributes
                .iter()
                .find(|found| head[found.name.span.range()].eq_ignore_ascii_case(wanted));
            Some(&head[found?.value.range()])
        };
        let in_content_type =
            || value(b"http-equiv").and(value(b"content"))?.split(|&byte| byte == b'=').nth(1);
        if head[name.span.range()].eq_ignore_ascii_case(b"meta")
            && let Some(encoding) = value(b"charset")
                .or_else(in_content_type)
                .and_then(Encoding::for_label_no_replacement)
        {
            return Some(encoding.output_encoding());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_real_meta_element_declares_a_charset() {
        let encoding = |head: &str| Decoded::page(head.as_bytes()).encoding.name();
        assert_eq!(encoding("<META Charset='sjis'>"), "Shift_JIS");
        assert_eq!(
            encoding("<meta http-equiv=content-type content='text/html; charset=gbk'>"),
            "GBK"
        );
        assert_eq!(encoding("\u{feff}<meta charset=gbk>"), "UTF-8");
        assert_eq!(
            encoding("<!-- <meta charset=gbk> --><meta name=a content=charset=gbk>"),
            "UTF-8"
        );
        assert_eq!(encoding("<meta charset='{{ charset }}'><meta charset=utf-16>"), "UTF-8");
    }
}
