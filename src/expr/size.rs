//! What AMP calls operands: the nodes of its own syntax tree, which has more than ours.

use super::{Expr, Kind, Visible};
use crate::expr::Span;

/// The size of one part, and of the parts inside it.
pub struct Cost {
    pub span: Span,
    pub size: usize,
    pub parts: Vec<Cost>,
}

impl Expr {
    pub fn size(&self, macros: Visible) -> usize {
        // Half of all nodes are leaves.
        let size = |child: &Self| if child.is_leaf() { 1 } else { child.size(macros) };
        let parts = self.children().fold(0, |sum: usize, child| sum.saturating_add(size(child)));
        self.size_given(parts, macros)
    }

    /// The size of this node, given the total size of its children.
    #[inline]
    pub(super) fn size_given(&self, parts: usize, macros: Visible) -> usize {
        let own = match &self.kind {
            Kind::Member(..) | Kind::Index(_) => 2,
            Kind::Array(items) => 1 + usize::from(!items.is_empty()),
            Kind::Object(entries) => 1 + usize::from(!entries.is_empty()) + entries.len(),
            Kind::Arrow(parameters, _) => 1 + usize::from(!parameters.is_empty()),
            Kind::Call(call) => match (macros.resolve(call), call.arguments.first()) {
                (Some((called, _)), _) => {
                    return called.size.saturating_add(parts - call.arguments.len());
                }
                (None, None | Some(Expr { kind: Kind::Arrow(..), .. })) => 2,
                (None, Some(_)) => 3,
            },
            _ => 1,
        };
        parts.saturating_add(own)
    }

    /// Where the size goes. A chain such as `a + b + c` is one part with three inside it.
    pub fn cost(&self, macros: Visible) -> Cost {
        let mut parts = Vec::with_capacity(self.children().count());
        let mut total = 0usize;
        for child in self.children() {
            let leaf = Cost { span: child.span, size: 1, parts: Vec::new() };
            let part = if child.is_leaf() { leaf } else { child.cost(macros) };
            total = total.saturating_add(part.size);
            parts.push(part);
        }
        let size = self.size_given(total, macros);
        match &self.kind {
            Kind::Binary(op, operands) if matches!(&operands[0].kind, Kind::Binary(left, _) if left.precedence() == op.precedence()) =>
            {
                let mut chain = std::mem::take(&mut parts[0].parts);
                chain.extend(parts.pop());
                parts = chain;
            }
            Kind::Object(_) => {
                let mut halves = parts.into_iter();
                parts = std::iter::from_fn(|| Some(Cost::of_entry(halves.next()?, halves.next()?)))
                    .collect();
            }
            _ => {}
        }
        Cost { span: self.span, size, parts }
    }
}

impl Cost {
    fn of_entry(key: Self, value: Self) -> Self {
        let size = key.size.saturating_add(value.size).saturating_add(1);
        let span = key.span.to(value.span);
        Self { span, size, parts: if key.size == 1 { vec![value] } else { vec![key, value] } }
    }

    /// The largest parts at the first level where the size is really divided.
    pub fn costliest(&self, count: usize) -> Vec<&Self> {
        // A part that holds three quarters of the size says little, so look inside it.
        let mut level = self;
        while let Some(bulk) = level.parts.iter().find(|part| {
            part.size > level.size / 4 * 3 && part.parts.iter().any(|inner| inner.size > 1)
        }) {
            level = bulk;
        }
        let mut parts: Vec<&Self> = level.parts.iter().collect();
        parts.sort_by_key(|part| std::cmp::Reverse(part.size));
        // Parts of size 1 are listed only if there is no larger one.
        parts.truncate(count.min(parts.iter().filter(|part| part.size > 1).count().max(1)));
        parts
    }
}
