//! The places in the state, and what each can hold.

use crate::expr::JsString;
use crate::expr::eval::Value;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

index_vec::define_index_type! { pub struct PlaceId = u32; }

/// All the places that a value can come from.
pub type Places = Vec<PlaceId>;

/// Past this many texts, a place is taken to hold any.
const MOST_TEXTS: usize = 64;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// Anything at all, such as a server's response.
    Unknown,
    /// Null or a boolean.
    Other,
    Number,
    Literal(JsString),
    Text,
    /// A control's value. It is numeric if the control offers only numbers.
    Input {
        is_numeric: bool,
    },
}

#[derive(Default)]
pub struct Place {
    pub scalar: Option<Scalar>,
    pub is_object: bool,
    pub is_array: bool,
    pub keys: IndexMap<JsString, PlaceId, FxBuildHasher>,
    /// An array's items, or the members whose keys are computed.
    pub rest: Option<PlaceId>,
    /// It may also hold whatever these do.
    pub copies: IndexSet<PlaceId, FxBuildHasher>,
    pub is_read: bool,
    /// Something uses all that is in it.
    pub is_read_whole: bool,
    /// The number of the last closure that reached it.
    last_visit: usize,
}

#[derive(Default)]
pub struct Graph {
    pub places: index_vec::IndexVec<PlaceId, Place>,
    scalars: FxHashMap<Scalar, PlaceId>,
    /// How many places have been visited, so that a caller can give up.
    pub work: usize,
    closures: usize,
}

impl Graph {
    pub fn add(&mut self) -> PlaceId {
        self.work += 1;
        self.places.push(Place::default())
    }

    pub fn scalar(&mut self, scalar: Scalar) -> Places {
        let places = &mut self.places;
        let new = |scalar: &Scalar| {
            places.push(Place { scalar: Some(scalar.clone()), ..Place::default() })
        };
        Places::from([*self.scalars.entry(scalar).or_insert_with_key(new)])
    }

    /// The place of a key in an object. Without a key, that of its computed ones or of an array's items.
    pub fn child(&mut self, owner: PlaceId, key: Option<&JsString>) -> PlaceId {
        let place = &self.places[owner];
        key.map_or(place.rest, |key| place.keys.get(key).copied()).unwrap_or_else(|| {
            let child = self.add();
            match key {
                Some(key) => _ = self.places[owner].keys.insert(key.clone(), child),
                None => self.places[owner].rest = Some(child),
            }
            child
        })
    }

    pub fn copy(&mut self, to: PlaceId, from: Places) {
        let is_literal = |id: &PlaceId| matches!(self.places[*id].scalar, Some(Scalar::Literal(_)));
        let is_full = self.places[to].copies.len() > MOST_TEXTS && from.iter().all(is_literal);
        let from = if is_full { self.scalar(Scalar::Text) } else { from };
        self.places[to].copies.extend(from);
    }

    pub fn store_json(&mut self, place: PlaceId, value: &Value) {
        let scalar = match value {
            Value::Object(object) => {
                self.places[place].is_object = true;
                for (key, member) in &object.members {
                    let child = self.child(place, Some(key));
                    self.store_json(child, member);
                }
                return;
            }
            Value::Array(array) => {
                self.places[place].is_array = true;
                let items = self.child(place, None);
                return array.items.iter().for_each(|item| self.store_json(items, item));
            }
            Value::Number(_) => Scalar::Number,
            Value::String(text) => Scalar::Literal(text.clone()),
            _ => Scalar::Other,
        };
        let scalar = self.scalar(scalar);
        self.copy(place, scalar);
    }

    /// These places, and all that they may be copies of.
    pub fn closure(&mut self, places: &Places) -> Places {
        self.closures += 1;
        let (mut all, mut pending) = (Places::new(), places.clone());
        while let Some(id) = pending.pop() {
            let place = &mut self.places[id];
            self.work += 1;
            if std::mem::replace(&mut place.last_visit, self.closures) != self.closures {
                all.push(id);
                pending.extend(place.copies.iter().rev());
            }
        }
        all
    }

    pub fn scalars(&mut self, places: &Places) -> Vec<Scalar> {
        self.closure(places).iter().filter_map(|&id| self.places[id].scalar.clone()).collect()
    }

    /// What a key of these can hold. Without a key, what any member or item can.
    pub fn member(&mut self, owners: &Places, key: Option<&JsString>) -> Places {
        let is_length = key.is_some_and(|key| key.is("length"));
        let is_index = key.is_none_or(|key| key.as_index().is_some());
        let mut found = Places::default();
        for id in self.closure(owners) {
            let place = &self.places[id];
            match key {
                Some(key) => found.extend(place.keys.get(key)),
                None => found.extend(place.keys.values()),
            }
            found.extend(place.rest.filter(|_| place.is_object || is_index));
            let is_text = matches!(
                place.scalar,
                Some(Scalar::Literal(_) | Scalar::Text | Scalar::Input { .. })
            );
            let scalar = match () {
                _ if place.scalar == Some(Scalar::Unknown) => Some(Scalar::Unknown),
                _ if is_length && (is_text || place.is_array) => Some(Scalar::Number),
                _ => (is_text && is_index).then_some(Scalar::Text),
            };
            found.extend(scalar.into_iter().flat_map(|scalar| self.scalar(scalar)));
        }
        self.work += found.len();
        found.iter().for_each(|&id| self.places[id].is_read = true);
        found
    }

    /// The keys of the objects and arrays among these. None if there is neither.
    pub fn keys(&mut self, owners: &Places) -> Option<Vec<String>> {
        const MOST: usize = 300;
        let all = self.closure(owners);
        let mut objects = all
            .iter()
            .map(|&id| &self.places[id])
            .filter(|place| place.is_object || place.is_array)
            .peekable();
        let length = objects.peek()?.is_array.then(|| "length".to_owned());
        let keys = objects.flat_map(|place| place.keys.keys()).take(MOST);
        Some(
            keys.map(ToString::to_string)
                .chain(length)
                .collect::<IndexSet<_>>()
                .into_iter()
                .collect(),
        )
    }

    pub fn read_whole(&mut self, places: &Places) {
        let mut pending: Vec<PlaceId> = places.clone();
        while let Some(id) = pending.pop() {
            let place = &mut self.places[id];
            place.is_read = true;
            if !std::mem::replace(&mut place.is_read_whole, true) {
                pending.extend(place.keys.values().chain(&place.rest).chain(&place.copies));
            }
        }
    }
}
