//! A page's state, and how `AMP.setState` changes it.

use crate::expr::JsString;
use crate::expr::eval::{Members, Object, Origin, Outcome, Value};
use std::rc::Rc;

/// Below this depth AMP replaces objects rather than merging them.
const MERGE_DEPTH: usize = 10;

pub fn merged(state: &Object, change: &Object) -> Outcome<Rc<Object>> {
    merge(state, change, 0)
}

fn merge(target: &Object, change: &Object, depth: usize) -> Outcome<Rc<Object>> {
    let mut members = target.members.clone();
    for (key, new) in &change.members {
        let value = match (members.get(key), new) {
            (Some(Value::Object(old)), Value::Object(new)) if depth <= MERGE_DEPTH => {
                Value::Object(merge(old, new, depth + 1)?)
            }
            _ => stored(new)?,
        };
        members.insert(key.clone(), value);
    }
    Object::new(members, target.origin)
}

/// A result is copied on its way from AMP's worker, which gives objects a prototype.
fn stored(value: &Value) -> Outcome {
    match value {
        Value::Array(array) => {
            Value::array(array.items.iter().map(stored).collect::<Outcome<_>>()?)
        }
        Value::Object(object) => {
            let members =
                object.members.iter().map(|(key, value)| Ok((key.clone(), stored(value)?)));
            Value::object(members.collect::<Outcome<Members>>()?, Origin::Stored)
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
