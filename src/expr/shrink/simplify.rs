//! The plain savings: rewrites of one node that any reader can check.

use super::Facts;
use crate::expr::eval::{Evaluator, Members, Object, Origin, Value};
use crate::expr::tree::StringLiteral;
use crate::expr::{BinaryOp, Expr, Kind, UnaryOp, is_name};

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
    /// A rewrite that saves less than this waits for a later pass.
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
                // A new node takes the old one's place, so that `reprint` can keep its line breaks.
                let span = if simpler.span.is_empty() { expr.span } else { simpler.span };
                *expr = Expr { span, ..simpler };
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
            // A key in capitals may be a merge tag, whose value need not be a name.
            (is_name(&name) && name.contains(char::is_lowercase) && !name.starts_with("__"))
                .then(|| parts[0].clone().member(&name))
        }
        Kind::Unary(op, operand) => unary(*op, operand, used, facts),
        Kind::Binary(op, sides) => binary(*op, sides, facts),
        Kind::Conditional(parts) => conditional(parts, used, facts),
        _ => None,
    })
}

/// Whether it is a literal null, boolean or number. A string may hold a merge tag that ampgen does not know.
fn is_constant(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Null | Kind::Bool(_) | Kind::Number(_) => true,
        Kind::Unary(UnaryOp::Minus, operand) => operand.is_literal() && is_constant(operand),
        _ => false,
    }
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
        _ => None,
    }
}

/// A string and what is added to it, as one literal. Only plain words are joined, since with other
/// marks the join could lengthen a merge tag or make one, as in `'@Model.Name' + 's'`.
fn joined(left: &Expr, right: &Expr, facts: Facts) -> Option<Expr> {
    let Kind::String(literal) = &left.kind else { return None };
    if !is_constant(right) && right.as_string().is_none() {
        return None;
    }
    let value = value_of(&(left.clone() + right.clone()), facts)?.to_text().ok()?;
    let is_plain = |c: char| {
        c.is_alphanumeric() || " .,!?".contains(c) || (c > '\u{a0}' && !c.is_whitespace())
    };
    let text = String::from_utf16(&value).ok().filter(|text| text.chars().all(is_plain))?;
    let quote = &literal.source.as_ref()?[..1];
    Some(Kind::String(StringLiteral::new(&format!("{quote}{text}{quote}"))).into())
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
        (BinaryOp::Add, Kind::Binary(BinaryOp::Add, inner), _) => {
            inner[0].clone() + joined(&inner[1], right, facts)?
        }
        (BinaryOp::Add, ..) => joined(left, right, facts)?,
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
