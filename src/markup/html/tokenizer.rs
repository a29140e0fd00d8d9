//! Splits HTML into tags and comments, by the WHATWG tokenizer's rules. It copies nothing, and
//! passes over text. `tests.rs` compares it with lol_html.

use super::name_key::NameKey;
use crate::text::Span;
use crate::text::runs::{lowercase_length, skip_space};
use crate::text::search::{first_in_blocks, first_of};
use crate::text::simd::{in_block, positions};
use memchr::{memchr, memmem};

pub enum Token {
    StartTag {
        name: Name,
        tag: Span,
        is_self_closing: bool,
    },
    EndTag {
        name: Name,
        tag: Span,
    },
    /// A comment's text, without its delimiters.
    Comment(Span),
}

/// The name of a tag or an attribute.
#[derive(Clone, Copy)]
pub struct Name {
    pub span: Span,
    pub(super) key: NameKey,
}

#[derive(Clone, Copy)]
pub struct RawAttribute {
    pub name: Name,
    /// The place of the value, without its quotes.
    pub value: Span,
}

impl Name {
    /// The name that is the whole of `text`.
    pub(super) fn of(text: &str) -> Self {
        Self { span: Span::whole(text), key: NameKey::of(text.as_bytes()).in_lower_case() }
    }

    /// Whether this name equals another, ignoring case. The other's spelling is seldom needed.
    #[inline(always)]
    pub(super) fn is<'o>(
        self,
        text: &[u8],
        key: NameKey,
        spelling: impl FnOnce() -> &'o [u8],
    ) -> bool {
        self.key == key && (!key.is_long() || is_same_name(&text[self.span.range()], spelling()))
    }

    #[inline]
    pub(super) fn is_same(self, other: Self, text: &[u8]) -> bool {
        self.is(text, other.key, || &text[other.span.range()])
    }
}

#[inline]
fn is_same_name(one: &[u8], other: &[u8]) -> bool {
    #[cold]
    fn in_any_case(one: &[u8], other: &[u8]) -> bool {
        one.eq_ignore_ascii_case(other)
    }
    one == other || in_any_case(one, other)
}

pub struct Tokenizer<'a> {
    bytes: &'a [u8],
    offset: usize,
    /// In SVG and MathML, `<![CDATA[…]]>` holds text.
    pub allows_cdata: bool,
}

const BARE_VALUE_ENDS: &[u8; 6] = b" \n\t\r\x0c>";

fn ends_tag_name(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\t' | b'\r' | b'\x0c' | b'/' | b'>')
}

fn ends_attribute_name(byte: u8) -> bool {
    byte == b'=' || ends_tag_name(byte)
}

impl<'a> Tokenizer<'a> {
    pub fn new(bytes: &'a [u8], offset: usize) -> Self {
        Self { bytes, offset, allows_cdata: false }
    }

    /// Reads the next token. The attributes of a start tag are added to `attributes`.
    /// A tag that the text cuts short is dropped, as in a browser.
    #[inline(never)]
    pub fn next(&mut self, attributes: &mut Vec<RawAttribute>) -> Option<Token> {
        self.next_inlined(attributes)
    }

