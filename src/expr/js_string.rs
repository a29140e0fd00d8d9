//! JavaScript strings, and how amp-bind writes them as literals.

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

/// A string of UTF-16 units, in which a surrogate may stand alone.
#[derive(Clone, Debug, Default, Eq, PartialOrd, Ord)]
pub struct JsString(Rc<[u16]>);

impl JsString {
    /// The value of a string literal, given what stands between its quotes.
    ///
    /// AMP unescapes quotes, tries the result as JSON, and keeps it as it is when that fails.
    pub fn from_literal(body: &str) -> Self {
        if !body.contains('\\') {
            return body.into();
        }
        let mut plain = String::with_capacity(body.len());
        for (at, c) in body.char_indices() {
            if c != '\\' || !body[at + 1..].starts_with(['\'', '"']) {
                plain.push(c);
            }
        }
        Self::from_json(&plain.replace('"', "\\\"")).unwrap_or_else(|| plain.as_str().into())
    }

    /// The value of a JSON string, given what stands between its quotes.
    pub fn from_json(body: &str) -> Option<Self> {
        let mut units = Vec::with_capacity(body.len());
        let mut source = body.encode_utf16();
        let mut next =
            || source.next().map(|unit| (unit, char::from_u32(unit.into()).unwrap_or('?')));
        while let Some((unit, c)) = next() {
            units.push(match c {
                '\0'..' ' | '"' => return None,
                '\\' => match next()? {
                    (unit, '"' | '\\' | '/') => unit,
                    (_, 'b') => 8,
                    (_, 't') => 9,
                    (_, 'n') => 10,
                    (_, 'f') => 12,
                    (_, 'r') => 13,
                    (_, 'u') => (0..4)
                        .try_fold(0, |sum, _| Some(sum * 16 + next()?.1.to_digit(16)? as u16))?,
                    _ => return None,
                },
                _ => unit,
            });
        }
        Some(units.into())
    }

    /// The value of a valid JSON string, given its quotes too.
    pub fn from_json_string(quoted: &str) -> Self {
        let body = &quoted[1..quoted.len() - 1];
        if body.bytes().any(|byte| byte == b'\\') {
            Self::from_json(body).unwrap_or_default()
        } else {
            body.into()
        }
    }

    /// Whether the two are one copy, which is quicker to tell than whether they are equal.
    pub fn is_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    /// The text, escaped so that it means the same in an expression, an `on` attribute, JSON and HTML.
    pub fn escaped(&self) -> String {
        let mut body = String::with_capacity(self.len());
        for &unit in self.iter() {
            match u8::try_from(unit) {
                Ok(byte @ b' '..=b'~') if !b"'\"\\{}<&|%".contains(&byte) => body.push(byte.into()),
                _ => write!(body, "\\u{unit:04x}").expect("strings accept writes"),
            }
        }
        body
    }

    #[inline]
    pub fn is(&self, text: &str) -> bool {
        self.iter().copied().eq(text.encode_utf16())
    }

    /// The array index that this key spells, if it does.
    #[inline]
    pub fn as_index(&self) -> Option<usize> {
        if !matches!(self.len(), 1..=10) || (self.len() > 1 && self[0] == u16::from(b'0')) {
            return None;
        }
        let digit = |unit: &u16| char::from_u32((*unit).into())?.to_digit(10).map(u64::from);
        let index = self.iter().try_fold(0, |sum, unit| Some(sum * 10 + digit(unit)?))?;
        (index < u64::from(u32::MAX)).then_some(index as usize)
    }
}

impl PartialEq for JsString {
    fn eq(&self, other: &Self) -> bool {
        self.is_same(other) || (self.first() == other.first() && self.0 == other.0)
    }
}

impl Deref for JsString {
    type Target = [u16];

    fn deref(&self) -> &[u16] {
        &self.0
    }
}

impl From<&str> for JsString {
    fn from(text: &str) -> Self {
        if text.is_ascii() {
            Self(text.bytes().map(u16::from).collect())
        } else {
            Self(text.encode_utf16().collect())
        }
    }
}

impl From<&[u16]> for JsString {
    fn from(units: &[u16]) -> Self {
        Self(units.into())
    }
}

impl From<Vec<u16>> for JsString {
    fn from(units: Vec<u16>) -> Self {
        Self(units.into())
    }
}

impl Hash for JsString {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl fmt::Display for JsString {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&String::from_utf16_lossy(self))
    }
}
