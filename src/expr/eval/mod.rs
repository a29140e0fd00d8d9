//! Evaluates expressions with amp-bind's semantics.

mod arrays;
mod coerce;
mod functions;
mod json;
mod json_syntax;
mod numbers;
mod sort;
pub mod store;
mod store_key;
mod strings;
mod value;

pub use json::StateError;
pub use json_syntax::{JsonError, check_json, json_parts};
pub use value::{MAX_DEPTH, Members, Object, Origin, Value};

use super::{BinaryOp, Call, Expr, JsString, Kind, Name, UnaryOp, Visible};
use crate::spec::builtins::OBJECT_TAKERS;
use crate::text::wording::grouped;
use std::fmt;
use std::rc::Rc;

pub const RANDOM_SEED: u64 = 404;

/// The work one evaluation may do: a step for each node, and for each item or character handled.
const MAX_STEPS: usize = 50_000_000;
/// The extra steps for making an array or an object, so that steps also bound memory.
const CONTAINER_STEPS: usize = 6;
/// How deep evaluation may nest. Trees are lower than this, so only a tower of macros can reach it.
const MAX_CALL_DEPTH: usize = super::syntax_error::MAX_HEIGHT + 100;

#[derive(Clone, Debug, PartialEq)]
pub enum EvalError {
    /// AMP throws here too.
    Thrown(Box<str>),
    // The rest are ampgen's refusals: a browser would go on, perhaps until it ran out of memory.
    TooLarge,
    TooDeep,
    TooSlow {
        limit: usize,
    },
}

impl EvalError {
    fn thrown(message: impl Into<Box<str>>) -> Self {
        Self::Thrown(message.into())
    }

    fn unsupported(name: &str, receiver: &Value) -> Self {
        Self::thrown(format!("`{name}` is not a supported function of {}", receiver.kind()))
    }
}

impl fmt::Display for EvalError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Thrown(message) => formatter.write_str(message),
            Self::TooLarge => write!(
                formatter,
                "a value is too large: the limit is {} characters or items",
                grouped(value::MAX_WEIGHT)
            ),
            Self::TooDeep => write!(
                formatter,
                "values or macro calls are nested too deep: the limit for a value is {}",
                value::MAX_DEPTH
            ),
            Self::TooSlow { limit } => write!(
                formatter,
                "evaluation takes too long: the limit is {} steps",
                grouped(*limit)
            ),
        }
    }
}

pub type EvalResult<T = Value> = Result<T, EvalError>;

pub struct Evaluator<'a> {
    state: &'a Rc<Object>,
    macros: Visible<'a>,
    random: &'a mut dyn FnMut() -> f64,
    /// Parameters in scope, innermost last. A macro sees its caller's, as it does in AMP.
    locals: Vec<(&'a JsString, Value)>,
    depth: usize,
    pub steps: usize,
    pub max_steps: usize,
}

/// The arguments of a call. Missing ones read as undefined.
#[derive(Clone, Copy)]
struct Arguments<'v>(&'v [Value]);

