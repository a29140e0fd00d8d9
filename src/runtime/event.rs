//! An event, and one action that it sets off.

use super::dom::{NodeId, Text};
use crate::expr::eval::{Members, Origin, Value};

/// How directly a gesture is behind an event.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Trust {
    Low,
    Default,
    High,
}

#[derive(Clone)]
pub struct Event {
    pub name: &'static str,
    /// What `event` is in an expression. Undefined for none.
    pub detail: Value,
    pub trust: Trust,
}

impl Event {
    pub fn new(name: &'static str, trust: Trust) -> Self {
        Self { name, detail: Value::Undefined, trust }
    }

    pub fn with(self, fields: impl IntoIterator<Item = (&'static str, Value)>) -> Self {
        Self { detail: object(fields), ..self }
    }
}

/// The `tap` event, whose `detail` is the number of clicks.
pub fn tap() -> Event {
    Event { detail: 1.0.into(), ..Event::new("tap", Trust::High) }
}

pub fn object<K: AsRef<str>>(fields: impl IntoIterator<Item = (K, Value)>) -> Value {
    let members: Members =
        fields.into_iter().map(|(key, value)| (key.as_ref().into(), value)).collect();
    Value::object(members, Origin::Stored).unwrap_or(Value::Null)
}

/// One action, as the element that it is aimed at gets it.
pub struct Invocation<'a> {
    pub method: &'a str,
    pub arguments: Vec<(Text, Value)>,
    pub event: &'a Event,
    /// The element whose handler has the action.
    pub caller: NodeId,
}

impl Invocation<'_> {
    pub fn argument(&self, name: &str) -> Option<&Value> {
        self.arguments.iter().rfind(|(own, _)| **own == *name).map(|(_, value)| value)
    }
}

/// An exception, which is logged already. It ends the handler, and the code that fired the event.
pub struct Thrown;

/// A key that a visitor can press.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Escape,
    Enter,
}

impl Key {
    pub const ALL: [Self; 2] = [Self::Escape, Self::Enter];

    pub fn name(self) -> &'static str {
        match self {
            Self::Escape => "Escape",
            Self::Enter => "Enter",
        }
    }
}

/// One of the browser's own events, which the components around its target hear.
#[derive(Clone, Copy, PartialEq)]
pub enum Signal {
    Click,
    Key(Key),
    Focus,
    Blur,
    Input,
}
