//! What is certain about an expression, whatever the state.

use crate::expr::{BinaryOp, Call, Expr, Kind, UnaryOp, Visible};
use crate::spec::builtins::{self, Builtin, Returns};

#[derive(Clone, Copy)]
pub struct Facts<'a>(pub Visible<'a>);

impl Facts<'_> {
    pub fn size(self, expr: &Expr) -> usize {
        expr.size(self.0)
    }

    pub fn is_macro(self, expr: &Expr) -> bool {
        matches!(&expr.kind, Kind::Call(call) if self.0.resolve(call).is_some())
    }

    /// Whether it calls what may be a macro from another file, which could read or do anything.
    pub fn is_unknown(self, expr: &Expr) -> bool {
        matches!(&expr.kind, Kind::Call(call) if call.receiver.is_none() && builtins::function(&call.name.text).is_none())
            && !self.is_macro(expr)
    }

    pub fn is_boolean(self, expr: &Expr) -> bool {
        match &expr.kind {
            Kind::Bool(_) | Kind::Unary(UnaryOp::Not, _) => true,
            Kind::Binary(op, _) if op.is_comparison() => true,
            _ => outcomes(expr)
                .is_some_and(|outcomes| outcomes.iter().all(|part| self.is_boolean(part))),
        }
    }

    /// Whether its value is never an array or an object.
    pub fn is_primitive(self, expr: &Expr) -> bool {
        if let Some(outcomes) = outcomes(expr) {
            return outcomes.iter().all(|part| self.is_primitive(part));
        }
        match &expr.kind {
            Kind::Unary(..) | Kind::Binary(..) => true,
            Kind::Member(list, name) => {
                // An object's `length` can be anything, but no method that returns arrays gives one.
                let is_list = |call: &Call| {
                    let mut methods = builtins::methods_named(&call.name.text);
                    call.receiver.is_some()
                        && methods.any(|method| method.returns == Returns::Array)
                };
                &*name.text == "length" && matches!(&list.kind, Kind::Call(call) if is_list(call))
            }
            Kind::Call(call) => self.call_is_primitive(call),
            _ => expr.is_literal(),
        }
    }

    fn call_is_primitive(self, call: &Call) -> bool {
        let name = &*call.name.text;
        if let Some((called, inner)) = self.0.resolve(call) {
            // Following macros that only call macros could recurse without bound.
            return called.body.calls().all(|call| inner.resolve(call).is_none())
                && Facts(inner).is_primitive(&called.body);
        }
        match (&call.receiver, name, call.arguments.as_slice()) {
            (None, ..) => is_math(name),
            (_, "reduce", [Expr { kind: Kind::Arrow(_, body), .. }, initial]) => {
                self.is_primitive(body) && self.is_primitive(initial)
            }
            _ => builtins::is_method(name) && builtins::methods_named(name).all(returns_primitive),
        }
    }

    /// Whether it can give a new array or object each time, which `==` would tell apart.
    pub fn can_be_fresh(self, expr: &Expr) -> bool {
        match &expr.kind {
            Kind::Variable(_) => false,
            _ if self.is_primitive(expr) => false,
            Kind::Member(object, _) => self.can_be_fresh(object),
            Kind::Index(parts) => self.can_be_fresh(&parts[0]),
            _ => outcomes(expr)
                .is_none_or(|outcomes| outcomes.iter().any(|part| self.can_be_fresh(part))),
        }
    }

    /// Whether this node can throw once its parts have not. Converting an object can.
    pub fn throws_itself(self, expr: &Expr) -> bool {
        let converts = || expr.children().any(|part| !self.is_primitive(part));
        match &expr.kind {
            Kind::Unary(op, _) => *op != UnaryOp::Not && converts(),
            Kind::Binary(BinaryOp::Equal | BinaryOp::NotEqual, sides)
                if sides.iter().any(|side| side.kind == Kind::Null) =>
            {
                false
            }
            Kind::Binary(op, _) => !op.is_logical() && converts(),
            Kind::Object(entries) => entries.iter().any(|[key, _]| !self.is_primitive(key)),
            Kind::Call(call) => {
                call.receiver.is_some()
                    || self.is_macro(expr)
                    || !is_math(&call.name.text)
                    || converts()
            }
            _ => false,
        }
    }

    /// Whether this node, apart from its children, can call `random()`.
    pub fn draws_itself(self, expr: &Expr) -> bool {
        matches!(&expr.kind, Kind::Call(call) if self.0.is_random(call)) || self.is_unknown(expr)
    }

    pub fn is_random(self, expr: &Expr) -> bool {
        expr.nodes().any(|node| self.draws_itself(node))
    }

    /// Whether leaving it unevaluated changes nothing.
    pub fn is_inert(self, expr: &Expr) -> bool {
        !expr.nodes().any(|node| self.throws_itself(node) || self.draws_itself(node))
    }
}

fn returns_primitive(builtin: &Builtin) -> bool {
    matches!(builtin.returns, Returns::Number | Returns::String | Returns::Boolean)
}

fn is_math(function: &str) -> bool {
    builtins::function(function).is_some_and(|builtin| builtin.returns == Returns::Number)
}

/// The parts of which the value of `&&`, `||` or `?:` is one.
fn outcomes(expr: &Expr) -> Option<&[Expr]> {
    match &expr.kind {
        Kind::Binary(op, sides) if op.is_logical() => Some(&sides[..]),
        Kind::Conditional(parts) => Some(&parts[1..]),
        _ => None,
    }
}
