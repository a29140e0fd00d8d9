//! The texts that an expression can give, as far as its literals show.

use crate::expr::{BinaryOp, Expr, Kind};
use crate::page::Expression;
use crate::text::{InExpression, Span};

const MAX_TEXTS: usize = 64;

#[derive(Clone)]
pub struct PossibleText {
    /// How the text begins.
    pub start: String,
    /// Whether `start` is the whole text.
    pub is_whole: bool,
    /// The literal that it begins with, or else the part that gives it.
    pub span: Span<InExpression>,
}

/// The texts that `node` can give: one for each way through its conditions.
pub fn possible_texts(expression: &Expression, node: &Expr) -> Vec<PossibleText> {
    let of = |part: &Expr| possible_texts(expression, part);
    let one = |start: String, is_whole| vec![PossibleText { start, is_whole, span: node.span }];
    let found = match &node.kind {
        Kind::String(text) if !expression.is_templated_at(node.span) => one(text.to_text(), true),
        Kind::Null => one(String::new(), true),
        Kind::Conditional(parts) => [of(&parts[1]), of(&parts[2])].concat(),
        Kind::Binary(BinaryOp::Or, pair) => [of(&pair[0]), of(&pair[1])].concat(),
        Kind::Binary(BinaryOp::Add, pair) => {
            let ends = of(&pair[1]);
            let joined = |start: PossibleText| match start.is_whole {
                true => ends
                    .iter()
                    .map(|end| PossibleText {
                        start: start.start.clone() + &end.start,
                        is_whole: end.is_whole,
                        ..start
                    })
                    .collect(),
                false => vec![start],
            };
            of(&pair[0]).into_iter().flat_map(joined).collect()
        }
        _ => one(String::new(), false),
    };
    if found.len() > MAX_TEXTS { one(String::new(), false) } else { found }
}
