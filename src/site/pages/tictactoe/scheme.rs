//! The parts that every way of keeping the game must supply.
//!
//! AMP evaluates taps that overlap against the same state, and then merges each result. So every tap
//! has to write the whole game, as values that a merge replaces: then the last one simply wins.

use crate::expr::build::var;
use crate::expr::{Expr, JsString, Kind, Layout, Name};
use crate::markup::html::escape;
use crate::site::config::Config;
use serde_json::Value;
use std::fmt;

pub struct Scheme<'a> {
    pub states: Vec<(&'static str, Json)>,
    pub macros: Vec<Macro>,
    pub squares: Vec<Square>,
    pub status: Attribute,
    /// `game`, with `won` for a win to celebrate and `lost` when the computer has won.
    /// In a game against the computer, each round changes it between `odd` and `even`.
    pub class: Attribute,
    pub restart: Attribute,
    pub levels: Vec<LevelButton<'a>>,
}

/// One square's expressions.
pub struct Square {
    pub tap: Attribute,
    /// The mark to show, or something falsy.
    pub mark: Expr,
    /// `x` or `o` once taken, with `win` on a winning line.
    pub class: Attribute,
    /// Whether it cannot be played.
    pub is_closed: Expr,
}

pub struct Macro {
    pub name: &'static str,
    pub parameters: &'static str,
    pub body: Attribute,
}

pub struct LevelButton<'a> {
    pub id: &'static str,
    pub label: &'a str,
    pub starts_chosen: bool,
    pub is_chosen: Attribute,
    pub class: Attribute,
    pub choose: Attribute,
}

impl Scheme<'_> {
    /// Puts `prefix` before each use of a state or a macro.
    pub fn with_prefix(mut self, prefix: &str) -> Self {
        let states = self.states.iter().map(|(id, _)| *id);
        let names: Vec<&str> = states.chain(self.macros.iter().map(|own| own.name)).collect();
        let mut pending = vec![&mut self.status.0, &mut self.class.0, &mut self.restart.0];
        pending.extend(self.macros.iter_mut().map(|own| &mut own.body.0));
        for Square { tap, mark, class, is_closed } in &mut self.squares {
            pending.extend([&mut tap.0, mark, &mut class.0, is_closed]);
        }
        for LevelButton { is_chosen, class, choose, .. } in &mut self.levels {
            pending.extend([&mut is_chosen.0, &mut class.0, &mut choose.0]);
        }
        let rename = |name: &mut Name| {
            if names.contains(&&*name.text) {
                *name = Name::new(&[prefix, &name.text].concat(), name.span);
            }
        };
        while let Some(expr) = pending.pop() {
            match &mut expr.kind {
                Kind::Variable(name) => rename(name),
                Kind::Call(call) if call.receiver.is_none() => rename(&mut call.name),
                // The only objects are those that a tap merges into the state.
                Kind::Object(entries) => {
                    for [key, _] in entries {
                        if let Kind::String(name) = &key.kind {
                            *key = format!("{prefix}{}", name.value).into();
                        }
                    }
                }
                _ => {}
            }
            pending.extend(expr.children_mut());
        }
        self
    }
}

impl Macro {
    pub fn new(name: &'static str, parameters: &'static str, body: Expr) -> Self {
        Self { name, parameters, body: body.into() }
    }
}

/// The state that maps what a scheme stores in a square to the mark to show.
pub fn marks(config: &Config, keys: [&str; 2]) -> (&'static str, Json) {
    (
        "marks",
        Json(keys.into_iter().zip(config.tictactoe.marks.iter().map(|mark| &**mark)).collect()),
    )
}

pub fn mark_of(stored: Expr) -> Expr {
    var("marks").at(stored)
}

/// An expression, as it is written between double quotes.
pub struct Attribute(Expr);

impl From<Expr> for Attribute {
    fn from(expr: Expr) -> Self {
        Self(expr)
    }
}

impl fmt::Display for Attribute {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&escape(&self.0.print(Layout::Compact)))
    }
}

impl askama::filters::HtmlSafe for Attribute {}

/// JSON in which no string can end its script, or pass for a template tag.
pub struct Json(pub Value);

impl fmt::Display for Json {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn write(value: &Value) -> String {
            let string = |text: &str| format!("\"{}\"", JsString::from(text).escaped());
            match value {
                Value::String(text) => string(text),
                Value::Array(items) => {
                    format!("[{}]", items.iter().map(write).collect::<Vec<_>>().join(","))
                }
                Value::Object(members) => {
                    format!(
                        "{{{}}}",
                        members
                            .iter()
                            .map(|(key, value)| format!("{}:{}", string(key), write(value)))
                            .collect::<Vec<_>>()
                            .join(",")
                    )
                }
                plain => plain.to_string(),
            }
        }
        formatter.write_str(&write(&self.0))
    }
}
