//! The AMP part of an `.eml` file, and where each piece of it stands in the file.

use crate::text::{Locator, Position};
use encoding_rs::{Encoding, UTF_8};
use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::{Encoding as Transfer, MessageParser, MimeHeaders};

pub struct Part<'b> {
    pub text: String,
    pub locator: PartLocator<'b>,
}

pub fn has_headers(bytes: &[u8]) -> bool {
    let mut headers = bytes
        .split(|&byte| byte == b'\n')
        .take_while(|line| !line.trim_ascii().is_empty() && !line.starts_with(b"<"));
    headers
        .any(|line| line.get(..13).is_some_and(|name| name.eq_ignore_ascii_case(b"content-type:")))
}

pub fn amp_part(bytes: &[u8]) -> Result<Option<Part<'_>>, &'static str> {
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    let message = MessageParser::default()
        .parse(bytes)
        .filter(|message| !message.headers().is_empty())
        .ok_or("it is not an email")?;
    let is_amp = |kind: &mail_parser::ContentType| {
        kind.subtype().is_some_and(|subtype| subtype.eq_ignore_ascii_case("x-amp-html"))
    };
    let Some(part) = message.parts.iter().find(|part| part.content_type().is_some_and(is_amp))
    else {
        return Ok(None);
    };
    let start = part.offset_body as usize;
    let body = bytes.get(start..part.offset_end as usize).unwrap_or_default();
    let decoded = match part.encoding {
        _ if part.is_encoding_problem => None,
        Transfer::Base64 => base64_decode(body),
        Transfer::QuotedPrintable => quoted_printable_decode(body),
        Transfer::None => Some(body.to_vec()),
    };
    let decoded = decoded.ok_or("its AMP part is damaged or cut short")?;
    let charset = part
        .content_type()
        .and_then(|kind| Encoding::for_label(kind.attribute("charset")?.as_bytes()));
    let encoding = charset.filter(|_| std::str::from_utf8(&decoded).is_err()).unwrap_or(UTF_8);
    let text = encoding.decode_without_bom_handling(&decoded).0.into();
    let locator = PartLocator {
        file: Locator::new(bytes),
        body,
        start,
        transfer: part.encoding,
        encoding,
        walked: Walked::default(),
    };
    Ok(Some(Part { text, locator }))
}

pub struct PartLocator<'b> {
    file: Locator<'b>,
    body: &'b [u8],
    start: usize,
    transfer: Transfer,
    encoding: &'static Encoding,
    walked: Walked,
}

#[derive(Default)]
struct Walked {
    text: usize,
    /// The same place, in units that each decode alike: bytes, or base64's six-bit digits.
    decoded_bytes: usize,
    units: usize,
    body: usize,
}

impl PartLocator<'_> {
    pub fn locate(&mut self, text: &str, offset: usize) -> Position {
        if offset < self.walked.text {
            self.walked = Walked::default();
        }
        let walked = &mut self.walked;
        // Decoding may change line ends, so neither side counts them.
        let passed = self.encoding.encode(&text[walked.text..offset]).0;
        let is_base64 = self.transfer == Transfer::Base64;
        walked.decoded_bytes +=
            passed.iter().filter(|byte| is_base64 || !byte.is_ascii_whitespace()).count();
        walked.text = offset;
        let wanted = if is_base64 { walked.decoded_bytes * 4 / 3 } else { walked.decoded_bytes };
        while let Some(rest @ [first, ..]) = self.body.get(walked.body..) {
            let (length, counts) = match rest {
                [b'=', b'\r' | b'\n', ..] if self.transfer == Transfer::QuotedPrintable => {
                    (1, false)
                }
                [b'=', _, _, ..] if self.transfer == Transfer::QuotedPrintable => (
                    3,
                    quoted_printable_decode(&rest[..3])
                        .is_some_and(|byte| !byte.trim_ascii().is_empty()),
                ),
                _ => (1, !first.is_ascii_whitespace()),
            };
            if counts && walked.units == wanted {
                break;
            }
            walked.units += usize::from(counts);
            walked.body += length;
        }
        self.file.locate(self.start + walked.body)
    }
}
