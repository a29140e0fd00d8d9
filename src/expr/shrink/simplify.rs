//! The plain savings: rewrites of one node that any reader can check.

use super::Facts;
use crate::expr::eval::{Evaluator, Members, Object, Origin, Value};
use crate::expr::tree::StringLiteral;
use crate::expr::{BinaryOp, Expr, JsString, Kind, UnaryOp, is_name};

/// How the parent reads a value.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Value,
    Truth,
    Number,
}

/// Saves `wanted` operands, or as many as it can, largest savings first. Returns how many.
pub fn by(expr: &mut Expr, wanted: usize, facts: Facts) -> usize {
    let mut pass = Pass { facts, wanted, saved: 0, smallest_step: usize::MAX, largest_skipped: 0 };
    while pass.saved < wanted {
        let before = pass.saved;
        pass.visit(expr, Use::Value);
        match std::mem::take(&mut pass.largest_skipped) {
            0 if pass.saved == before => break,
            0 => {}
            largest => pass.smallest_step = largest,
        }
    }
    pass.saved
}

struct Pass<'a> {
    facts: Facts<'a>,
    wanted: usize,
    saved: usize,
    smallest_step: usize,
    largest_skipped: usize,
}

impl Pass<'_> {
    fn visit(&mut self, expr: &mut Expr, used: Use) {
        let (first, rest) = match &expr.kind {
            Kind::Unary(UnaryOp::Not, _) => (Use::Truth, Use::Truth),
            Kind::Unary(..)
            | Kind::Binary(
                BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide | BinaryOp::Remainder,
                _,
            ) => (Use::Number, Use::Number),
            Kind::Binary(op, _) if op.is_logical() && used == Use::Truth => {
                (Use::Truth, Use::Truth)
            }
            Kind::Conditional(_) => (Use::Truth, used),
            _ => (Use::Value, Use::Value),
        };
        for (index, child) in expr.children_mut().enumerate() {
            self.visit(child, if index == 0 { first } else { rest });
        }
        if self.saved < self.wanted
            && let Some(simpler) = rewrite(expr, used, self.facts)
            && let saving @ 1.. = self.facts.size(expr).saturating_sub(self.facts.size(&simpler))
        {
            if saving >= self.smallest_step {
                *expr = simpler;
                self.saved += saving;
            } else {
                self.largest_skipped = self.largest_skipped.max(saving);
            }
        }
    }
}

fn rewrite(expr: &Expr, used: Use, facts: Facts) -> Option<Expr> {
    folded(expr, facts).or_else(|| match &expr.kind {
        Kind::Index(parts) => {
            let name = parts[1].as_string()?.to_string();
            is_name(&name).then(|| parts[0].clone().member(&name))
        }
        Kind::Unary(op, operand) => unary(*op, operand, used, facts),
        Kind::Binary(op, sides) => binary(*op, sides, facts),
        Kind::Conditional(parts) => conditional(parts, used, facts),
        _ => None,
    })
}

fn is_constant(expr: &Expr) -> bool {
    expr.is_literal()
        || matches!(&expr.kind, Kind::Unary(UnaryOp::Minus, operand) if operand.is_literal())
}

fn value_of(constant: &Expr, facts: Facts) -> Option<Value> {
    let state = Object::new(Members::default(), Origin::Global).ok()?;
    Evaluator::run(constant, &state, facts.0).ok()
}

fn folded(expr: &Expr, facts: Facts) -> Option<Expr> {
    if !matches!(expr.kind, Kind::Unary(..) | Kind::Binary(..)) || !expr.children().all(is_constant)
    {
        return None;
    }
    match value_of(expr, facts)? {
        Value::Null => Some(Kind::Null.into()),
        Value::Bool(value) => Some(Kind::Bool(value).into()),
        Value::Number(value) if value.is_finite() => Some(value.into()),
        Value::String(text) => Some(spelt_like(text, expr)),
        _ => None,
    }
}

