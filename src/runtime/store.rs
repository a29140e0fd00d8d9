//! A page's state, and how `AMP.setState` changes it.

use crate::expr::JsString;
use crate::expr::eval::{EvalResult, Members, Object, Origin, Value};
use crate::spec::limits::MERGE_DEPTH;
use std::rc::Rc;

/// Roughly what one member of an object takes.
pub const MEMBER_BYTES: usize = 64;

/// The state that these ids and JSON texts of `<amp-state>` elements make.
pub fn initial<'a>(states: impl Iterator<Item = (&'a str, &'a str)>) -> EvalResult<Rc<Object>> {
    let mut members = Members::default();
    for (id, json) in states {
        let value = Value::from_json(json)?;
        if !matches!(value, Value::Null) {
            merge_member(&mut members, &id.into(), &value, 0)?;
        }
    }
    Object::new(members, Origin::Global)
}

pub fn merged(state: &Object, change: &Object) -> EvalResult<Rc<Object>> {
    merge(state, change, 0)
}

fn merge(target: &Object, change: &Object, depth: usize) -> EvalResult<Rc<Object>> {
    let mut members = target.members.clone();
    change.members.iter().try_for_each(|(key, new)| merge_member(&mut members, key, new, depth))?;
    Object::new(members, target.origin)
}

fn merge_member(
    members: &mut Members,
    key: &JsString,
    new: &Value,
    depth: usize,
) -> EvalResult<()> {
    let value = match (members.get(key), new) {
        (Some(Value::Object(old)), Value::Object(new)) if depth <= MERGE_DEPTH => {
            Value::Object(merge(old, new, depth + 1)?)
        }
        _ => stored(new)?,
    };
    members.insert(key.clone(), value);
    Ok(())
}

/// Roughly the memory that a value takes, beyond its own slot.
pub fn bytes(value: &Value) -> usize {
    match value {
        Value::String(text) => size_of_val(&**text),
        Value::Array(_) | Value::Object(_) => value.weight() * size_of::<Value>(),
        _ => 0,
    }
}

/// Roughly the memory that [`merged`] adds below the top level.
pub fn bytes_of_merge(state: &Object, change: &Object) -> usize {
    let of_member = |(key, new): (&JsString, &Value)| match (state.members.get(key), new) {
        (Some(Value::Object(old)), Value::Object(new)) => {
            old.members.len() * MEMBER_BYTES + bytes_of_merge(old, new)
        }
        _ => bytes(new),
    };
    change.members.iter().map(of_member).sum()
}

/// A result is copied on its way from AMP's worker, which gives objects a prototype.
fn stored(value: &Value) -> EvalResult {
    match value {
        Value::Array(array) => {
            Value::array(array.items.iter().map(stored).collect::<EvalResult<_>>()?)
        }
        Value::Object(object) => {
            let members =
                object.members.iter().map(|(key, value)| Ok((key.clone(), stored(value)?)));
            Value::object(members.collect::<EvalResult<Members>>()?, Origin::Stored)
        }
        primitive => Ok(primitive.clone()),
    }
}

/// Appends bytes that are equal only for equal values.
pub fn encode(value: &Value, key_order_matters: bool, out: &mut Vec<u8>) {
    let text = |text: &JsString, out: &mut Vec<u8>| {
        out.extend((text.len() as u32).to_le_bytes());
        out.extend(text.iter().flat_map(|unit| unit.to_le_bytes()));
    };
    match value {
        Value::Undefined => out.push(b'u'),
        Value::Null => out.push(b'n'),
        Value::Function => out.push(b'F'),
        Value::Bool(value) => out.push(if *value { b't' } else { b'f' }),
        Value::Number(number) if number.is_nan() => out.push(b'N'),
        Value::Number(number) => {
            out.push(b'#');
            // Adding zero makes −0 and 0 one state.
            out.extend((number + 0.0).to_le_bytes());
        }
        Value::String(string) => {
            out.push(b'"');
            text(string, out);
        }
        Value::Array(array) => {
            out.push(b'[');
            array.items.iter().for_each(|item| encode(item, key_order_matters, out));
            out.push(b']');
        }
        Value::Object(object) => {
            let mut entries = object.ordered();
            if !key_order_matters {
                entries.sort_by_key(|(key, _)| *key);
            }
            out.push(b'{');
            for (key, value) in entries {
                out.push(b':');
                text(key, out);
                encode(value, key_order_matters, out);
            }
            out.push(b'}');
        }
    }
}
