//! The AMP parts of a saved email, and where each piece of them stands in the file.

mod fallback;
mod transfer;

pub use fallback::Fallback;

use super::ReadError;
use super::charset::{self, Decoded};
use crate::spec::documents::EMAIL_SUBTYPE;
use crate::text::{LineIndex, Source, Span, TextPosition};
use encoding_rs::{Encoding, UTF_8};
use fallback::has_subtype;
use mail_parser::{
    Encoding as TransferEncoding, HeaderName, MessageParser, MessagePart, MimeHeaders, PartType,
};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use transfer::Transferred;

/// How many forwarded messages a file may hold. The parser frees them by recursion, so there has to be a limit.
const MAX_FORWARDED: usize = 100;

pub struct Email<'b> {
    /// The file, in an encoding that agrees with ASCII.
    bytes: Cow<'b, [u8]>,
    /// How long a byte-order mark was taken off its start.
    mark_length: usize,
    pub amp_parts: Vec<AmpPart>,
    /// The type of each other part that is an AMP email, in a message without an AMP part.
    pub mislabelled: Vec<Span>,
}

pub struct AmpPart {
    /// The value of its `Content-Type` header.
    pub header: Span,
    /// The header of the first AMP part of the same message, unless this is it.
    pub earlier: Option<Span>,
    pub is_alternative: bool,
    /// The parts beside it that have text or HTML.
    pub fallbacks: Vec<Fallback>,
    encoding: &'static Encoding,
    body: Body,
}

enum Body {
    /// It stands in the file as it is.
    Plain(Span),
    Encoded {
        start: usize,
        decoded: Transferred,
    },
    /// It is inside an attachment that is itself encoded, so it has no places of its own.
    Attached {
        start: usize,
        bytes: Vec<u8>,
    },
}

/// Whether `text` has the header of an AMP part, as a mailbox of any kind may.
pub fn has_amp_part(text: &str) -> bool {
    count_amp_headers(text.as_bytes()) > 0
}

/// Whether `text` begins with the headers of a MIME message.
pub fn has_mime_headers(text: &str) -> bool {
    let header_name = |line: &'_ str| {
        let name_length = line
            .bytes()
            .take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte))
            .count();
        (name_length > 0 && line[name_length..].starts_with(':')).then_some(name_length)
    };
    let text = text.trim_start();
    if !text.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return false;
    }
    let is_header = |line: &&str| {
        header_name(line).is_some() || line.starts_with([' ', '\t']) || line.starts_with("From ")
    };
    let mut headers = text.lines().take_while(is_header);
    headers.any(|line| {
        let line = line.to_ascii_lowercase();
        // A saved HTTP response has a `Content-Type` too, and is a page.
        line.starts_with("mime-version:")
            || (line.starts_with("content-type:") && !line.contains("text/html"))
    })
}

impl<'b> Email<'b> {
    pub fn parse(saved: &'b [u8]) -> Result<Self, ReadError> {
        // An editor that saved the message as UTF-16 has also changed the charset of its parts.
        let resaved = charset::utf16(saved).map(|encoding| encoding.decode(saved).0.into_owned());
        let is_resaved = resaved.is_some();
        let bytes: Cow<[u8]> = match resaved {
            Some(text) => text.into_bytes().into(),
            None => saved.strip_prefix(b"\xef\xbb\xbf").unwrap_or(saved).into(),
        };
        if count_forwarded(&bytes) > MAX_FORWARDED {
            return Err(ReadError::ForwardedTooOften { limit: MAX_FORWARDED });
        }
        let start = bytes.len() - bytes.trim_ascii_start().len();
        let message = MessageParser::default().parse(&bytes[start..]);
        let message = message
            .filter(|message| {
                message.headers().iter().any(|header| !matches!(header.name, HeaderName::Other(_)))
            })
            .ok_or(ReadError::NotAnEmail)?;
        let mut found = Found::default();
        Reader { file: &bytes, start, is_resaved, attachment: None }
            .collect(&message.parts, &mut found)?;
        let Found { amp_parts, mislabelled } = found;
        if count_amp_headers(&bytes) > amp_parts.len() {
            return Err(ReadError::UnreachablePart);
        }
        let mark_length = if is_resaved { 0 } else { saved.len() - bytes.len() };
        Ok(Self { bytes, mark_length, amp_parts, mislabelled })
    }

