//! Decodes a page as a browser would, and writes edits back in the same encoding.

use crate::text::{Span, splice};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::borrow::Cow;

pub struct Decoded<'b> {
    pub text: Cow<'b, str>,
    bytes: &'b [u8],
    encoding: &'static Encoding,
    mark_length: usize,
}

impl<'b> Decoded<'b> {
    pub fn new(bytes: &'b [u8]) -> Self {
        let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or_else(|| (sniff(bytes), 0));
        Self {
            text: encoding.decode_without_bom_handling(&bytes[mark_length..]).0,
            bytes,
            encoding,
            mark_length,
        }
    }

    /// The file's bytes with spans of its text replaced, and every other byte as it was.
    pub fn edited(&self, edits: &[(Span, String)]) -> Vec<u8> {
        let mut decoder = self.encoding.new_decoder_without_bom_handling();
        let (mut raw, mut decoded) = (self.mark_length, 0);
        let mut raw_offset = |offset: usize| {
            while decoded < offset && raw < self.bytes.len() {
                decoded += decoder.decode_to_utf8(&self.bytes[raw..=raw], &mut [0; 32], false).2;
                raw += 1;
            }
            raw
        };
        let edits = edits.iter().map(|(span, text)| {
            (Span::new(raw_offset(span.start), raw_offset(span.end)), self.encode(text))
        });
        splice(self.bytes, &edits.collect::<Vec<_>>())
    }

    /// A character that the encoding lacks becomes a reference, which is right in an attribute.
    fn encode(&self, text: &str) -> Vec<u8> {
        match self.encoding {
            encoding if encoding == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            encoding if encoding == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            encoding => encoding.encode(text).0.into(),
        }
    }
}

fn sniff(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=127, 0, _, 0, ..] => UTF_16LE,
        [0, 1..=127, 0, ..] => UTF_16BE,
        // Other encodings are almost never valid UTF-8 by chance; ISO-2022-JP shows by its escapes.
        _ if Encoding::utf8_valid_up_to(bytes) == bytes.len()
            && memchr::memchr(0x1b, bytes).is_none() =>
        {
            UTF_8
        }
        _ => declared(bytes).unwrap_or_else(|| {
            if bytes.utf8_chunks().all(|chunk| chunk.valid().is_ascii()) {
                WINDOWS_1252
            } else {
                UTF_8
            }
        }),
    }
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    const HEAD: usize = 4096;
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD)]).to_ascii_lowercase();
    head.split("<meta").skip(1).find_map(|rest| {
        let value =
            rest.split('>').next()?.split_once("charset")?.1.trim_start().strip_prefix('=')?;
        let label =
            value.trim_start_matches([' ', '"', '\'']).split([' ', '"', '\'', ';', '/']).next()?;
        Some(Encoding::for_label(label.as_bytes())?.output_encoding())
    })
}
