//! JavaScript's conversions, and the operators that are made of them.

use super::value::check_length;
use super::{EvalError, EvalResult, Origin, Value};
use crate::expr::lexer::is_space;
use crate::expr::{BinaryOp, JsString};
use std::cmp::Ordering;

impl Value {
    pub fn to_text(&self) -> EvalResult<JsString> {
        Ok(match self {
            Self::Undefined => "undefined".into(),
            Self::Null => "null".into(),
            Self::Bool(value) => if *value { "true" } else { "false" }.into(),
            Self::Number(value) => ryu_js::Buffer::new().format(*value).into(),
            Self::String(text) => text.clone(),
            Self::Array(array) => join(&array.items, &[u16::from(b',')])?,
            Self::Object(object)
                if object.origin == Origin::Literal
                    || object.members.contains_key(&JsString::from("toString")) =>
            {
                return Err(EvalError::thrown(
                    "this object cannot be converted to a string or a number",
                ));
            }
            Self::Object(_) => "[object Object]".into(),
            // In a browser this is minified source text, which differs between AMP's builds.
            Self::Function => "function () {}".into(),
        })
    }

    pub fn to_number(&self) -> EvalResult<f64> {
        Ok(match self {
            Self::Undefined => f64::NAN,
            Self::Null => 0.0,
            Self::Bool(value) => f64::from(*value),
            Self::Number(value) => *value,
            _ => parse_number(&self.to_text()?.to_string()),
        })
    }

    /// The value as a number without its fraction, with NaN as 0.
    pub fn to_integer(&self) -> EvalResult<f64> {
        let number = self.to_number()?;
        Ok(if number.is_nan() { 0.0 } else { number.trunc() })
    }

    fn into_primitive(self) -> EvalResult {
        if self.is_primitive() { Ok(self) } else { self.to_text().map(Self::String) }
    }
}

pub fn join(items: &[Value], separator: &[u16]) -> EvalResult<JsString> {
    let mut units = Vec::new();
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            units.extend_from_slice(separator);
        }
        if !matches!(item, Value::Null | Value::Undefined) {
            units.extend_from_slice(&item.to_text()?);
        }
        check_length(units.len())?;
    }
    Ok(units.into())
}

pub fn concat(parts: &[&[u16]]) -> EvalResult {
    check_length(parts.iter().map(|part| part.len()).sum())?;
    Ok(Value::String(parts.concat().into()))
}

fn parse_number(text: &str) -> f64 {
    let text = text.trim_matches(is_space);
    let radix = match text.as_bytes() {
        [] => return 0.0,
        [b'0', b'x' | b'X', _, ..] => 16,
        [b'0', b'o' | b'O', _, ..] => 8,
        [b'0', b'b' | b'B', _, ..] => 2,
        _ => {
            // Rust would also read `inf` and `nan`.
            let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
            let readable = unsigned == "Infinity" || !unsigned.starts_with(char::is_alphabetic);
            return text.parse().ok().filter(|_| readable).unwrap_or(f64::NAN);
        }
    };
    let digits = &text[2..];
    let rounded = digits
        .chars()
        .try_fold(0.0, |sum, c| Some(sum * f64::from(radix) + f64::from(c.to_digit(radix)?)));
    rounded.map_or(f64::NAN, |rounded| {
        u128::from_str_radix(digits, radix).map_or(rounded, |exact| exact as f64)
    })
}

/// Applies any binary operator but `&&` and `||`, which do not evaluate both sides.
pub fn apply(op: BinaryOp, left: Value, right: Value) -> EvalResult {
    Ok(match op {
        BinaryOp::Equal => loosely_equal(left, right)?.into(),
        BinaryOp::NotEqual => (!loosely_equal(left, right)?).into(),
        BinaryOp::Less => compare(left, right)?.is_some_and(Ordering::is_lt).into(),
        BinaryOp::LessOrEqual => compare(left, right)?.is_some_and(Ordering::is_le).into(),
        BinaryOp::Greater => compare(left, right)?.is_some_and(Ordering::is_gt).into(),
        BinaryOp::GreaterOrEqual => compare(left, right)?.is_some_and(Ordering::is_ge).into(),
        BinaryOp::Add => match (left.into_primitive()?, right.into_primitive()?) {
            (left @ Value::String(_), right) | (left, right @ Value::String(_)) => {
                concat(&[&left.to_text()?, &right.to_text()?])?
            }
            (left, right) => (left.to_number()? + right.to_number()?).into(),
        },
        _ => apply_to_numbers(op, left.to_number()?, right.to_number()?),
    })
}

#[inline]
pub fn apply_to_numbers(op: BinaryOp, left: f64, right: f64) -> Value {
    let as_count =
        |number: f64| Some(number as u32).filter(|&count| count > 0 && f64::from(count) == number);
    match op {
        BinaryOp::Equal => (left == right).into(),
        BinaryOp::NotEqual => (left != right).into(),
        BinaryOp::Less => (left < right).into(),
        BinaryOp::LessOrEqual => (left <= right).into(),
        BinaryOp::Greater => (left > right).into(),
        BinaryOp::GreaterOrEqual => (left >= right).into(),
        BinaryOp::Add => (left + right).into(),
        BinaryOp::Subtract => (left - right).into(),
        BinaryOp::Multiply => (left * right).into(),
        BinaryOp::Divide => (left / right).into(),
        // The remainder of two floats is slow to find.
        BinaryOp::Remainder => match as_count(left).zip(as_count(right)) {
            Some((left, right)) => f64::from(left % right).into(),
            None => (left % right).into(),
        },
        BinaryOp::And | BinaryOp::Or => unreachable!("the evaluator short-circuits these"),
    }
}

fn compare(left: Value, right: Value) -> EvalResult<Option<Ordering>> {
    Ok(match (left.into_primitive()?, right.into_primitive()?) {
        (Value::String(left), Value::String(right)) => Some(left.cmp(&right)),
        (left, right) => left.to_number()?.partial_cmp(&right.to_number()?),
    })
}

fn loosely_equal(left: Value, right: Value) -> EvalResult<bool> {
    let is_nothing = |value: &Value| matches!(value, Value::Null | Value::Undefined);
    if is_nothing(&left) || is_nothing(&right) {
        Ok(is_nothing(&left) && is_nothing(&right))
    } else if !left.is_primitive() && !right.is_primitive() {
        Ok(left.is(&right))
    } else {
        Ok(compare(left, right)? == Some(Ordering::Equal))
    }
}
