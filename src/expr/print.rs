//! Writes a tree as source that parses back to the same tree.

use super::{Expr, Kind, is_name};
use std::fmt;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout<'a> {
    /// No spaces.
    Compact,
    /// One line, spaced as people write.
    Spaced,
    /// Long parts broken over lines, each of which begins with this line end and indent.
    Wrapped(&'a str),
}

const LINE_WIDTH: usize = 80;
const PREFIX: u8 = 7;
const POSTFIX: u8 = 8;

impl Expr {
    pub fn print(&self, layout: Layout) -> String {
        let mut printer = Printer { out: String::new(), layout, depth: 0 };
        printer.expr(self, 0);
        printer.out
    }

    fn precedence(&self) -> u8 {
        match &self.kind {
            Kind::Conditional(_) | Kind::Arrow(..) => 0,
            Kind::Binary(op, _) => op.precedence(),
            Kind::Unary(..) => PREFIX,
            _ => POSTFIX,
        }
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.print(Layout::Spaced))
    }
}

struct Printer<'a> {
    out: String,
    layout: Layout<'a>,
    depth: usize,
}

impl Printer<'_> {
    fn push(&mut self, text: &str) {
        self.out.push_str(text);
    }

    fn space(&mut self) {
        if self.layout != Layout::Compact {
            self.out.push(' ');
        }
    }

    fn line_break(&mut self) {
        if let Layout::Wrapped(margin) = self.layout {
            self.push(margin);
            self.push(&"  ".repeat(self.depth));
        }
    }

    fn gap(&mut self) {
        if matches!(self.layout, Layout::Wrapped(_)) { self.line_break() } else { self.space() }
    }

    /// Prints `expr`, in parentheses if it binds less tightly than `loosest`.
    fn expr(&mut self, expr: &Expr, loosest: u8) {
        let layout = self.layout;
        let fits = || {
            expr.nodes().nth(LINE_WIDTH).is_none()
                && expr.to_string().len() + 2 * self.depth <= LINE_WIDTH
        };
        if matches!(layout, Layout::Wrapped(_)) && fits() {
            self.layout = Layout::Spaced;
        }
        let parenthesised = expr.precedence() < loosest;
        self.push(if parenthesised { "(" } else { "" });
        self.bare(expr);
        self.push(if parenthesised { ")" } else { "" });
        self.layout = layout;
    }

    fn bare(&mut self, expr: &Expr) {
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
                self.expr(operand, PREFIX);
            }
            Kind::Binary(op, operands) => {
                self.expr(&operands[0], op.precedence());
                self.continued(op.symbol(), |printer| {
                    printer.expr(&operands[1], op.precedence() + 1)
                });
            }
            Kind::Conditional(parts) => {
                self.expr(&parts[0], 1);
                self.continued("?", |printer| printer.expr(&parts[1], 1));
                self.continued(":", |printer| printer.expr(&parts[2], 0));
            }
            Kind::Member(object, name) => {
                self.expr(object, POSTFIX);
                self.push(".");
                self.push(&name.text);
            }
            Kind::Index(parts) => {
                self.expr(&parts[0], POSTFIX);
                self.push("[");
                self.expr(&parts[1], 0);
                self.push("]");
            }
            Kind::Array(items) => {
                self.list(["[", "]"], items, |printer, item| printer.expr(item, 0))
            }
            Kind::Object(entries) => self.list(["{", "}"], entries, Self::entry),
            Kind::Call(call) => {
                if let Some(receiver) = &call.receiver {
                    self.expr(receiver, POSTFIX);
                    self.push(".");
                }
                self.push(&call.name.text);
                if let [arrow @ Expr { kind: Kind::Arrow(..), .. }] = call.arguments.as_slice() {
                    self.push("(");
                    self.bare(arrow);
                    self.push(")");
                } else {
                    self.list(["(", ")"], &call.arguments, |printer, item| printer.expr(item, 0));
                }
            }
            Kind::Arrow(parameters, body) => {
                let names: Vec<&str> = parameters.iter().map(|name| &*name.text).collect();
                let joined = names.join(if self.layout == Layout::Compact { "," } else { ", " });
                self.push(&if names.len() == 1 { joined } else { format!("({joined})") });
                self.space();
                self.push("=>");
                self.depth += 1;
                self.gap();
                self.expr(body, 0);
                self.depth -= 1;
            }
        }
    }

    fn continued(&mut self, symbol: &str, operand: impl FnOnce(&mut Self)) {
        self.depth += 1;
        self.gap();
        self.push(symbol);
        self.space();
        operand(self);
        self.depth -= 1;
    }

    fn entry(&mut self, [key, value]: &[Expr; 2]) {
        match key.as_string().map(ToString::to_string) {
            Some(name) if is_name(&name) => self.push(&name),
            _ if key.is_literal() => self.bare(key),
            _ => {
                self.push("[");
                self.expr(key, 0);
                self.push("]");
            }
        }
        self.push(":");
        self.space();
        self.expr(value, 0);
    }

    fn list<T>(&mut self, [open, close]: [&str; 2], items: &[T], print: impl Fn(&mut Self, &T)) {
        self.push(open);
        self.depth += 1;
        for (index, item) in items.iter().enumerate() {
            if index == 0 {
                self.line_break();
            } else {
                self.push(",");
                self.gap();
            }
            print(self, item);
        }
        self.depth -= 1;
        if !items.is_empty() {
            self.line_break();
        }
        self.push(close);
    }
}
