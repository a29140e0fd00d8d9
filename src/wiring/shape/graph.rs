//! The places in the state, and what each can hold.

use super::Detail;
use crate::expr::JsString;
use crate::expr::eval::json_parts;
use crate::text::Span;
use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

index_vec::define_index_type! { pub struct PlaceId = u32; }

/// All the places that a value can come from.
pub type Places = SmallVec<[PlaceId; 6]>;

pub fn only(place: PlaceId) -> Places {
    SmallVec::from_buf_and_len([place; 6], 1)
}

/// Visits to places, after which a page gets no notes.
pub const MAX_WORK: usize = 4_000_000;
/// Past this many texts, a place is taken to hold any.
const MAX_TEXTS: usize = 64;
/// A place's first keys and copies are searched, and only the rest are indexed.
const UNINDEXED: usize = 8;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// Anything at all, such as a server's response.
    Unknown,
    Null,
    Boolean,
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
    scalar: Option<Scalar>,
    is_object: bool,
    is_array: bool,
    keys: Vec<(JsString, PlaceId)>,
    /// An array's items, or the members whose keys are computed.
    rest: Option<PlaceId>,
    /// The places whose values this one may also hold.
    copies: Places,
    pub is_read: bool,
    /// Something uses all that is in it.
    is_read_whole: bool,
    /// The number of the last closure that reached it.
    last_visit: u32,
}

pub struct Graph {
    pub places: index_vec::IndexVec<PlaceId, Place>,
    detail: Detail,
    literals: FxHashMap<JsString, PlaceId>,
    later_keys: FxHashMap<(PlaceId, JsString), PlaceId>,
    later_copies: FxHashSet<[PlaceId; 2]>,
    /// How many places have been visited, so that a caller can give up.
    pub work: usize,
    closures: u32,
    /// The number of the last closure before this round.
    round_start: u32,
    /// A place has changed after this round has looked at it.
    pub is_stale: bool,
    /// Where in the document each key is first set. It is kept only for an editor.
    pub definitions: Option<FxHashMap<PlaceId, Span>>,
}

/// The scalars that are the first places of every graph.
const SCALARS: [Scalar; 7] = [
    Scalar::Unknown,
    Scalar::Null,
    Scalar::Boolean,
    Scalar::Number,
    Scalar::Text,
    Scalar::Input { is_numeric: false },
    Scalar::Input { is_numeric: true },
];

impl Graph {
    pub fn new(detail: Detail) -> Self {
        let mut places = index_vec::IndexVec::with_capacity(64);
        places.extend(SCALARS.map(|scalar| Place { scalar: Some(scalar), ..Place::default() }));
        Self {
            places,
            detail,
            literals: FxHashMap::default(),
            later_keys: FxHashMap::default(),
            later_copies: FxHashSet::default(),
            work: 0,
            closures: 0,
            round_start: 0,
            is_stale: false,
            definitions: None,
        }
    }

    pub fn start_round(&mut self) {
        self.round_start = self.closures;
        self.is_stale = false;
        self.places.iter_mut().for_each(|place| place.is_read_whole = false);
    }

    pub fn add(&mut self) -> PlaceId {
        self.work += 1;
        self.places.push(Place::default())
    }

    pub fn text(&self, value: impl FnOnce() -> JsString) -> Scalar {
        if self.detail == Detail::All { Scalar::Literal(value()) } else { Scalar::Text }
    }

    pub fn scalar(&mut self, scalar: Scalar) -> Places {
        let place = match scalar {
            Scalar::Unknown => 0,
            Scalar::Null => 1,
            Scalar::Boolean => 2,
            Scalar::Number => 3,
            Scalar::Text => 4,
            Scalar::Input { is_numeric } => 5 + usize::from(is_numeric),
            Scalar::Literal(text) => self.literal(text).index(),
        };
        only(place.into())
    }

    fn literal(&mut self, text: JsString) -> PlaceId {
        *self.literals.entry(text).or_insert_with_key(|text| {
            let scalar = Some(Scalar::Literal(text.clone()));
            self.places.push(Place { scalar, ..Place::default() })
        })
    }

