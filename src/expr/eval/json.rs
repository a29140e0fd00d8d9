//! Values to and from JSON, as JavaScript reads it: `1e999` and lone surrogates are valid.

use super::value::MAX_DEPTH;
use super::{
    EvalError, EvalResult, JsonError, Members, Object, Origin, Value, check_json, json_parts,
};
use crate::expr::JsString;
use std::fmt::{self, Write};
use std::rc::Rc;

/// Why a text cannot be the state.
#[derive(Debug)]
pub enum StateError {
    Json(JsonError),
    NotAnObject { found: &'static str },
    Refused(EvalError),
}

impl fmt::Display for StateError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Json(error) => {
                write!(formatter, "invalid JSON at byte {}: {}", error.offset + 1, error.fault)
            }
            Self::NotAnObject { found } => {
                write!(formatter, "the state must be a JSON object, not {found}")
            }
            Self::Refused(error) => error.fmt(formatter),
        }
    }
}

impl Object {
    /// A whole state, from a JSON object.
    pub fn state_from_json(json: &str) -> Result<Rc<Self>, StateError> {
        check_json(json).map_err(StateError::Json)?;
        match read(json.trim_ascii(), 0).map_err(StateError::Refused)? {
            Value::Object(object) => {
                Self::new(object.members.clone(), Origin::Global).map_err(StateError::Refused)
            }
            other => Err(StateError::NotAnObject { found: other.kind() }),
        }
    }
}

impl Value {
    pub fn from_json(json: &str) -> EvalResult {
        check_json(json).map_err(|error| EvalError::thrown(StateError::Json(error).to_string()))?;
        read(json.trim_ascii(), 0)
    }

    /// JSON, with `{"$":"NaN"}` and the like for the values that JSON lacks.
    pub fn to_json(&self) -> String {
        let mut json = String::new();
        self.write_json(&mut json).expect("strings accept writes");
        json
    }

    fn write_json(&self, out: &mut String) -> fmt::Result {
        match self {
            Self::Undefined => out.write_str(r#"{"$":"undefined"}"#),
            Self::Null | Self::Function => out.write_str("null"),
            Self::Bool(value) => write!(out, "{value}"),
            Self::Number(value) if value.is_finite() => {
                out.write_str(ryu_js::Buffer::new().format(*value))
            }
            Self::Number(value) => {
                write!(out, r#"{{"$":"{}"}}"#, ryu_js::Buffer::new().format(*value))
            }
            Self::String(text) => write_string(text, out),
            Self::Array(array) => {
                out.push('[');
                for (index, item) in array.items.iter().enumerate() {
                    out.push_str(if index > 0 { "," } else { "" });
                    item.write_json(out)?;
                }
                out.write_char(']')
            }
            Self::Object(object) => {
                out.push('{');
                for (index, (key, value)) in object.ordered().into_iter().enumerate() {
                    out.push_str(if index > 0 { "," } else { "" });
                    write_string(key, out)?;
                    out.push(':');
                    value.write_json(out)?;
                }
                out.write_char('}')
            }
        }
    }
}

fn write_string(text: &JsString, out: &mut String) -> fmt::Result {
    out.push('"');
    for decoded in char::decode_utf16(text.iter().copied()) {
        match decoded {
            Ok(c @ ('"' | '\\')) => write!(out, "\\{c}"),
            Ok('\n') => out.write_str("\\n"),
            Ok('\t') => out.write_str("\\t"),
            Ok(c @ '\0'..' ') => write!(out, "\\u{:04x}", u32::from(c)),
            Ok(c) => out.write_char(c),
            Err(lone) => write!(out, "\\u{:04x}", lone.unpaired_surrogate()),
        }?;
    }
    out.write_char('"')
}

/// The value of some JSON, which must be valid and have no space around it.
fn read(json: &str, depth: usize) -> EvalResult {
    if depth > MAX_DEPTH {
        return Err(EvalError::TooDeep);
    }
    match json.as_bytes()[0] {
        b'n' => Ok(Value::Null),
        b't' | b'f' => Ok((json == "true").into()),
        b'"' => Ok(Value::String(JsString::from_json_string(json))),
        b'[' => {
            let items = json_parts(json).map(|(_, item)| read(item, depth + 1));
            Value::array(items.collect::<EvalResult<_>>()?)
        }
        b'{' => {
            let members = json_parts(json).map(|(key, value)| {
                let key = JsString::from_json_string(key.expect("a member has one"));
                Ok((key, read(value, depth + 1)?))
            });
            Value::object(members.collect::<EvalResult<Members>>()?, Origin::Stored)
        }
        _ => Ok(Value::Number(json.parse().expect("the number was checked"))),
    }
}
