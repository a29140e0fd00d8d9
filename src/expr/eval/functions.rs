//! The functions that have no receiver.

use super::value::check_length;
use super::{Arguments, EvalError, EvalResult, Origin, Value, arrays, sort};
use crate::expr::JsString;
use crate::spec::documents::GLOBAL_VARIABLE;
use crate::text::url;

pub(super) fn call(
    name: &str,
    arguments: Arguments,
    random: &mut dyn FnMut() -> f64,
) -> EvalResult {
    let first = arguments.get(0);
    let math = |function: fn(f64) -> f64| Ok(function(first.to_number()?).into());
    match (name, first) {
        ("abs", _) => math(f64::abs),
        ("ceil", _) => math(f64::ceil),
        ("floor", _) => math(f64::floor),
        ("log", _) => math(libm::log),
        ("sqrt", _) => math(f64::sqrt),
        ("sign", _) => math(|x| if x == 0.0 { x } else { x.signum() }),
        ("round", _) => {
            math(|x| (if x - x.floor() >= 0.5 { x.ceil() } else { x.floor() }).copysign(x))
        }
        ("pow", _) => Ok(pow(first.to_number()?, arguments.get(1).to_number()?).into()),
        ("max", _) => extreme(arguments, 1.0),
        ("min", _) => extreme(arguments, -1.0),
        ("random", _) => Ok(random().into()),
        ("encodeURI", _) => encode(&first.to_text()?, url::IN_URI),
        ("encodeURIComponent", _) => encode(&first.to_text()?, url::IN_COMPONENT),
        ("keys", _) => Value::array(
            entries(name, first)?.into_iter().map(|(key, _)| Value::String(key)).collect(),
        ),
        ("values", _) => {
            Value::array(entries(name, first)?.into_iter().map(|(_, value)| value).collect())
        }
        ("sort", Value::Array(array)) => sort::as_text(&array.items),
        ("splice" | "copyAndSplice", Value::Array(array)) => {
            arrays::splice(&array.items, Arguments(&arguments.0[1..]))
        }
        ("sort" | "splice" | "copyAndSplice", _) => {
            Err(EvalError::thrown(format!("`{name}` needs an array, not {}", first.kind())))
        }
        _ => Err(EvalError::thrown(format!("`{name}` is not a supported function"))),
    }
}

fn pow(base: f64, exponent: f64) -> f64 {
    // libm follows C, which gives 1 here. JavaScript gives NaN.
    if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { libm::pow(base, exponent) }
}

/// The largest argument when `direction` is 1, the smallest when it is −1.
fn extreme(arguments: Arguments, direction: f64) -> EvalResult {
    let mut best = f64::NEG_INFINITY;
    for argument in arguments.0 {
        let number = argument.to_number()? * direction;
        if number.is_nan() || (!best.is_nan() && number.total_cmp(&best).is_gt()) {
            best = number;
        }
    }
    Ok((best * direction).into())
}

fn encode(text: &[u16], escaped: &'static url::Escaped) -> EvalResult {
    let text = String::from_utf16(text)
        .map_err(|_| EvalError::thrown("a lone surrogate cannot be put in a URI"))?;
    let encoded = url::encode(&text, escaped);
    check_length(encoded.len())?;
    Ok(encoded.as_str().into())
}

fn entries(function: &str, value: &Value) -> EvalResult<Vec<(JsString, Value)>> {
    let indexed = |length: usize| {
        (0..length).map(|index| (index.to_string().as_str().into(), value.item(index))).collect()
    };
    Ok(match value {
        Value::Null | Value::Undefined => {
            return Err(EvalError::thrown(format!("`{function}` cannot take {}", value.kind())));
        }
        Value::String(text) => indexed(text.len()),
        Value::Array(array) => indexed(array.items.len()),
        Value::Object(object) => {
            let mut entries: Vec<_> = object
                .ordered()
                .into_iter()
                .map(|(key, value)| (key.clone(), value.clone()))
                .collect();
            let own_name = JsString::from(GLOBAL_VARIABLE);
            if object.origin == Origin::Global && !object.members.contains_key(&own_name) {
                entries.push((own_name, value.clone()));
            }
            entries
        }
        _ => Vec::new(),
    })
}
