//! The syntax tree. Trees compare by meaning: spans and spelling are ignored.

use super::JsString;
use crate::expr::Span;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Null,
    Bool(bool),
    Number(f64),
    String(StringLiteral),
    Variable(Name),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<[Expr; 2]>),
    /// The condition and its two branches.
    Conditional(Box<[Expr; 3]>),
    Member(Box<Expr>, Name),
    Index(Box<[Expr; 2]>),
    Array(Vec<Expr>),
    /// Keys and values. A bare key is a string; AMP keeps no trace of a computed key's brackets.
    Object(Vec<[Expr; 2]>),
    Call(Box<Call>),
    Arrow(Box<[Name]>, Box<Expr>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub receiver: Option<Expr>,
    pub name: Name,
    pub arguments: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub struct StringLiteral {
    pub value: JsString,
    /// The literal as written, quotes included. None for a bare key or a generated string.
    pub source: Option<Rc<str>>,
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: Rc<str>,
    /// The name as a key into state.
    pub key: JsString,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Not,
    Minus,
    Plus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl UnaryOp {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Not => "!",
            Self::Minus => "-",
            Self::Plus => "+",
        }
    }
}

impl BinaryOp {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Or => "||",
            Self::And => "&&",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
        }
    }

    /// How tightly the operator binds: higher is tighter, and `?:` is 0.
    pub fn precedence(self) -> u8 {
        match self {
            Self::Or => 1,
            Self::And => 2,
            Self::Equal | Self::NotEqual => 3,
            Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual => 4,
            Self::Add | Self::Subtract => 5,
            Self::Multiply | Self::Divide | Self::Remainder => 6,
        }
    }

    pub fn is_logical(self) -> bool {
        matches!(self, Self::Or | Self::And)
    }

    pub fn is_comparison(self) -> bool {
        matches!(self.precedence(), 3 | 4)
    }
}

impl Name {
    pub fn new(text: &str, span: Span) -> Self {
        Self { text: text.into(), key: text.into(), span }
    }
}

impl StringLiteral {
    pub fn new(quoted: &str) -> Self {
        Self {
            value: JsString::from_literal(&quoted[1..quoted.len() - 1]),
            source: Some(quoted.into()),
        }
    }

    /// Its value. That is nearly always what stands between its quotes.
    pub fn to_text(&self) -> String {
        match self.source.as_ref().map(|source| &source[1..source.len() - 1]) {
            Some(body) if !body.contains('\\') => body.into(),
            _ => self.value.to_string(),
        }
    }
}

impl Expr {
    /// The direct parts, in the order they are evaluated.
    #[inline]
    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Expr> {
        let (first, rest): (Option<&Expr>, &[Expr]) = match &self.kind {
            Kind::Unary(_, only) | Kind::Member(only, _) | Kind::Arrow(_, only) => {
                (Some(only), &[])
            }
            Kind::Binary(_, pair) | Kind::Index(pair) => (None, &pair[..]),
            Kind::Conditional(parts) => (None, &parts[..]),
            Kind::Array(items) => (None, items),
            Kind::Object(entries) => (None, entries.as_flattened()),
            Kind::Call(call) => (call.receiver.as_ref(), &call.arguments),
            _ => (None, &[]),
        };
        first.into_iter().chain(rest)
    }

    #[inline]
    pub fn children_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        let (first, rest): (Option<&mut Expr>, &mut [Expr]) = match &mut self.kind {
            Kind::Unary(_, only) | Kind::Member(only, _) | Kind::Arrow(_, only) => {
                (Some(only), &mut [])
            }
            Kind::Binary(_, pair) | Kind::Index(pair) => (None, &mut pair[..]),
            Kind::Conditional(parts) => (None, &mut parts[..]),
            Kind::Array(items) => (None, items),
            Kind::Object(entries) => (None, entries.as_flattened_mut()),
            Kind::Call(call) => (call.receiver.as_mut(), &mut call.arguments),
            _ => (None, &mut []),
        };
        first.into_iter().chain(rest)
    }

    /// This node and all below it, parents first.
    pub fn nodes(&self) -> impl Iterator<Item = &Expr> {
        self.nodes_where(|_| true)
    }

    /// This node and those below it, parents first, entering only the ones that are `wanted`.
    fn nodes_where(&self, wanted: impl Fn(&&Expr) -> bool) -> impl Iterator<Item = &Expr> {
        let mut pending = SmallVec::<[&Expr; 32]>::new();
        pending.push(self);
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            node.children().rev().filter(&wanted).for_each(|child| pending.push(child));
            Some(node)
        })
    }

    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.nodes_where(|node| !node.is_leaf()).filter_map(|node| match &node.kind {
            Kind::Call(call) => Some(&**call),
            _ => None,
        })
    }

    /// The parameters of every arrow function in it.
    pub fn parameters(&self) -> impl Iterator<Item = &Name> {
        self.nodes().flat_map(|node| match &node.kind {
            Kind::Arrow(parameters, _) => &parameters[..],
            _ => &[],
        })
    }

    /// Each use of a variable that no arrow function around it binds.
    pub fn free_variables(&self) -> SmallVec<[&Name; 8]> {
        /// `bound` counts the arrow functions in scope that have each parameter.
        fn collect<'a>(
            expr: &'a Expr,
            bound: &mut FxHashMap<&'a str, usize>,
            free: &mut SmallVec<[&'a Name; 8]>,
        ) {
            match &expr.kind {
                Kind::Variable(name) if bound.get(&*name.text).is_none_or(|&count| count == 0) => {
                    free.push(name)
                }
                Kind::Arrow(parameters, body) => {
                    parameters.iter().for_each(|name| *bound.entry(&name.text).or_default() += 1);
                    collect(body, bound, free);
                    parameters.iter().for_each(|name| *bound.entry(&name.text).or_default() -= 1);
                }
                _ => expr
                    .children()
                    .filter(|child| !child.is_literal())
                    .for_each(|child| collect(child, bound, free)),
            }
        }
        let mut free = SmallVec::new();
        collect(self, &mut FxHashMap::default(), &mut free);
        free
    }

    pub fn is_literal(&self) -> bool {
        matches!(self.kind, Kind::Null | Kind::Bool(_) | Kind::Number(_) | Kind::String(_))
    }

    pub fn is_leaf(&self) -> bool {
        self.is_literal() || matches!(self.kind, Kind::Variable(_))
    }

    pub fn as_string(&self) -> Option<&JsString> {
        match &self.kind {
            Kind::String(literal) => Some(&literal.value),
            _ => None,
        }
    }

    pub fn is_variable(&self, text: &str) -> bool {
        matches!(&self.kind, Kind::Variable(name) if &*name.text == text)
    }
}

impl From<Kind> for Expr {
    fn from(kind: Kind) -> Self {
        Self { kind, span: Span::default() }
    }
}

impl From<JsString> for Expr {
    fn from(value: JsString) -> Self {
        Kind::String(StringLiteral { value, source: None }).into()
    }
}

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl PartialEq for StringLiteral {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}