    pub fn has_amp(&self) -> bool {
        !self.amp_parts.is_empty() || !self.mislabelled.is_empty()
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The whole file, for the spans of headers. A byte that is not UTF-8 is shown as `?`.
    pub fn text(&self) -> String {
        let chunks = self.bytes.utf8_chunks();
        chunks.flat_map(|chunk| [chunk.valid(), &"???"[..chunk.invalid().len()]]).collect()
    }

    /// The way from `text`, as [`Self::text`] gives it, to places in the file.
    pub fn source<'a>(&'a self, text: &'a str) -> Source<'a> {
        let lines = LineIndex::new(text.as_bytes());
        Source::embedded(text, move |offset| TextPosition {
            offset: self.mark_length + offset,
            ..lines.locate(offset)
        })
    }

    /// Gives `read` the HTML of each AMP part in turn.
    pub fn map_parts<T>(&self, mut read: impl FnMut(&Source) -> T) -> impl Iterator<Item = T> {
        let lines = LineIndex::new(&self.bytes);
        self.amp_parts.iter().map(move |part| {
            let html = Decoded::new(part.body.bytes(&self.bytes), part.encoding);
            let own_lines = LineIndex::new(html.text.as_bytes());
            let locate = |offset| match &part.body {
                Body::Plain(span) => {
                    let TextPosition { line, column, .. } = own_lines.locate(offset);
                    let line = lines.locate(span.start()).line - 1 + line;
                    TextPosition { offset: span.start() + html.byte_offset(offset), line, column }
                }
                Body::Encoded { start, decoded } => {
                    let encoded = start + decoded.to_encoded.original(html.byte_offset(offset));
                    lines.locate(encoded.min(self.bytes.len()))
                }
                Body::Attached { start, .. } => lines.locate(*start),
            };
            read(&Source::embedded(&html.text, |offset| {
                let position = locate(offset);
                TextPosition { offset: self.mark_length + position.offset, ..position }
            }))
        })
    }
}

fn count_forwarded(bytes: &[u8]) -> usize {
    let lowercase = bytes.to_ascii_lowercase();
    ["message/rfc822", "message/global"]
        .iter()
        .map(|kind| memchr::memmem::find_iter(&lowercase, kind).count())
        .sum()
}

fn count_amp_headers(bytes: &[u8]) -> usize {
    let lines = bytes
        .split(|byte| b"\r\n".contains(byte))
        .filter_map(|line| line.split_at_checked("content-type:".len()));
    let types = lines
        .filter(|(name, _)| name.eq_ignore_ascii_case(b"content-type:"))
        .map(|(_, value)| value.trim_ascii().to_ascii_lowercase());
    types.filter(|kind| kind.starts_with(format!("text/{EMAIL_SUBTYPE}").as_bytes())).count()
}

impl Body {
    fn bytes<'a>(&'a self, file: &'a [u8]) -> &'a [u8] {
        match self {
            Self::Plain(span) => &file[span.range()],
            Self::Encoded { decoded, .. } => &decoded.bytes,
            Self::Attached { bytes, .. } => bytes,
        }
    }
}

#[derive(Default)]
struct Found {
    amp_parts: Vec<AmpPart>,
    mislabelled: Vec<Span>,
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    /// The bytes that were parsed, from `start` on.
    file: &'a [u8],
    start: usize,
    is_resaved: bool,
    /// Where those bytes are encoded in the real file, if they are an attachment's.
    attachment: Option<Span>,
}

impl Reader<'_> {
    /// Adds the AMP parts of one message, and of those that it forwards.
    fn collect(self, parts: &[MessagePart], found: &mut Found) -> Result<(), ReadError> {
        // For each part in a `multipart/alternative`: all the parts in that.
        let mut alternatives = FxHashMap::default();
        let mut first = None;
        let header_of = |part: &MessagePart| self.attachment.unwrap_or_else(|| self.header(part));
        for (index, part) in parts.iter().enumerate() {
            match &part.body {
                PartType::Multipart(children) if has_subtype(part, "alternative") => {
                    alternatives.extend(children.iter().map(|&child| (child as usize, children)));
                }
                PartType::Message(inner) if part.encoding == TransferEncoding::None => {
                    self.collect(&inner.parts, found)?
                }
                PartType::Message(inner) => {
                    let attachment = self.attachment.or(Some(self.header(part)));
                    Reader { file: &inner.raw_message, start: 0, attachment, ..self }
                        .collect(&inner.parts, found)?;
                }
                PartType::Binary(file)
                    if self.attachment.is_none()
                        && part.attachment_name().is_some_and(|name| name.ends_with(".eml")) =>
                {
                    if count_forwarded(file) > MAX_FORWARDED {
                        return Err(ReadError::ForwardedTooOften { limit: MAX_FORWARDED });
                    }
                    let inner = MessageParser::default().parse(&**file).unwrap_or_default();
                    Reader { file, start: 0, attachment: Some(self.header(part)), ..self }
                        .collect(&inner.parts, found)?;
                }
                _ if has_subtype(part, EMAIL_SUBTYPE) => {
                    let header = header_of(part);
                    // A second AMP part is an error, so only the first needs its fallbacks.
                    let beside = alternatives.get(&index).filter(|_| first.is_none());
                    let beside = beside.into_iter().copied().flatten().map(|&it| it as usize);
                    found.amp_parts.push(AmpPart {
                        header,
                        earlier: first,
                        is_alternative: alternatives.contains_key(&index),
                        fallbacks: beside
                            .filter_map(|it| Fallback::of(parts, it, it < index, header_of))
                            .collect(),
                        encoding: self.encoding(part),
                        body: self.body(part).ok_or(ReadError::DamagedPart)?,
                    });
                    first.get_or_insert(header);
                }
                _ => {}
            }
        }
        let mislabelled =
            parts.iter().filter(|it| first.is_none() && fallback::is_mislabelled_amp(it));
        found.mislabelled.extend(mislabelled.map(header_of));
        Ok(())
    }

