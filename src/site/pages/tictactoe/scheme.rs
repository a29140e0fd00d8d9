//! The parts that every way of keeping the game must supply.
//!
//! AMP evaluates taps that overlap against the same state, and then merges each result. So every tap
//! has to write the whole game, as values that a merge replaces: then the last one simply wins.

use crate::expr::build::var;
use crate::expr::{Expr, JsString, Layout};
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
