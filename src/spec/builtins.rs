//! The functions and methods that an expression may call.
//!
//! Source: `extensions/amp-bind/0.1/bind-expression.js`, 2021.

#[derive(Clone, Copy, PartialEq)]
pub enum Receiver {
    /// It is a function, not a method.
    None,
    Array,
    String,
    Number,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Returns {
    Number,
    String,
    Boolean,
    Array,
    Anything,
}

pub struct Builtin {
    pub receiver: Receiver,
    pub name: &'static str,
    pub returns: Returns,
}

const fn row(receiver: Receiver, name: &'static str, returns: Returns) -> Builtin {
    Builtin { receiver, name, returns }
}

pub const BUILTINS: &[Builtin] = &[
    row(Receiver::None, "abs", Returns::Number),
    row(Receiver::None, "ceil", Returns::Number),
    row(Receiver::None, "floor", Returns::Number),
    row(Receiver::None, "log", Returns::Number),
    row(Receiver::None, "max", Returns::Number),
    row(Receiver::None, "min", Returns::Number),
    row(Receiver::None, "pow", Returns::Number),
    row(Receiver::None, "random", Returns::Number),
    row(Receiver::None, "round", Returns::Number),
    row(Receiver::None, "sign", Returns::Number),
    row(Receiver::None, "sqrt", Returns::Number),
    row(Receiver::None, "encodeURI", Returns::String),
    row(Receiver::None, "encodeURIComponent", Returns::String),
    row(Receiver::None, "keys", Returns::Array),
    row(Receiver::None, "values", Returns::Array),
    row(Receiver::None, "sort", Returns::Array),
    row(Receiver::None, "splice", Returns::Array),
    row(Receiver::None, "copyAndSplice", Returns::Array),
    row(Receiver::Array, "concat", Returns::Array),
    row(Receiver::Array, "filter", Returns::Array),
    row(Receiver::Array, "map", Returns::Array),
    row(Receiver::Array, "slice", Returns::Array),
    row(Receiver::Array, "sort", Returns::Array),
    row(Receiver::Array, "splice", Returns::Array),
    row(Receiver::Array, "includes", Returns::Boolean),
    row(Receiver::Array, "some", Returns::Boolean),
    row(Receiver::Array, "indexOf", Returns::Number),
    row(Receiver::Array, "lastIndexOf", Returns::Number),
    row(Receiver::Array, "join", Returns::String),
    row(Receiver::Array, "reduce", Returns::Anything),
    row(Receiver::String, "charAt", Returns::String),
    row(Receiver::String, "concat", Returns::String),
    row(Receiver::String, "replace", Returns::String),
    row(Receiver::String, "slice", Returns::String),
    row(Receiver::String, "substr", Returns::String),
    row(Receiver::String, "substring", Returns::String),
    row(Receiver::String, "toLowerCase", Returns::String),
    row(Receiver::String, "toUpperCase", Returns::String),
    row(Receiver::String, "charCodeAt", Returns::Number),
    row(Receiver::String, "indexOf", Returns::Number),
    row(Receiver::String, "lastIndexOf", Returns::Number),
    row(Receiver::String, "split", Returns::Array),
    row(Receiver::Number, "toExponential", Returns::String),
    row(Receiver::Number, "toFixed", Returns::String),
    row(Receiver::Number, "toPrecision", Returns::String),
    row(Receiver::Number, "toString", Returns::String),
];

/// The calls that take an object as an argument. Every other one throws.
pub const OBJECT_TAKERS: &[&str] = &["keys", "values", "splice"];

pub fn find(receiver: Receiver, name: &str) -> Option<&'static Builtin> {
    BUILTINS.iter().find(|builtin| builtin.receiver == receiver && builtin.name == name)
}

pub fn function(name: &str) -> Option<&'static Builtin> {
    find(Receiver::None, name)
}

pub fn functions() -> impl Iterator<Item = &'static Builtin> {
    BUILTINS.iter().filter(|builtin| builtin.receiver == Receiver::None)
}

pub fn methods() -> impl Iterator<Item = &'static Builtin> {
    BUILTINS.iter().filter(|builtin| builtin.receiver != Receiver::None)
}

/// The methods of this name. Arrays and strings share some names, so there can be two.
pub fn methods_named(name: &str) -> impl Iterator<Item = &'static Builtin> {
    methods().filter(move |builtin| builtin.name == name)
}

pub fn is_method(name: &str) -> bool {
    methods_named(name).next().is_some()
}
