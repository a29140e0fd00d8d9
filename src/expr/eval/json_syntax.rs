//! JSON's grammar: where `JSON.parse` would refuse a text and why, or else the text's parts.
//! serde_json gives the cause only as prose.

use crate::text::runs::{plain_string_length, skip_space};
use smallvec::SmallVec;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JsonError {
    pub offset: usize,
    pub fault: JsonFault,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JsonFault {
    EndsEarly,
    ExpectedValue,
    ExpectedKey,
    ExpectedColon,
    ExpectedCommaOr(char),
    TrailingText,
    InvalidNumber,
    InvalidEscape,
    ControlCharacter,
}

impl fmt::Display for JsonFault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::EndsEarly => "it ends too early",
            Self::ExpectedValue => "expected a value",
            Self::ExpectedKey => "a key needs double quotes",
            Self::ExpectedColon => "expected `:`",
            Self::ExpectedCommaOr(closer) => {
                return write!(formatter, "expected `,` or `{closer}`");
            }
            Self::TrailingText => "there is text after the value",
            Self::InvalidNumber => "invalid number",
            Self::InvalidEscape => "invalid escape",
            Self::ControlCharacter => "a string holds a line break or another control character",
        })
    }
}

pub fn check_json(json: &str) -> Result<(), JsonError> {
    let mut reader = Reader { bytes: json.as_bytes(), offset: 0 };
    reader.document().map_err(|fault| JsonError {
        offset: reader.offset,
        fault: if reader.offset == json.len() { JsonFault::EndsEarly } else { fault },
    })
}

/// The items of a valid array, or the members of a valid object with their keys, as written.
pub fn json_parts(json: &str) -> impl Iterator<Item = (Option<&str>, &str)> {
    let mut reader = Reader { bytes: json.as_bytes(), offset: 1 };
    std::iter::from_fn(move || {
        let mut read = |part: fn(&mut Reader) -> Result<(), JsonFault>, mark| {
            reader.skip_space();
            let start = reader.offset;
            let end = part(&mut reader).ok().map(|()| reader.offset)?;
            reader.take_mark(mark);
            Some(&json[start..end])
        };
        let key = if json.starts_with('{') { Some(read(|it| it.key(), b':')?) } else { None };
        Some((key, read(|it| it.whole_value(), b',')?))
    })
}

struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl Reader<'_> {
    fn document(&mut self) -> Result<(), JsonFault> {
        self.whole_value()?;
        self.skip_space();
        self.require(self.offset == self.bytes.len(), JsonFault::TrailingText)
    }

    /// Reads a value with all that is in it. It keeps its own stack, so that any depth is safe.
    fn whole_value(&mut self) -> Result<(), JsonFault> {
        let mut closers = SmallVec::<[u8; 16]>::new();
        loop {
            if closers.last() == Some(&b'}') {
                self.key()?;
                let has_colon = self.take_mark(b':');
                self.require(has_colon, JsonFault::ExpectedColon)?;
            }
            if let Some(closer) = self.value()? {
                closers.push(closer);
                continue;
            }
            loop {
                let Some(&closer) = closers.last() else { return Ok(()) };
                if self.take_mark(b',') {
                    break;
                }
                let is_closed = self.take_mark(closer);
                self.require(is_closed, JsonFault::ExpectedCommaOr(closer.into()))?;
                closers.pop();
            }
        }
    }

    #[inline]
    fn key(&mut self) -> Result<(), JsonFault> {
        if self.take_mark(b'"') { self.string() } else { Err(JsonFault::ExpectedKey) }
    }

    /// Reads a whole value, or else opens an array or object that has items, and gives its closer.
    fn value(&mut self) -> Result<Option<u8>, JsonFault> {
        self.skip_space();
        match self.bytes[self.offset..] {
            [b'"', ..] => {
                self.offset += 1;
                self.string()?;
            }
            [opener @ (b'[' | b'{'), ..] => {
                self.offset += 1;
                let closer = if opener == b'[' { b']' } else { b'}' };
                return Ok(Some(closer).filter(|_| !self.take_mark(closer)));
            }
            [b'-' | b'0'..=b'9', ..] => self.number()?,
            [b'n', b'u', b'l', b'l', ..] | [b't', b'r', b'u', b'e', ..] => self.offset += 4,
            [b'f', b'a', b'l', b's', b'e', ..] => self.offset += 5,
            _ => return Err(JsonFault::ExpectedValue),
        }
        Ok(None)
    }

    /// Reads what follows the opening quote.
    #[inline]
    fn string(&mut self) -> Result<(), JsonFault> {
        loop {
            self.offset += plain_string_length(&self.bytes[self.offset..]);
            if self.take(b"\"") {
                return Ok(());
            }
            self.escape()?;
        }
    }

    #[cold]
    fn escape(&mut self) -> Result<(), JsonFault> {
        if !self.take(b"\\") {
            return Err(JsonFault::ControlCharacter);
        }
        let is_valid = if self.take(b"u") {
            (0..4).all(|_| self.take(b"0123456789abcdefABCDEF"))
        } else {
            self.take(b"\"\\/bfnrt")
        };
        self.require(is_valid, JsonFault::InvalidEscape)
    }

    fn number(&mut self) -> Result<(), JsonFault> {
        let digits = |reader: &mut Self| reader.take_while(|byte| byte.is_ascii_digit());
        self.take(b"-");
        let mut is_valid = if self.take(b"0") { !digits(self) } else { digits(self) };
        if is_valid && self.take(b".") {
            is_valid = digits(self);
        }
        if is_valid && self.take(b"eE") {
            self.take(b"+-");
            is_valid = digits(self);
        }
        self.require(is_valid, JsonFault::InvalidNumber)
    }

    fn require(&self, condition: bool, fault: JsonFault) -> Result<(), JsonFault> {
        if condition { Ok(()) } else { Err(fault) }
    }

    fn take(&mut self, any_of: &[u8]) -> bool {
        let is_next = self.bytes.get(self.offset).is_some_and(|byte| any_of.contains(byte));
        if is_next {
            self.offset += 1;
        }
        is_next
    }

    #[inline]
    fn take_mark(&mut self, mark: u8) -> bool {
        self.skip_space();
        self.take(&[mark])
    }

    fn take_while(&mut self, test: impl Fn(u8) -> bool) -> bool {
        let length = self.bytes[self.offset..].iter().take_while(|byte| test(**byte)).count();
        self.offset += length;
        length > 0
    }

    #[inline]
    fn skip_space(&mut self) {
        let is_space = |byte: &u8| matches!(byte, b' ' | b'\t' | b'\n' | b'\r');
        self.offset = skip_space(self.bytes, self.offset, is_space);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(30_000))]

        #[test]
        fn agrees_with_serde_json(json in r#"(\[|\]|\{"a":|\}|"é"|[,:"\\ \n.e+-]|0|12|null|tru|\\u00e9){0,7}"#) {
            let expected = serde_json::from_str::<serde::de::IgnoredAny>(&json).is_ok();
            prop_assert_eq!(check_json(&json).is_ok(), expected);
        }
    }
}
