//! Rewrites an expression to a smaller one with the same value, or a failure, in every state.

mod facts;
mod naming;
mod share;
mod simplify;

#[cfg(test)]
mod tests;

use super::{Expr, Visible};
use facts::Facts;
use share::Parts;

pub use share::Goal;

/// The largest size to shrink. Beyond this the search is slow, and the result would still be far over any real limit.
pub const LARGEST_SHRINKABLE: usize = 2500;

/// A size that no rewrite goes below. It is far quicker to find than the rewrite.
pub fn lower_bound(expr: &Expr, macros: Visible) -> usize {
    let facts = Facts(macros);
    let mut plain = expr.clone();
    let saved = simplify::by(&mut plain, usize::MAX, facts);
    // Simplifying can make parts alike, or unlike.
    let named_first = share::size_without_repeats(expr, facts).saturating_sub(saved);
    if saved == 0 {
        named_first
    } else {
        named_first.min(share::size_without_repeats(&plain, facts))
    }
}

/// The lightest rewrite that meets the goal, or else the smallest one found.
pub fn shrink(expr: &Expr, macros: Visible, goal: Goal) -> Expr {
    let facts = Facts(macros);
    let excess = |expr: &Expr| expr.size(macros).saturating_sub(goal.limit);
    let simplified = |expr: &Expr| {
        let mut copy = expr.clone();
        let saved = simplify::by(&mut copy, excess(expr), facts);
        (copy, saved)
    };

    let (plain, plain_saving) = simplified(expr);
    // A macro can read its caller's parameters, so one from another file might read a new name.
    let calls_unknown = || {
        macros.reachable(expr).into_iter().flat_map(Expr::nodes).any(|node| facts.is_unknown(node))
    };
    if excess(&plain) == 0 || calls_unknown() {
        return plain;
    }
    // Name repeats before simplifying, so that as little as possible of the text is changed.
    let named = |parts: Parts| {
        let (mut named, mut names) = (expr.clone(), 0);
        while let Some(size) = share::best_repeat(&mut named, facts, goal, parts) {
            names += 1;
            if let Some((topped_up, _)) = (size <= goal.limit + plain_saving)
                .then(|| simplified(&named))
                .filter(|(copy, _)| excess(copy) == 0)
            {
                return (topped_up, names);
            }
        }
        let wanted = excess(&named);
        simplify::by(&mut named, wanted, facts);
        (named, names)
    };
    let attempts = [Parts::WholePaths, Parts::Any].map(named);
    let (mut smallest, _) = attempts
        .into_iter()
        .min_by_key(|(attempt, names)| (excess(attempt), *names))
        .expect("there are two");
    if excess(&smallest) == 0 {
        return smallest;
    }
    // Simplifying first can make more parts alike.
    if plain_saving > 0 {
        let mut both = plain;
        while excess(&both) > 0 && share::best_repeat(&mut both, facts, goal, Parts::Any).is_some()
        {
        }
        smallest = std::cmp::min_by_key(smallest, simplified(&both).0, excess);
    }
    while excess(&smallest) > 0 && share::pair_up(&mut smallest, facts) {}
    smallest
}
