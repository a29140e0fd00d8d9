//! JavaScript's values, as far as amp-bind can make them.

use super::EvalError;
use crate::expr::JsString;
use crate::spec::documents::GLOBAL_VARIABLE;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::rc::Rc;

/// The most characters and items that one value may hold, nested ones included.
pub const MAX_WEIGHT: usize = 4_000_000;
pub const MAX_DEPTH: usize = 256;

#[derive(Clone, Debug)]
pub enum Value {
    Undefined,
    Null,
    Bool(bool),
    Number(f64),
    String(JsString),
    Array(Rc<Array>),
    Object(Rc<Object>),
    /// An arrow function given to a method that does not call it.
    Function,
}

pub type Members = IndexMap<JsString, Value, FxBuildHasher>;

#[derive(Debug)]
pub struct Array {
    pub items: Vec<Value>,
    bulk: Bulk,
}

#[derive(Debug)]
pub struct Object {
    pub members: Members,
    pub origin: Origin,
    bulk: Bulk,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// Made by `{…}`. It has no prototype, so it cannot become a string or a number.
    Literal,
    /// Part of the state.
    Stored,
    /// The whole state, which holds itself under `global`.
    Global,
}

/// A container's weight and depth, kept so that runaway growth is refused as it happens.
#[derive(Clone, Copy, Debug)]
struct Bulk {
    weight: usize,
    depth: usize,
}

impl Bulk {
    fn around<'a>(values: impl Iterator<Item = &'a Value>) -> Result<Self, EvalError> {
        let mut total = Self { weight: 1, depth: 1 };
        for inner in values.map(Value::bulk) {
            total.weight += inner.weight;
            total.depth = total.depth.max(inner.depth + 1);
            check_length(total.weight)?;
        }
        if total.depth > MAX_DEPTH { Err(EvalError::TooDeep) } else { Ok(total) }
    }
}

pub fn check_length(length: usize) -> Result<(), EvalError> {
    if length > MAX_WEIGHT { Err(EvalError::TooLarge) } else { Ok(()) }
}

impl Value {
    pub fn array(items: Vec<Self>) -> Result<Self, EvalError> {
        Ok(Self::Array(Rc::new(Array { bulk: Bulk::around(items.iter())?, items })))
    }

    pub fn object(members: Members, origin: Origin) -> Result<Self, EvalError> {
        Ok(Self::Object(Object::new(members, origin)?))
    }

    fn bulk(&self) -> Bulk {
        match self {
            Self::Array(array) => array.bulk,
            Self::Object(object) => object.bulk,
            Self::String(text) => Bulk { weight: text.len().max(1), depth: 0 },
            _ => Bulk { weight: 1, depth: 0 },
        }
    }

    pub fn weight(&self) -> usize {
        self.bulk().weight
    }

    pub fn is_truthy(&self) -> bool {
        match self {
            Self::Undefined | Self::Null => false,
            Self::Bool(value) => *value,
            Self::Number(value) => *value != 0.0 && !value.is_nan(),
            Self::String(text) => !text.is_empty(),
            Self::Array(_) | Self::Object(_) | Self::Function => true,
        }
    }

    pub fn is_primitive(&self) -> bool {
        !matches!(self, Self::Array(_) | Self::Object(_) | Self::Function)
    }

    /// JavaScript's `===`.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Undefined, Self::Undefined) | (Self::Null, Self::Null) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Number(a), Self::Number(b)) => a == b,
            (Self::String(a), Self::String(b)) => a == b,
            (Self::Array(a), Self::Array(b)) => Rc::ptr_eq(a, b),
            (Self::Object(a), Self::Object(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }

    /// Whether the two are the same all the way down.
    pub fn equals(&self, other: &Self) -> bool {
        self.is(other)
            || match (self, other) {
                (Self::Array(a), Self::Array(b)) => {
                    a.items.len() == b.items.len()
                        && a.items.iter().zip(&b.items).all(|(a, b)| a.equals(b))
                }
                (Self::Object(a), Self::Object(b)) => {
                    let has = |(key, a): (&JsString, &Self)| {
                        b.members.get(key).is_some_and(|b| a.equals(b))
                    };
                    a.members.len() == b.members.len() && a.members.iter().all(has)
                }
                _ => false,
            }
    }

    /// An own member of an object or an array, if it has that.
    pub fn own(&self, key: &str) -> Option<Self> {
        match self {
            Self::Object(object) => object.members.get(&JsString::from(key)).cloned(),
            Self::Array(array) if key == "length" => Some(array.items.len().into()),
            Self::Array(array) => array.items.get(JsString::from(key).as_index()?).cloned(),
            _ => None,
        }
    }

    /// What a path such as `a.b.0` leads to.
    pub fn at_path(&self, path: &str) -> Option<Self> {
        path.split('.').try_fold(self.clone(), |value, key| value.own(key))
    }

    /// An own member, or null.
    pub fn member(&self, key: &JsString) -> Self {
        match self {
            Self::Object(object) => object.get(key),
            Self::String(text) if key.is("length") => text.len().into(),
            Self::Array(array) if key.is("length") => array.items.len().into(),
            _ => key.as_index().map_or(Self::Null, |index| self.item(index)),
        }
    }

    pub(super) fn item(&self, index: usize) -> Self {
        match self {
            Self::String(text) => text.get(index..=index).map_or(Self::Null, Self::from),
            Self::Array(array) => array.items.get(index).cloned().unwrap_or(Self::Null),
            _ => Self::Null,
        }
    }

    /// The kind of value, with its article, for messages.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Undefined => "undefined",
            Self::Null => "null",
            Self::Bool(_) => "a boolean",
            Self::Number(_) => "a number",
            Self::String(_) => "a string",
            Self::Array(_) => "an array",
            Self::Object(_) => "an object",
            Self::Function => "a function",
        }
    }
}

impl Object {
    pub fn new(members: Members, origin: Origin) -> Result<Rc<Self>, EvalError> {
        Ok(Rc::new(Self { bulk: Bulk::around(members.values())?, members, origin }))
    }

    pub fn get(self: &Rc<Self>, key: &JsString) -> Value {
        // Names are shared, so in a small object a key is mostly found without hashing it.
        let first = self.members.iter().take(8).find(|(own, _)| own.is_same(key));
        match first.map(|(_, value)| value).or_else(|| self.members.get(key)) {
            Some(value) => value.clone(),
            None if self.origin == Origin::Global && key.is(GLOBAL_VARIABLE) => {
                Value::Object(self.clone())
            }
            None => Value::Null,
        }
    }

    /// Members in JavaScript's order: array indices rising, then the rest as they were added.
    pub fn ordered(&self) -> Vec<(&JsString, &Value)> {
        let mut entries: Vec<_> = self.members.iter().collect();
        entries.sort_by_cached_key(|(key, _)| key.as_index().unwrap_or(usize::MAX));
        entries
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<f64> for Value {
    fn from(value: f64) -> Self {
        Self::Number(value)
    }
}

impl From<usize> for Value {
    fn from(value: usize) -> Self {
        Self::Number(value as f64)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl From<&[u16]> for Value {
    fn from(units: &[u16]) -> Self {
        Self::String(units.into())
    }
}

/// A search result: the index, or −1.
impl From<Option<usize>> for Value {
    fn from(found: Option<usize>) -> Self {
        found.map_or(Self::Number(-1.0), Self::from)
    }
}