/// A literal in the quotes of `original`, with no escapes unless it needs some.
fn spelt_like(value: JsString, original: &Expr) -> Expr {
    let quote = original.nodes().find_map(|node| match &node.kind {
        Kind::String(literal) => literal.source.as_ref()?.chars().next(),
        _ => None,
    });
    let plain = String::from_utf16(&value)
        .ok()
        .filter(|text| !text.contains(|c: char| c.is_control() || "'\"\\{}%|<".contains(c)));
    let source = quote.zip(plain).map(|(quote, text)| format!("{quote}{text}{quote}").into());
    Kind::String(StringLiteral { value, source }).into()
}

fn unary(op: UnaryOp, operand: &Expr, used: Use, facts: Facts) -> Option<Expr> {
    Some(match (op, &operand.kind) {
        (UnaryOp::Not, Kind::Binary(BinaryOp::Equal, sides)) => {
            sides[0].clone().differs(sides[1].clone())
        }
        (UnaryOp::Not, Kind::Binary(BinaryOp::NotEqual, sides)) => {
            sides[0].clone().equals(sides[1].clone())
        }
        (UnaryOp::Not, Kind::Unary(UnaryOp::Not, inner))
            if used == Use::Truth || facts.is_boolean(inner) =>
        {
            (**inner).clone()
        }
        (UnaryOp::Minus, Kind::Unary(UnaryOp::Minus, inner)) => {
            (**inner).clone().unary(UnaryOp::Plus)
        }
        (UnaryOp::Plus, _) if used == Use::Number => operand.clone(),
        _ => return None,
    })
}

fn binary(op: BinaryOp, [left, right]: &[Expr; 2], facts: Facts) -> Option<Expr> {
    let is_or = op == BinaryOp::Or;
    Some(match (op, &left.kind, &right.kind) {
        _ if op.is_logical() && is_constant(left) => {
            if value_of(left, facts)?.is_truthy() == is_or { left } else { right }.clone()
        }
        (_, Kind::Unary(UnaryOp::Not, a), Kind::Unary(UnaryOp::Not, b)) if op.is_logical() => {
            !(**a).clone().binary(if is_or { BinaryOp::And } else { BinaryOp::Or }, (**b).clone())
        }
        (BinaryOp::Equal | BinaryOp::NotEqual, _, Kind::Bool(value)) if facts.is_boolean(left) => {
            if *value == (op == BinaryOp::Equal) {
                left.clone()
            } else {
                !left.clone()
            }
        }
        // `+` is not associative, but after a string it only ever joins.
        (BinaryOp::Add, Kind::Binary(BinaryOp::Add, inner), _)
            if inner[1].as_string().is_some() && is_constant(right) =>
        {
            inner[0].clone() + folded(&(inner[1].clone() + right.clone()), facts)?
        }
        _ => return None,
    })
}

fn conditional([condition, then, otherwise]: &[Expr; 3], used: Use, facts: Facts) -> Option<Expr> {
    let test = || condition.clone();
    let repeats_test = |branch: &Expr| branch == condition && !facts.is_random(condition);
    Some(match (&condition.kind, &then.kind, &otherwise.kind) {
        _ if is_constant(condition) => {
            if value_of(condition, facts)?.is_truthy() { then } else { otherwise }.clone()
        }
        _ if then == otherwise && facts.is_inert(condition) => then.clone(),
        (_, Kind::Bool(true), Kind::Bool(false))
            if used == Use::Truth || facts.is_boolean(condition) =>
        {
            test()
        }
        (_, Kind::Bool(true), Kind::Bool(false)) => !!test(),
        (_, Kind::Bool(false), Kind::Bool(true)) => !test(),
        _ if repeats_test(then) => test().or(otherwise.clone()),
        _ if repeats_test(otherwise) => test().and(then.clone()),
        (_, Kind::Bool(true), _) if facts.is_boolean(condition) => test().or(otherwise.clone()),
        (_, _, Kind::Bool(false)) if facts.is_boolean(condition) => test().and(then.clone()),
        (_, _, Kind::Conditional(inner)) if inner[1] == *then => {
            test().or(inner[0].clone()).choose(then.clone(), inner[2].clone())
        }
        (_, Kind::Conditional(inner), _) if inner[2] == *otherwise => {
            test().and(inner[0].clone()).choose(inner[1].clone(), otherwise.clone())
        }
        (Kind::Unary(UnaryOp::Not, inner), ..) => {
            (**inner).clone().choose(otherwise.clone(), then.clone())
        }
        _ => return None,
    })
}
