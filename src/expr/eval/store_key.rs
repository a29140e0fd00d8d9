//! A state as bytes, by which a search knows that it has been there.

use super::store::{Identity, Store};
use super::{Object, Value};
use crate::expr::JsString;
use rustc_hash::FxHashMap;
use std::rc::Rc;

impl Store {
    /// Bytes that are equal only for states that no expression can tell apart. `variables` are the
    /// only ones that can differ, if that is known.
    pub fn key(&self, variables: Option<&[JsString]>, key_order_matters: bool) -> Vec<u8> {
        let mut encoder = Encoder {
            out: Vec::with_capacity(128),
            key_order_matters,
            objects: self.has_aliases.then(FxHashMap::default),
        };
        match variables {
            Some(names) => names.iter().for_each(|name| encoder.value(&self.state.get(name))),
            None => encoder.value(&Value::Object(self.state.clone())),
        }
        encoder.out
    }
}

struct Encoder {
    out: Vec<u8>,
    key_order_matters: bool,
    /// Where each object was first written, if it matters which are the same.
    objects: Option<FxHashMap<Identity, usize>>,
}

impl Encoder {
    fn text(&mut self, mark: u8, text: &JsString) {
        self.out.push(mark);
        self.out.extend((text.len() as u32).to_le_bytes());
        self.out.extend(text.iter().flat_map(|unit| unit.to_le_bytes()));
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Undefined => self.out.push(b'u'),
            Value::Null => self.out.push(b'n'),
            Value::Function => self.out.push(b'F'),
            Value::Bool(value) => self.out.push(if *value { b't' } else { b'f' }),
            Value::Number(number) if number.is_nan() => self.out.push(b'N'),
            Value::Number(number) => {
                self.out.push(b'#');
                // Adding zero makes −0 and 0 one state.
                self.out.extend((number + 0.0).to_le_bytes());
            }
            Value::String(string) => self.text(b'"', string),
            Value::Array(array) => {
                self.out.push(b'[');
                array.items.iter().for_each(|item| self.value(item));
                self.out.push(b']');
            }
            Value::Object(object) => self.object(object),
        }
    }

    fn object(&mut self, object: &Rc<Object>) {
        let here = self.out.len();
        let first = self
            .objects
            .as_mut()
            .map(|seen| *seen.entry(Rc::as_ptr(object).cast()).or_insert(here));
        if let Some(first) = first.filter(|first| *first != here) {
            self.out.push(b'=');
            return self.out.extend(first.to_le_bytes());
        }
        let mut entries = object.ordered();
        if !self.key_order_matters {
            entries.sort_by_key(|(key, _)| *key);
        }
        self.out.push(b'{');
        for (key, value) in entries {
            self.text(b':', key);
            self.value(value);
        }
        self.out.push(b'}');
    }
}