impl<'v> Arguments<'v> {
    fn get(self, index: usize) -> &'v Value {
        self.0.get(index).unwrap_or(&Value::Undefined)
    }

    fn given(self, index: usize) -> Option<&'v Value> {
        self.0.get(index).filter(|value| !matches!(value, Value::Undefined))
    }

    /// A position that counts from the end when it is negative.
    fn relative(self, index: usize, length: usize, default: usize) -> EvalResult<usize> {
        let Some(value) = self.given(index) else { return Ok(default) };
        let offset = value.to_integer()?;
        Ok((if offset < 0.0 { offset + length as f64 } else { offset } as usize).min(length))
    }

    /// The items that JavaScript's `slice` gives for these arguments.
    fn slice<T>(self, all: &[T]) -> EvalResult<&[T]> {
        let start = self.relative(0, all.len(), 0)?;
        Ok(&all[start..self.relative(1, all.len(), all.len())?.max(start)])
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(
        state: &'a Rc<Object>,
        macros: Visible<'a>,
        random: &'a mut dyn FnMut() -> f64,
    ) -> Self {
        Self { state, macros, random, locals: Vec::new(), depth: 0, steps: 0, max_steps: MAX_STEPS }
    }

    /// Evaluates one expression, with `random()` drawn from a fixed seed.
    pub fn run(expr: &Expr, state: &Rc<Object>, macros: Visible) -> EvalResult {
        let mut random = fastrand::Rng::with_seed(RANDOM_SEED);
        Evaluator::new(state, macros, &mut || random.f64()).evaluate(expr)
    }

    /// Adds a variable that is not part of the state, as `event` is.
    pub fn define(&mut self, name: &'a JsString, value: Value) {
        self.locals.push((name, value));
    }

    #[inline]
    pub fn evaluate(&mut self, expr: &'a Expr) -> EvalResult {
        self.spend(1)?;
        // Half of all nodes are these.
        match &expr.kind {
            Kind::Number(value) => Ok((*value).into()),
            Kind::Variable(name) => Ok(self.variable(name)),
            _ => self.descend(expr),
        }
    }

    fn descend(&mut self, expr: &'a Expr) -> EvalResult {
        if self.depth == MAX_CALL_DEPTH {
            return Err(EvalError::TooDeep);
        }
        self.depth += 1;
        let value = self.node(expr);
        self.depth -= 1;
        value
    }

    fn spend(&mut self, steps: usize) -> EvalResult<()> {
        self.steps += steps;
        if self.steps > self.max_steps {
            Err(EvalError::TooSlow { limit: self.max_steps })
        } else {
            Ok(())
        }
    }

    fn node(&mut self, expr: &'a Expr) -> EvalResult {
        match &expr.kind {
            Kind::Null => Ok(Value::Null),
            Kind::Bool(value) => Ok((*value).into()),
            Kind::Number(value) => Ok((*value).into()),
            Kind::String(literal) => Ok(Value::String(literal.value.clone())),
            Kind::Variable(name) => Ok(self.variable(name)),
            Kind::Unary(op, operand) => self.unary(*op, operand),
            Kind::Binary(op, operands) => self.binary(*op, operands),
            Kind::Conditional(parts) => {
                let branch = if self.evaluate(&parts[0])?.is_truthy() { 1 } else { 2 };
                self.evaluate(&parts[branch])
            }
            Kind::Member(object, name) => Ok(self.evaluate(object)?.member(&name.key)),
            Kind::Index(parts) => self.index(parts),
            Kind::Array(items) => {
                self.spend(CONTAINER_STEPS)?;
                Value::array(self.each(items)?)
            }
            Kind::Object(entries) => self.object(entries),
            Kind::Call(call) => self.call(call),
            Kind::Arrow(..) => Ok(Value::Function),
        }
    }

    fn variable(&mut self, name: &Name) -> Value {
        self.steps += self.locals.len() / 8;
        match self.locals.iter().rfind(|(key, _)| **key == name.key) {
            Some((_, value)) => value.clone(),
            None => self.state.get(&name.key),
        }
    }

    fn unary(&mut self, op: UnaryOp, operand: &'a Expr) -> EvalResult {
        let value = self.evaluate(operand)?;
        if op == UnaryOp::Not {
            return Ok((!value.is_truthy()).into());
        }
        self.spend(value.weight())?;
        let number = value.to_number()?;
        Ok(if op == UnaryOp::Minus { -number } else { number }.into())
    }

    fn binary(&mut self, op: BinaryOp, [left, right]: &'a [Expr; 2]) -> EvalResult {
        let left = self.evaluate(left)?;
        if op.is_logical() {
            return if left.is_truthy() == (op == BinaryOp::Or) {
                Ok(left)
            } else {
                self.evaluate(right)
            };
        }
        let right = self.evaluate(right)?;
        if let (Value::Number(left), Value::Number(right)) = (&left, &right) {
            self.spend(2)?;
            return Ok(coerce::apply_to_numbers(op, *left, *right));
        }
        self.spend(left.weight() + right.weight())?;
        coerce::apply(op, left, right)
    }

    #[inline(never)]
    fn index(&mut self, [object, key]: &'a [Expr; 2]) -> EvalResult {
        let (object, key) = (self.evaluate(object)?, self.evaluate(key)?);
        self.spend(key.weight())?;
        Ok(match (&object, &key) {
            (Value::String(_) | Value::Array(_), Value::Number(index))
                if *index == f64::from(*index as u32) =>
            {
                object.item(*index as usize)
            }
            (_, Value::Number(_) | Value::String(_)) => object.member(&key.to_text()?),
            _ => Value::Null,
        })
    }

    fn each(&mut self, exprs: &'a [Expr]) -> EvalResult<Vec<Value>> {
        let mut values = Vec::with_capacity(exprs.len());
        for expr in exprs {
            values.push(self.evaluate(expr)?);
        }
        Ok(values)
    }

    #[inline(never)]
    fn object(&mut self, entries: &'a [[Expr; 2]]) -> EvalResult {
        self.spend(CONTAINER_STEPS)?;
        let mut members = Members::with_capacity_and_hasher(entries.len(), Default::default());
        for [key, value] in entries {
            let (key, value) = (self.evaluate(key)?, self.evaluate(value)?);
            self.spend(key.weight())?;
            members.insert(key.to_text()?, value);
        }
        Value::object(members, Origin::Literal)
    }

    #[inline(never)]
    fn call(&mut self, call: &'a Call) -> EvalResult {
        let receiver =
            call.receiver.as_ref().map(|receiver| self.evaluate(receiver)).transpose()?;
        let values = self.each(&call.arguments)?;
        self.invoke(call, receiver, &values)
    }

    #[inline(never)]
    fn invoke(&mut self, call: &'a Call, receiver: Option<Value>, values: &[Value]) -> EvalResult {
        if matches!(receiver, Some(Value::Null)) {
            return Ok(Value::Null);
        }
        let (name, arguments) = (&*call.name.text, Arguments(values));
        if values.iter().any(|value| matches!(value, Value::Object(_)))
            && !OBJECT_TAKERS.contains(&name)
        {
            return Err(EvalError::thrown(format!(
                "`{name}` cannot take an object as an argument"
            )));
        }
        if let Some((called, visible)) = self.macros.resolve(call) {
            let outer = std::mem::replace(&mut self.macros, visible);
            let value = self.with_locals(called.parameters.iter(), arguments, &called.body);
            self.macros = outer;
            return value;
        }
        let value = match &receiver {
            None => functions::call(name, arguments, self.random),
            Some(Value::Array(array)) => self.array_method(call, array, arguments),
            Some(Value::String(text)) => strings::call(name, text, arguments),
            Some(Value::Number(number)) => numbers::call(name, *number, arguments),
            Some(other) => Err(EvalError::unsupported(name, other)),
        }?;
        // These methods pass items on without reading into them, so only their number costs steps.
        let handled = |value: &Value| match value {
            Value::Array(array)
                if matches!(name, "map" | "filter" | "some" | "reduce" | "slice" | "concat") =>
            {
                array.items.len()
            }
            _ => value.weight(),
        };
        self.spend(receiver.iter().chain(values).chain([&value]).map(handled).sum())?;
        Ok(value)
    }

    fn with_locals(
        &mut self,
        names: impl Iterator<Item = &'a JsString>,
        values: Arguments,
        body: &'a Expr,
    ) -> EvalResult {
        let outer = self.locals.len();
        for (index, name) in names.enumerate() {
            self.locals.push((name, values.get(index).clone()));
        }
        let value = self.evaluate(body);
        self.locals.truncate(outer);
        value
    }
}
