//! The methods of strings.

use super::coerce::concat;
use super::value::check_length;
use super::{Arguments, EvalError, EvalResult, MAX_STEPS, Value};
use crate::expr::JsString;

pub(super) fn call(name: &str, text: &JsString, arguments: Arguments) -> EvalResult {
    let clamped = |value: &Value| Ok((value.to_integer()? as usize).min(text.len()));
    Ok(match name {
        "charAt" | "charCodeAt" => {
            let index = arguments.get(0).to_integer()?;
            let unit = text.get(index as usize).filter(|_| index >= 0.0).copied();
            if name == "charAt" {
                unit.as_slice().into()
            } else {
                unit.map_or(f64::NAN, f64::from).into()
            }
        }
        "concat" => {
            let added = arguments.0.iter().map(Value::to_text).collect::<EvalResult<Vec<_>>>()?;
            concat(&[text].into_iter().chain(&added).map(|part| &**part).collect::<Vec<_>>())?
        }
        "indexOf" => find(text, &needle(text, arguments)?, clamped(arguments.get(1))?).into(),
        "lastIndexOf" => {
            let (needle, from) = (needle(text, arguments)?, arguments.get(1).to_number()?);
            let last = if from.is_nan() { text.len() } else { (from as usize).min(text.len()) };
            (0..=last).rfind(|&start| text[start..].starts_with(&needle)).into()
        }
        "replace" => replace(text, &needle(text, arguments)?, &arguments.get(1).to_text()?)?,
        "slice" => arguments.slice(text)?.into(),
        "split" => split(text, arguments)?,
        "substr" => {
            let rest = &text[arguments.relative(0, text.len(), 0)?..];
            rest[..arguments.given(1).map_or(Ok(rest.len()), clamped)?.min(rest.len())].into()
        }
        "substring" => {
            let (a, b) =
                (clamped(arguments.get(0))?, arguments.given(1).map_or(Ok(text.len()), clamped)?);
            text[a.min(b)..a.max(b)].into()
        }
        "toLowerCase" => change_case(text, str::to_lowercase)?,
        "toUpperCase" => change_case(text, str::to_uppercase)?,
        _ => return Err(EvalError::unsupported(name, &Value::String(text.clone()))),
    })
}

/// The text to search for, unless the search could take too long.
fn needle(text: &JsString, arguments: Arguments) -> EvalResult<JsString> {
    const UNITS_PER_STEP: usize = 64;
    let needle = arguments.get(0).to_text()?;
    let worst = text.len().saturating_sub(needle.len()).saturating_mul(needle.len());
    if worst / UNITS_PER_STEP > MAX_STEPS {
        Err(EvalError::TooSlow { limit: MAX_STEPS })
    } else {
        Ok(needle)
    }
}

fn find(text: &[u16], needle: &[u16], from: usize) -> Option<usize> {
    let Some(first) = needle.first() else { return Some(from) };
    let found = text[from..]
        .windows(needle.len())
        .position(|window| window[0] == *first && window == needle);
    found.map(|at| from + at)
}

fn replace(text: &JsString, needle: &[u16], template: &[u16]) -> EvalResult {
    let Some(start) = find(text, needle, 0) else { return Ok(Value::String(text.clone())) };
    let (before, after) = (&text[..start], &text[start + needle.len()..]);
    let (mut parts, mut rest) = (vec![before], template);
    while let [first, tail @ ..] = rest {
        let pattern = tail
            .first()
            .filter(|_| *first == u16::from(b'$'))
            .and_then(|&unit| u8::try_from(unit).ok());
        let (part, used) = match pattern {
            Some(b'$') => (&rest[..1], 2),
            Some(b'&') => (needle, 2),
            Some(b'`') => (before, 2),
            Some(b'\'') => (after, 2),
            _ => (&rest[..1], 1),
        };
        parts.push(part);
        rest = &rest[used..];
    }
    parts.push(after);
    concat(&parts)
}

fn split(text: &JsString, arguments: Arguments) -> EvalResult {
    let limit = match arguments.given(1).map(Value::to_integer).transpose()? {
        None => usize::MAX,
        Some(limit) => limit.rem_euclid(f64::from(u32::MAX) + 1.0) as usize,
    };
    let separator = needle(text, arguments)?;
    let mut pieces: Vec<Value> = Vec::new();
    if arguments.given(0).is_none() {
        pieces.push(Value::String(text.clone()));
    } else if separator.is_empty() {
        pieces.extend(text.chunks(1).take(limit).map(Value::from));
    } else {
        let mut start = 0;
        while let Some(end) = find(text, &separator, start) {
            pieces.push(text[start..end].into());
            start = end + separator.len();
        }
        pieces.push(text[start..].into());
    }
    pieces.truncate(limit);
    Value::array(pieces)
}

fn change_case(text: &[u16], change: fn(&str) -> String) -> EvalResult {
    let (mut units, mut run) = (Vec::with_capacity(text.len()), String::new());
    for decoded in char::decode_utf16(text.iter().copied()) {
        match decoded {
            Ok(c) => run.push(c),
            Err(lone) => {
                units.extend(change(&std::mem::take(&mut run)).encode_utf16());
                units.push(lone.unpaired_surrogate());
            }
        }
    }
    units.extend(change(&run).encode_utf16());
    check_length(units.len())?;
    Ok(Value::String(units.into()))
}