    /// An inlined [`Self::next`], for the one loop that reads whole pages.
    #[inline(always)]
    pub(super) fn next_inlined(&mut self, attributes: &mut Vec<RawAttribute>) -> Option<Token> {
        loop {
            let start = self.offset + first_in_blocks(b"<", self.rest())?;
            self.offset = start + 1;
            match self.rest() {
                [first, ..] if first.is_ascii_alphabetic() => {
                    let name = self.name(ends_tag_name);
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
                    let name = self.name(ends_tag_name);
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
    pub fn skip_raw_text(&mut self, name: &[u8]) -> usize {
        self.offset += raw_text_length(self.rest(), name);
        self.offset
    }

    #[inline]
    fn rest(&self) -> &'a [u8] {
        &self.bytes[self.offset..]
    }

    /// Reads a name, whose first byte can be any.
    #[inline(always)]
    fn name(&mut self, is_end: fn(u8) -> bool) -> Name {
        let start = self.offset;
        // Nearly every name is short and in lower case.
        let rest = self.rest();
        let (length, key) = if let Some([block @ .., _]) = rest.first_chunk::<17>()
            && let length @ 1.. = lowercase_length(block)
            && is_end(rest[usize::from(length)])
        {
            (length.into(), NameKey::at_start(block.as_chunks().0[0], length))
        } else {
            any_name(rest, is_end)
        };
        self.offset += length;
        Name { span: Span::sized(start, length), key }
    }

    #[inline]
    fn skip_space(&mut self) {
        self.offset = skip_space(self.bytes, self.offset, u8::is_ascii_whitespace);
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
            match self.rest() {
                [b'>', ..] => break,
                [b'/', b'>', ..] => {
                    self.offset += 2;
                    return Some(true);
                }
                [] => return None,
                [b'/', ..] => self.offset += 1,
                _ if let Some(attribute) = self.common_attribute() => add(attribute),
                _ => {
                    let name = self.name(ends_attribute_name);
                    add(RawAttribute { name, value: self.value()? });
                }
            }
        }
        self.offset += 1;
        Some(false)
    }

    /// A short `name="value"`, whose three ends can be looked for at once.
    #[inline(always)]
    fn common_attribute(&mut self) -> Option<RawAttribute> {
        let block: &[u8; 64] = self.rest().first_chunk()?;
        let length = lowercase_length(block.first_chunk()?);
        let value_start = usize::from(length) + 2;
        let quotes = in_block(block, |bytes| positions(b"\"", bytes));
        let closers = quotes & quotes.wrapping_sub(1);
        if length == 0 || block[length.into()..value_start] != *b"=\"" || closers == 0 {
            return None;
        }
        let key = NameKey::at_start(*block.first_chunk()?, length);
        let name = Name { span: Span::sized(self.offset, length.into()), key };
        let end = self.offset + closers.trailing_zeros() as usize;
        let value = Span::new(self.offset + value_start, end);
        self.offset = end + 1;
        Some(RawAttribute { name, value })
    }

    #[inline]
    fn value(&mut self) -> Option<Span> {
        if let [b'=', b'"', inside @ ..] = self.rest() {
            let value = Span::sized(self.offset + 2, first_in_blocks(b"\"", inside)?);
            self.offset = value.end() + 1;
            return Some(value);
        }
        let name_end = self.offset;
        self.skip_space();
        if !self.rest().starts_with(b"=") {
            return Some(Span::sized(name_end, 0));
        }
        self.offset += 1;
        self.skip_space();
        let [quote @ (b'"' | b'\''), inside @ ..] = self.rest() else {
            let length = first_of(BARE_VALUE_ENDS, self.rest())?;
            self.offset += length;
            return Some(Span::new(self.offset - length, self.offset));
        };
        let value = Span::sized(self.offset + 1, memchr(*quote, inside)?);
        self.offset = value.end() + 1;
        Some(value)
    }

    #[inline]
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

#[inline(never)]
fn any_name(text: &[u8], is_end: impl Fn(u8) -> bool) -> (usize, NameKey) {
    let length = 1 + text[1..].iter().take_while(|&&byte| !is_end(byte)).count();
    (length, NameKey::of(&text[..length]).in_lower_case())
}

/// The length of the text before the end tag of this name.
#[inline(never)]
fn raw_text_length(text: &[u8], name: &[u8]) -> usize {
    let is_tag_at = |at: usize| {
        text.get(at + name.len()).is_some_and(|&byte| ends_tag_name(byte))
            && is_same_name(&text[at..at + name.len()], name)
    };
    if text.starts_with(b"</") && is_tag_at(2) {
        return 0;
    }
    // In a script, `<!--` and then `<script` make the next `</script` plain text, until `-->`.
    let is_script = name.eq_ignore_ascii_case(b"script");
    let mut in_comment = false;
    let mut in_inner_script = false;
    let mut marks = memchr::memchr2_iter(b'<', if is_script { b'>' } else { b'<' }, text);
    let end = marks.find(|&at| {
        match &text[at..] {
            [b'<', b'/', ..] if is_tag_at(at + 2) => return !std::mem::take(&mut in_inner_script),
            [b'<', b'!', b'-', b'-', ..] => in_comment = is_script,
            [b'<', ..] => in_inner_script |= in_comment && is_tag_at(at + 1),
            _ if text[..at].ends_with(b"--") => (in_comment, in_inner_script) = (false, false),
            _ => {}
        }
        false
    });
    end.unwrap_or(text.len())
}