    fn header(self, part: &MessagePart) -> Span {
        let header = part.headers.iter().find(|header| header.name == HeaderName::ContentType);
        let offset =
            self.start + header.map_or(part.offset_header, |header| header.offset_start) as usize;
        let value = self.file.get(offset..).unwrap_or_default().trim_ascii_start();
        let length =
            value.iter().take_while(|byte| byte.is_ascii_graphic() && **byte != b';').count();
        Span::sized(self.file.len() - value.len(), length)
    }

    fn encoding(self, part: &MessagePart) -> &'static Encoding {
        let label = part.content_type().and_then(|kind| kind.attribute("charset"));
        let declared = label.and_then(|label| Encoding::for_label_no_replacement(label.as_bytes()));
        declared
            .filter(|_| !self.is_resaved || part.encoding != TransferEncoding::None)
            .unwrap_or(UTF_8)
    }

    fn body(self, part: &MessagePart) -> Option<Body> {
        let span: Span = Span::<()>::new(
            part.offset_body as usize,
            part.offset_end.max(part.offset_body) as usize,
        )
        .shifted(self.start);
        let bytes = self.file.get(span.range()).filter(|_| !part.is_encoding_problem)?;
        let body = match part.encoding {
            TransferEncoding::None => Body::Plain(span),
            TransferEncoding::Base64 => {
                Body::Encoded { start: span.start(), decoded: transfer::base64(bytes)? }
            }
            TransferEncoding::QuotedPrintable => {
                Body::Encoded { start: span.start(), decoded: transfer::quoted_printable(bytes) }
            }
        };
        Some(match self.attachment {
            Some(header) => {
                Body::Attached { start: header.start(), bytes: body.bytes(self.file).into() }
            }
            None => body,
        })
    }
}