    pub fn define(&mut self, id: PlaceId, span: impl FnOnce() -> Span) {
        if let Some(definitions) = &mut self.definitions {
            definitions.entry(id).or_insert_with(span);
        }
    }

    /// Adds the shape of some valid JSON to a place. It stands at `start` of `source`, but for
    /// the stand-ins of a template's values.
    pub fn store(&mut self, id: PlaceId, whole: &str, source: &str, start: usize) {
        let span_of = |part: &str| {
            Span::sized(start + part.as_ptr().addr() - whole.as_ptr().addr(), part.len())
        };
        let is_written = |part: &str| source.get(span_of(part).range()) == Some(part);
        let mut pending = vec![(id, whole.trim_ascii())];
        while let Some((id, json)) = pending.pop().filter(|_| self.work <= MAX_WORK) {
            let scalar = match json.as_bytes() {
                [opener @ (b'{' | b'['), ..] => {
                    // Each level of nesting is read once more than the one around it.
                    self.work += json.len() / 32;
                    if *opener == b'{' {
                        self.make_object(id)
                    } else {
                        _ = self.items(id)
                    }
                    let first = pending.len();
                    for (key, value) in json_parts(json) {
                        let key = key.filter(|key| is_written(key));
                        let child = self.child(id, key.map(JsString::from_json_string).as_ref());
                        if let Some(key) = key {
                            self.define(child, || span_of(&key[1..key.len() - 1]));
                        }
                        pending.push((child, value));
                    }
                    pending[first..].reverse();
                    continue;
                }
                [b'"', ..] => self.text(|| JsString::from_json_string(json)),
                _ if !is_written(json) => Scalar::Unknown,
                [b'n', ..] => Scalar::Null,
                [b't' | b'f', ..] => Scalar::Boolean,
                _ => Scalar::Number,
            };
            let scalar = self.scalar(scalar);
            self.copy(id, scalar);
        }
    }

    fn change(&mut self, id: PlaceId) -> &mut Place {
        let place = &mut self.places[id];
        self.is_stale |= place.last_visit > self.round_start || place.is_read_whole;
        place
    }

    pub fn make_object(&mut self, id: PlaceId) {
        if !self.places[id].is_object {
            self.change(id).is_object = true;
        }
    }

    /// Makes it an array, and gives the place of its items.
    pub fn items(&mut self, id: PlaceId) -> PlaceId {
        if !self.places[id].is_array {
            self.change(id).is_array = true;
        }
        self.child(id, None)
    }

    fn key(&self, owner: PlaceId, key: &JsString) -> Option<PlaceId> {
        let keys = &self.places[owner].keys;
        match keys.iter().take(UNINDEXED).find(|(own, _)| own == key) {
            None if keys.len() > UNINDEXED => self.later_keys.get(&(owner, key.clone())).copied(),
            found => found.map(|(_, place)| *place),
        }
    }

    /// The place of a key in an object. Without a key, that of its computed ones or of an array's items.
    pub fn child(&mut self, owner: PlaceId, key: Option<&JsString>) -> PlaceId {
        key.map_or(self.places[owner].rest, |key| self.key(owner, key)).unwrap_or_else(|| {
            let child = self.add();
            let place = self.change(owner);
            match key {
                Some(key) => {
                    place.keys.push((key.clone(), child));
                    if place.keys.len() > UNINDEXED {
                        self.later_keys.insert((owner, key.clone()), child);
                    }
                }
                None => place.rest = Some(child),
            }
            child
        })
    }

    pub fn copy(&mut self, to: PlaceId, from: Places) {
        let is_literal = |id: &PlaceId| matches!(self.places[*id].scalar, Some(Scalar::Literal(_)));
        let is_full = self.places[to].copies.len() > MAX_TEXTS && from.iter().all(is_literal);
        for &id in &if is_full { self.scalar(Scalar::Text) } else { from } {
            let copies = &self.places[to].copies;
            let is_new = id != to
                && !copies.iter().take(UNINDEXED).any(|&known| known == id)
                && (copies.len() < UNINDEXED || self.later_copies.insert([to, id]));
            if is_new {
                self.change(to).copies.push(id);
            }
        }
    }

