//! Writes a tree as source that parses back to the same tree.

use super::{Expr, Kind, is_name};
use std::fmt;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// No spaces.
    Compact,
    /// Spaced as people write.
    Spaced,
}

/// The precedence of a prefix operator, and of a member access or call. Both are above any binary one.
const PREFIX: u8 = 7;
const POSTFIX: u8 = 8;

impl Expr {
    pub fn print(&self, layout: Layout) -> String {
        let mut printer = Plain { text: String::new(), layout };
        printer.part(self, 0);
        printer.text
    }

    pub(super) fn precedence(&self) -> u8 {
        match &self.kind {
            Kind::Conditional(_) | Kind::Arrow(..) => 0,
            Kind::Binary(op, _) => op.precedence(),
            Kind::Unary(..) => PREFIX,
            _ => POSTFIX,
        }
    }

    /// The lowest precedence that the child at `position` can have without parentheses.
    pub(super) fn loosest_child(&self, position: usize) -> u8 {
        match (&self.kind, position) {
            (Kind::Unary(..), _) => PREFIX,
            (Kind::Binary(op, _), _) => op.precedence() + position as u8,
            (Kind::Conditional(_), 0) => 1,
            (Kind::Member(..) | Kind::Index(_), 0) => POSTFIX,
            (Kind::Call(call), 0) if call.receiver.is_some() => POSTFIX,
            _ => 0,
        }
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.print(Layout::Spaced))
    }
}

struct Plain {
    text: String,
    layout: Layout,
}

impl Printer for Plain {
    fn layout(&self) -> Layout {
        self.layout
    }

    fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    fn bare(&mut self, expr: &Expr) {
        self.node(expr);
    }
}

pub(super) trait Printer: Sized {
    fn layout(&self) -> Layout;

    fn push(&mut self, text: &str);

    /// Prints `expr` without parentheses around it.
    fn bare(&mut self, expr: &Expr);

    /// Prints `expr`, in parentheses if it binds less tightly than `loosest`.
    fn part(&mut self, expr: &Expr, loosest: u8) {
        if expr.precedence() < loosest {
            self.push("(");
            self.bare(expr);
            self.push(")");
        } else {
            self.bare(expr);
        }
    }

    /// Prints the tokens of this node, and its children through [`Self::part`].
    fn node(&mut self, expr: &Expr) {
        match &expr.kind {
            Kind::Null => self.push("null"),
            Kind::Bool(value) => self.push(if *value { "true" } else { "false" }),
            // There is no exponent notation, so only a long row of digits overflows.
            Kind::Number(value) if value.is_infinite() => self.push(&"9".repeat(309)),
            Kind::Number(value) => self.push(&value.to_string()),
            Kind::String(literal) => match &literal.source {
                Some(source) => self.push(source),
                None => self.push(&format!("'{}'", literal.value.escaped())),
            },
            Kind::Variable(name) => self.push(&name.text),
            Kind::Unary(op, operand) => {
                self.push(op.symbol());
                self.part(operand, expr.loosest_child(0));
            }
            Kind::Binary(op, operands) => {
                self.part(&operands[0], expr.loosest_child(0));
                self.infix(op.symbol());
                self.part(&operands[1], expr.loosest_child(1));
            }
            Kind::Conditional(parts) => {
                self.part(&parts[0], expr.loosest_child(0));
                self.infix("?");
                // The grammar needs no parentheses around a nested `?:` here, but a reader does.
                self.part(&parts[1], 1);
                self.infix(":");
                self.part(&parts[2], 0);
            }
            Kind::Member(object, name) => {
                self.part(object, expr.loosest_child(0));
                self.push(".");
                self.push(&name.text);
            }
            Kind::Index(parts) => {
                self.part(&parts[0], expr.loosest_child(0));
                self.list(["[", "]"], &parts[1..], Self::bare);
            }
            Kind::Array(items) => self.list(["[", "]"], items, Self::bare),
            Kind::Object(entries) => self.list(["{", "}"], entries, Self::entry),
            Kind::Call(call) => {
                if let Some(receiver) = &call.receiver {
                    self.part(receiver, expr.loosest_child(0));
                    self.push(".");
                }
                self.push(&call.name.text);
                self.list(["(", ")"], &call.arguments, Self::bare);
            }
            Kind::Arrow(parameters, body) => {
                let brackets = if parameters.len() == 1 { ["", ""] } else { ["(", ")"] };
                self.list(brackets, parameters, |printer, name| printer.push(&name.text));
                self.infix("=>");
                self.bare(body);
            }
        }
    }

    fn space(&mut self) {
        if self.layout() == Layout::Spaced {
            self.push(" ");
        }
    }

    fn infix(&mut self, symbol: &str) {
        self.space();
        self.push(symbol);
        self.space();
    }

    fn entry(&mut self, [key, value]: &[Expr; 2]) {
        match key.as_string().map(ToString::to_string) {
            Some(name) if is_name(&name) => self.push(&name),
            _ if key.is_literal() => self.bare(key),
            _ => self.list(["[", "]"], std::slice::from_ref(key), Self::bare),
        }
        self.push(":");
        self.space();
        self.bare(value);
    }

    fn list<T>(&mut self, [open, close]: [&str; 2], items: &[T], print: impl Fn(&mut Self, &T)) {
        self.push(open);
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.push(",");
                self.space();
            }
            print(self, item);
        }
        self.push(close);
    }
}
