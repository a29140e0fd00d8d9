//! Splits HTML into tags and comments, by the WHATWG tokenizer's rules. It copies nothing, and
//! passes over text. `tests.rs` compares it with lol_html.

use super::initials::Initials;
use crate::text::Span;
use crate::text::search::{first_in_blocks, first_of};
use memchr::{memchr, memmem};

pub enum Token {
    StartTag {
        name: Span,
        tag: Span,
        is_self_closing: bool,
    },
    EndTag {
        name: Span,
        tag: Span,
    },
    /// Without its delimiters.
    Comment(Span),
}

#[derive(Clone, Copy)]
pub struct RawAttribute {
    pub name: Span,
    /// Without its quotes.
    pub value: Span,
    pub(super) initials: Initials,
}

pub struct Tokenizer<'a> {
    bytes: &'a [u8],
    offset: usize,
    /// In SVG and MathML, `<![CDATA[…]]>` holds text.
    pub allows_cdata: bool,
}

const NAME_ENDS: &[u8; 7] = b" \n\t\r\x0c/>";
const ATTRIBUTE_NAME_ENDS: &[u8; 8] = b" \n\t\r\x0c/>=";
const BARE_VALUE_ENDS: &[u8; 6] = b" \n\t\r\x0c>";

impl<'a> Tokenizer<'a> {
    pub fn new(bytes: &'a [u8], offset: usize) -> Self {
        Self { bytes, offset, allows_cdata: false }
    }

    /// The attributes of a start tag are added to `attributes`. A tag that the text cuts short
    /// is dropped, as in a browser.
    #[inline(never)]
    pub fn next(&mut self, attributes: &mut Vec<RawAttribute>) -> Option<Token> {
        self.next_inlined(attributes)
    }

    /// For the one loop that reads whole pages.
    #[inline(always)]
    pub(super) fn next_inlined(&mut self, attributes: &mut Vec<RawAttribute>) -> Option<Token> {
        loop {
            let start = self.offset + first_in_blocks(b"<", self.rest())?;
            self.offset = start + 1;
            match self.rest() {
                [first, ..] if first.is_ascii_alphabetic() => {
                    let name = self.take_until(NAME_ENDS);
                    let earlier = attributes.len();
                    let Some(is_self_closing) =
                        self.attributes(|attribute| attributes.push(attribute))
                    else {
                        attributes.truncate(earlier);
                        return None;
                    };
                    return Some(Token::StartTag {
                        name,
                        tag: Span::new(start, self.offset),
                        is_self_closing,
                    });
                }
                [b'/', first, ..] if first.is_ascii_alphabetic() => {
                    self.offset += 1;
                    let name = self.take_until(NAME_ENDS);
                    if self.rest().starts_with(b">") {
                        self.offset += 1;
                    } else {
                        self.offset = Self::new(self.bytes, self.offset).end_of_tag()?;
                    }
                    return Some(Token::EndTag { name, tag: Span::new(start, self.offset) });
                }
                [b'!', b'-', b'-', ..] => return self.comment(),
                rest if self.allows_cdata && rest.starts_with(b"![CDATA[") => {
                    self.offset += memmem::find(rest, b"]]>")?;
                }
                rest @ [b'!' | b'?' | b'/', ..] => self.offset += memchr(b'>', rest)?,
                _ => {}
            }
        }
    }

    /// Passes over the content of an element such as `<style>`, and gives the offset of its end.
    #[inline(always)]
    pub fn skip_raw_text(&mut self, name: &[u8]) -> usize {
        let rest = self.rest();
        let is_tag_at = |at: usize| {
            rest.get(at..at + name.len()).is_some_and(|found| found.eq_ignore_ascii_case(name))
                && rest.get(at + name.len()).is_some_and(|byte| NAME_ENDS.contains(byte))
        };
        // In a script, `<!--` and then `<script` make the next `</script` plain text, until `-->`.
        let is_script = name.eq_ignore_ascii_case(b"script");
        let mut in_comment = false;
        let mut in_inner_script = false;
        let end =
            memchr::memchr2_iter(b'<', if is_script { b'>' } else { b'<' }, rest).find(|&at| {
                match &rest[at..] {
                    [b'<', b'/', ..] if is_tag_at(at + 2) => {
                        return !std::mem::take(&mut in_inner_script);
                    }
                    [b'<', b'!', b'-', b'-', ..] => in_comment = is_script,
                    [b'<', ..] => in_inner_script |= in_comment && is_tag_at(at + 1),
                    _ if rest[..at].ends_with(b"--") => {
                        (in_comment, in_inner_script) = (false, false)
                    }
                    _ => {}
                }
                false
            });
        self.offset += end.unwrap_or(rest.len());
        self.offset
    }

    fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.offset..).unwrap_or_default()
    }

    #[inline(always)]
    fn take_until<const N: usize>(&mut self, ends: &[u8; N]) -> Span {
        let start = self.offset;
        self.offset = first_of(ends, self.rest()).map_or(self.bytes.len(), |length| start + length);
        Span::new(start, self.offset)
    }

    fn skip_space(&mut self) {
        while self.bytes.get(self.offset).is_some_and(u8::is_ascii_whitespace) {
            self.offset += 1;
        }
    }

    #[cold]
    fn end_of_tag(mut self) -> Option<usize> {
        self.attributes(drop).map(|_| self.offset)
    }

    /// Reads to the end of the tag, and says whether that is `/>`.
    #[inline(always)]
    fn attributes(&mut self, mut add: impl FnMut(RawAttribute)) -> Option<bool> {
        loop {
            self.skip_space();
            let start = self.offset;
            let first = *self.rest().first()?;
            self.offset += 1;
            match first {
                b'>' => return Some(false),
                b'/' if self.rest().starts_with(b">") => {
                    self.offset += 1;
                    return Some(true);
                }
                b'/' => {}
                _ => {
                    let name = Span::new(start, self.take_until(ATTRIBUTE_NAME_ENDS).end());
                    let initials = Initials::at(self.bytes, name);
                    add(RawAttribute { name, value: self.value(name)?, initials });
                }
            }
        }
    }

    #[inline(always)]
    fn value(&mut self, name: Span) -> Option<Span> {
        if self.rest().starts_with(b"=\"") {
            self.offset += 1;
        } else {
            self.skip_space();
            if !self.rest().starts_with(b"=") {
                return Some(Span::sized(name.end(), 0));
            }
            self.offset += 1;
            self.skip_space();
        }
        let [quote @ (b'"' | b'\''), inside @ ..] = self.rest() else {
            return Some(self.take_until(BARE_VALUE_ENDS));
        };
        let value = Span::sized(self.offset + 1, first_in_blocks(&[*quote], inside)?);
        self.offset = value.end() + 1;
        Some(value)
    }

    #[inline(always)]
    fn comment(&mut self) -> Option<Token> {
        let start = self.offset + "!--".len();
        // The dashes that open a comment can also close it, as in `<!-->`.
        let text_end = |close: usize| match &self.bytes[..close] {
            [.., b'-', b'-'] => Some((close - 2).max(start)),
            [.., b'-', b'-', b'!'] if close >= start + 3 => Some(close - 3),
            _ => None,
        };
        let mut closes = memchr::memchr_iter(b'>', &self.bytes[start..]).map(|at| start + at);
        let (close, end) = closes.find_map(|close| Some((close, text_end(close)?)))?;
        self.offset = close + 1;
        Some(Token::Comment(Span::new(start, end)))
    }
}
