//! Builds trees in Rust, so that a generated expression cannot be malformed.

use super::{BinaryOp, Call, Expr, JsString, Kind, Name, UnaryOp};
use crate::expr::Span;
use std::ops;

fn name(text: &str) -> Name {
    debug_assert!(super::is_name(text), "{text} is not a name");
    Name::new(text, Span::default())
}

pub fn var(text: &str) -> Expr {
    Kind::Variable(name(text)).into()
}

pub fn array<T: Into<Expr>>(items: impl IntoIterator<Item = T>) -> Expr {
    Kind::Array(items.into_iter().map(Into::into).collect()).into()
}

pub fn object<K: AsRef<str>>(entries: impl IntoIterator<Item = (K, Expr)>) -> Expr {
    Kind::Object(entries.into_iter().map(|(key, value)| [key.as_ref().into(), value]).collect())
        .into()
}

pub fn call(function: &str, arguments: impl IntoIterator<Item = Expr>) -> Expr {
    invocation(None, function, arguments)
}

pub fn arrow(parameters: &[&str], body: Expr) -> Expr {
    Kind::Arrow(parameters.iter().copied().map(name).collect(), Box::new(body)).into()
}

fn invocation(
    receiver: Option<Expr>,
    function: &str,
    arguments: impl IntoIterator<Item = Expr>,
) -> Expr {
    let arguments = arguments.into_iter().collect();
    Kind::Call(Box::new(Call { receiver, name: name(function), arguments })).into()
}

impl Expr {
    pub fn unary(self, op: UnaryOp) -> Self {
        Kind::Unary(op, Box::new(self)).into()
    }

    pub fn binary(self, op: BinaryOp, right: impl Into<Self>) -> Self {
        Kind::Binary(op, Box::new([self, right.into()])).into()
    }

    pub fn equals(self, right: impl Into<Self>) -> Self {
        self.binary(BinaryOp::Equal, right)
    }

    pub fn differs(self, right: impl Into<Self>) -> Self {
        self.binary(BinaryOp::NotEqual, right)
    }

    pub fn exceeds(self, right: impl Into<Self>) -> Self {
        self.binary(BinaryOp::Greater, right)
    }

    pub fn and(self, right: impl Into<Self>) -> Self {
        self.binary(BinaryOp::And, right)
    }

    pub fn or(self, right: impl Into<Self>) -> Self {
        self.binary(BinaryOp::Or, right)
    }

    pub fn choose(self, then: impl Into<Self>, otherwise: impl Into<Self>) -> Self {
        Kind::Conditional(Box::new([self, then.into(), otherwise.into()])).into()
    }

    pub fn member(self, member: &str) -> Self {
        Kind::Member(Box::new(self), name(member)).into()
    }

    pub fn at(self, index: impl Into<Self>) -> Self {
        Kind::Index(Box::new([self, index.into()])).into()
    }

    pub fn method(self, method: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        invocation(Some(self), method, arguments)
    }
}

impl From<&str> for Expr {
    fn from(text: &str) -> Self {
        JsString::from(text).into()
    }
}

impl From<String> for Expr {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<f64> for Expr {
    fn from(number: f64) -> Self {
        let magnitude = Self::from(Kind::Number(number.abs()));
        if number.is_sign_negative() { -magnitude } else { magnitude }
    }
}

impl From<usize> for Expr {
    fn from(number: usize) -> Self {
        (number as f64).into()
    }
}

impl ops::Not for Expr {
    type Output = Self;

    fn not(self) -> Self {
        self.unary(UnaryOp::Not)
    }
}

impl ops::Neg for Expr {
    type Output = Self;

    fn neg(self) -> Self {
        self.unary(UnaryOp::Minus)
    }
}

impl<T: Into<Self>> ops::Add<T> for Expr {
    type Output = Self;

    fn add(self, right: T) -> Self {
        self.binary(BinaryOp::Add, right)
    }
}

impl<T: Into<Self>> ops::Mul<T> for Expr {
    type Output = Self;

    fn mul(self, right: T) -> Self {
        self.binary(BinaryOp::Multiply, right)
    }
}