    /// These places, and all that they may be copies of.
    fn closure(&mut self, places: &Places) -> Places {
        self.closures += 1;
        if let [id] = places[..]
            && self.places[id].copies.is_empty()
        {
            self.places[id].last_visit = self.closures;
            return only(id);
        }
        self.closure_of_several(places)
    }

    fn closure_of_several(&mut self, places: &Places) -> Places {
        let mut all = Places::new();
        let mut pending = SmallVec::<[PlaceId; 32]>::from_slice(places);
        while let Some(id) = pending.pop() {
            self.work += 1;
            let closure = self.closures;
            let place = &mut self.places[id];
            if std::mem::replace(&mut place.last_visit, closure) != closure {
                all.push(id);
                place.copies.iter().rev().for_each(|&copy| pending.push(copy));
            }
        }
        all
    }

    pub fn scalars(&mut self, places: &Places) -> SmallVec<[Scalar; 4]> {
        self.closure(places).iter().filter_map(|&id| self.places[id].scalar.clone()).collect()
    }

    /// What a key of these can hold. Without a key, what any member or item can.
    pub fn member(&mut self, owners: &Places, key: Option<&JsString>) -> Places {
        let mut found = Places::default();
        for &id in self.closure(owners).as_slice() {
            self.add_members(id, key, &mut found);
        }
        self.work += found.len();
        if self.detail == Detail::All {
            found.iter().for_each(|&id| self.places[id].is_read = true);
        }
        found
    }

    fn add_members(&mut self, owner: PlaceId, key: Option<&JsString>, found: &mut Places) {
        let is_length = || key.is_some_and(|key| key.is("length"));
        let is_index = || key.is_none_or(|key| key.as_index().is_some());
        found.extend(key.and_then(|key| self.key(owner, key)));
        let place = &self.places[owner];
        if key.is_none() {
            found.extend(place.keys.iter().map(|(_, place)| *place));
        }
        if let Some(rest) = place.rest.filter(|_| place.is_object || is_index()) {
            found.push(rest);
        }
        let is_text =
            matches!(place.scalar, Some(Scalar::Literal(_) | Scalar::Text | Scalar::Input { .. }));
        let scalar = if place.scalar == Some(Scalar::Unknown) {
            Scalar::Unknown
        } else if (is_text || place.is_array) && is_length() {
            Scalar::Number
        } else if is_text && is_index() {
            Scalar::Text
        } else {
            return;
        };
        found.push(self.scalar(scalar)[0]);
    }

    /// The first `most` keys of the objects and arrays among these. None if there is neither.
    pub fn keys(&mut self, owners: &Places, most: usize) -> Option<Vec<String>> {
        let all = self.closure(owners);
        let mut objects = all
            .iter()
            .map(|&id| &self.places[id])
            .filter(|place| place.is_object || place.is_array)
            .peekable();
        let length = objects.peek()?.is_array.then(|| "length".to_owned());
        let keys = objects.flat_map(|place| place.keys.iter().map(|(key, _)| key)).take(most);
        Some(
            keys.map(ToString::to_string)
                .chain(length)
                .collect::<IndexSet<_>>()
                .into_iter()
                .collect(),
        )
    }

    /// Whether any of these is an array, and whether any is an object.
    pub fn containers(&mut self, places: &Places) -> (bool, bool) {
        let all = self.closure(places);
        let any = |is: fn(&Place) -> bool| all.iter().any(|&id| is(&self.places[id]));
        (any(|place| place.is_array), any(|place| place.is_object))
    }

    pub fn read_whole(&mut self, places: &Places) {
        let mut pending = if self.detail == Detail::All { places.clone() } else { return };
        while let Some(id) = pending.pop() {
            let place = &mut self.places[id];
            place.is_read = true;
            if !std::mem::replace(&mut place.is_read_whole, true) {
                let keys = place.keys.iter().map(|(_, place)| place);
                pending.extend(keys.chain(&place.rest).chain(&place.copies).copied());
            }
        }
    }
}
