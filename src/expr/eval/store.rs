//! A page's state, and how `AMP.setState` changes it.
//!
//! AMP changes objects in place, so two keys that were set from one object change together. Here
//! values never change, so that a search can keep old states. An object's address stands for its
//! identity, and a merge rebuilds every value that holds an object which it has edited.

use super::{EvalError, EvalResult, MAX_DEPTH, Members, Object, Origin, Value};
use crate::spec::limits::MERGE_DEPTH;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::rc::Rc;

pub(super) type Identity = *const ();

#[derive(Clone)]
pub struct Store {
    pub state: Rc<Object>,
    /// Whether some object may be in two places.
    pub(super) has_aliases: bool,
}

pub struct Merge {
    /// False if AMP gives up part of the way, as it does when one object is to be merged twice.
    pub is_whole: bool,
    /// Roughly the memory that the new state does not share with the old.
    pub bytes: usize,
}

impl Default for Store {
    fn default() -> Self {
        let state = Object::new(Members::default(), Origin::Global).expect("it is empty");
        Self { state, has_aliases: false }
    }
}

fn identity(value: &Value) -> Option<Identity> {
    match value {
        Value::Object(object) => Some(Rc::as_ptr(object).cast()),
        Value::Array(array) => Some(Rc::as_ptr(array).cast()),
        _ => None,
    }
}

impl Store {
    /// Merges the value of an `<amp-state>`.
    pub fn set(&mut self, id: &str, value: Value) -> EvalResult<Merge> {
        let skipped = matches!(value, Value::Null);
        let members = Members::from_iter((!skipped).then(|| (id.into(), value)));
        self.merge(&Object::new(members, Origin::Literal)?)
    }

    pub fn merge(&mut self, change: &Rc<Object>) -> EvalResult<Merge> {
        let mut copier = Copier::default();
        let change = copier.object(change)?;
        self.has_aliases |= copier.has_aliases;
        let mut edits: FxHashMap<Identity, (Rc<Object>, Members)> = FxHashMap::default();
        let mut merged = FxHashSet::default();
        let mut pending = VecDeque::from([(self.state.clone(), change, 0)]);
        let mut is_whole = true;
        while let Some((target, source, depth)) = pending.pop_front() {
            if copier.has_aliases && !merged.insert(Rc::as_ptr(&source)) {
                is_whole = false;
                break;
            }
            let (_, members) = edits
                .entry(Rc::as_ptr(&target).cast())
                .or_insert_with(|| (target.clone(), target.members.clone()));
            for (key, new) in &source.members {
                match (members.get(key), new) {
                    (Some(Value::Object(old)), Value::Object(new)) if depth <= MERGE_DEPTH => {
                        pending.push_back((old.clone(), new.clone(), depth + 1));
                    }
                    _ => drop(members.insert(key.clone(), new.clone())),
                }
            }
        }
        let mut rebuilder = Rebuilder {
            edits,
            done: FxHashMap::default(),
            has_aliases: self.has_aliases,
            bytes: copier.bytes,
        };
        let Value::Object(state) = rebuilder.value(&Value::Object(self.state.clone()), 0)? else {
            unreachable!("an object stays one")
        };
        self.state = state;
        Ok(Merge { is_whole, bytes: rebuilder.bytes })
    }
}

/// Roughly what one member of an object takes.
const MEMBER_BYTES: usize = 64;

/// Copies a result as a browser does on its way from AMP's worker: what was one object stays one.
#[derive(Default)]
struct Copier {
    copies: FxHashMap<Identity, Value>,
    has_aliases: bool,
    bytes: usize,
}

impl Copier {
    fn object(&mut self, object: &Object) -> EvalResult<Rc<Object>> {
        self.bytes += (object.members.len() + 2) * MEMBER_BYTES;
        let members =
            object.members.iter().map(|(key, value)| Ok((key.clone(), self.value(value)?)));
        Object::new(members.collect::<EvalResult<Members>>()?, Origin::Stored)
    }

    fn value(&mut self, value: &Value) -> EvalResult {
        if let Some(copy) = identity(value).and_then(|identity| self.copies.get(&identity)) {
            self.has_aliases = true;
            return Ok(copy.clone());
        }
        let copy = match value {
            Value::Object(object) => Value::Object(self.object(object)?),
            Value::Array(array) => {
                self.bytes += size_of_val(&*array.items) + MEMBER_BYTES;
                let mut items = Vec::with_capacity(array.items.len());
                for item in &array.items {
                    items.push(self.value(item)?);
                }
                Value::array(items)?
            }
            primitive => {
                self.bytes += 2 * primitive.weight();
                return Ok(primitive.clone());
            }
        };
        self.copies.extend(identity(value).map(|identity| (identity, copy.clone())));
        Ok(copy)
    }
}

struct Rebuilder {
    /// Each edited object, which is held so that its address is not used again, and its new members.
    edits: FxHashMap<Identity, (Rc<Object>, Members)>,
    done: FxHashMap<Identity, Value>,
    has_aliases: bool,
    bytes: usize,
}

impl Rebuilder {
    fn value(&mut self, value: &Value, depth: usize) -> EvalResult {
        // Without aliases, only an edited object can hold another.
        let Some(identity) = identity(value)
            .filter(|identity| self.has_aliases || self.edits.contains_key(identity))
        else {
            return Ok(value.clone());
        };
        if let Some(done) = self.done.get(&identity) {
            return Ok(done.clone());
        } else if depth > MAX_DEPTH {
            return Err(EvalError::TooDeep);
        }
        let mut is_changed = false;
        let edited = self.edits.get_mut(&identity).map(|(_, members)| std::mem::take(members));
        let mut rebuild = |inner: &mut Value| {
            let rebuilt = self.value(inner, depth + 1)?;
            is_changed |= !rebuilt.is_primitive() && !rebuilt.is(inner);
            *inner = rebuilt;
            Ok(())
        };
        let (rebuilt, length) = match value {
            Value::Object(object) => {
                let is_edited = edited.is_some();
                let mut members = edited.unwrap_or_else(|| object.members.clone());
                members.values_mut().try_for_each(&mut rebuild)?;
                is_changed |= is_edited;
                let length = members.len();
                (Value::object(members, object.origin)?, length)
            }
            Value::Array(array) => {
                let mut items = array.items.clone();
                items.iter_mut().try_for_each(&mut rebuild)?;
                (Value::array(items)?, array.items.len())
            }
            _ => unreachable!("only objects and arrays have an identity"),
        };
        self.bytes += if is_changed { length * MEMBER_BYTES } else { 0 };
        let result = if is_changed { rebuilt } else { value.clone() };
        self.done.extend(self.has_aliases.then(|| (identity, result.clone())));
        Ok(result)
    }
}
