//! Puts a state's JSON in the graph, without building its value.

use super::graph::{Graph, PlaceId, Scalar};
use crate::expr::JsString;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::fmt;

/// Fails on the little that JavaScript reads and serde_json does not, such as `1e999`.
pub fn store(graph: &mut Graph, place: PlaceId, json: &str) -> serde_json::Result<()> {
    Store { graph, place }.deserialize(&mut serde_json::Deserializer::from_str(json))
}

struct Store<'g> {
    graph: &'g mut Graph,
    place: PlaceId,
}

impl Store<'_> {
    fn add<E>(self, scalar: Scalar) -> Result<(), E> {
        let scalar = self.graph.scalar(scalar);
        self.graph.copy(self.place, scalar);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Store<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Store<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.add(Scalar::Other)
    }

    fn visit_bool<E: Error>(self, _: bool) -> Result<(), E> {
        self.add(Scalar::Other)
    }

    fn visit_i64<E: Error>(self, _: i64) -> Result<(), E> {
        self.add(Scalar::Number)
    }

    fn visit_u64<E: Error>(self, _: u64) -> Result<(), E> {
        self.add(Scalar::Number)
    }

    fn visit_f64<E: Error>(self, _: f64) -> Result<(), E> {
        self.add(Scalar::Number)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        let scalar = self.graph.text(|| text.into());
        self.add(scalar)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let Self { graph, place } = self;
        let place = graph.items(place);
        while items.next_element_seed(Store { graph, place })?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let Self { graph, place: owner } = self;
        graph.make_object(owner);
        // A key with an escape cannot be borrowed as a string, but can as raw JSON.
        while let Some(key) = members.next_key::<&serde_json::value::RawValue>()? {
            let key = JsString::from_json_key(key.get());
            let place = graph.child(owner, key.as_ref());
            members.next_value_seed(Store { graph, place })?;
        }
        Ok(())
    }
}
