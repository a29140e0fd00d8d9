//! Finds where `JSON.parse` would refuse a text, and why. serde_json gives the cause only as prose.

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

struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl Reader<'_> {
    /// It keeps its own stack, so that any depth is safe.
    fn document(&mut self) -> Result<(), JsonFault> {
        let mut closers = Vec::new();
        loop {
            if closers.last() == Some(&b'}') {
                self.key()?;
            }
            if let Some(closer) = self.value()? {
                closers.push(closer);
                continue;
            }
            loop {
                let Some(&closer) = closers.last() else {
                    self.skip_space();
                    return self.require(self.offset == self.bytes.len(), JsonFault::TrailingText);
                };
                if self.take_mark(b',') {
                    break;
                }
                let is_closed = self.take_mark(closer);
                self.require(is_closed, JsonFault::ExpectedCommaOr(closer.into()))?;
                closers.pop();
            }
        }
    }

    fn key(&mut self) -> Result<(), JsonFault> {
        if !self.take_mark(b'"') {
            return Err(JsonFault::ExpectedKey);
        }
        self.string()?;
        if self.take_mark(b':') { Ok(()) } else { Err(JsonFault::ExpectedColon) }
    }

    /// Reads a whole value, or else opens an array or object that has items, and gives its closer.
    fn value(&mut self) -> Result<Option<u8>, JsonFault> {
        for [opener, closer] in [*b"[]", *b"{}"] {
            if self.take_mark(opener) {
                return Ok(Some(closer).filter(|_| !self.take_mark(closer)));
            }
        }
        let rest = &self.bytes[self.offset..];
        if let Some(word) =
            ["null", "true", "false"].iter().find(|word| rest.starts_with(word.as_bytes()))
        {
            self.offset += word.len();
        } else if self.take(b"\"") {
            self.string()?;
        } else if matches!(rest.first(), Some(b'-' | b'0'..=b'9')) {
            self.number()?;
        } else {
            return Err(JsonFault::ExpectedValue);
        }
        Ok(None)
    }

    /// Reads what follows the opening quote.
    fn string(&mut self) -> Result<(), JsonFault> {
        loop {
            self.take_while(|byte| !matches!(byte, b'"' | b'\\' | ..b' '));
            if self.take(b"\"") {
                return Ok(());
            } else if !self.take(b"\\") {
                return Err(JsonFault::ControlCharacter);
            }
            let is_valid = if self.take(b"u") {
                (0..4).all(|_| self.take(b"0123456789abcdefABCDEF"))
            } else {
                self.take(b"\"\\/bfnrt")
            };
            self.require(is_valid, JsonFault::InvalidEscape)?;
        }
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
        self.offset += usize::from(is_next);
        is_next
    }

    fn take_mark(&mut self, mark: u8) -> bool {
        self.skip_space();
        self.take(&[mark])
    }

    fn take_while(&mut self, test: impl Fn(u8) -> bool) -> bool {
        let length = self.bytes[self.offset..].iter().take_while(|byte| test(**byte)).count();
        self.offset += length;
        length > 0
    }

    fn skip_space(&mut self) {
        self.take_while(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r'));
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
