//! The large saving: name a repeated part once, as `[part].map(name => …)[0]`.

use super::{Facts, Goal, naming};
use crate::expr::build::{array, arrow, var};
use crate::expr::{Expr, Kind, Name};
use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};

/// What `[…].map(name => …)[0]` costs.
const WRAPPER_SIZE: usize = 9;

/// Naming `a.b` can save most at first, yet lead to more names than naming `a.b.c` and `a.b.d`.
#[derive(Clone, Copy, PartialEq)]
pub enum Parts {
    WholePaths,
    Any,
}

/// A node, in a list that has parents before their children.
struct Row<'e> {
    expr: &'e Expr,
    parent: usize,
    /// One past its last descendant.
    end: usize,
    /// The nearest node at or above it that is not always evaluated with its parent.
    guard: usize,
    size: usize,
    shape: u64,
    /// One bit for each arrow around it whose parameters it may read, outermost lowest.
    reads: u64,
    /// The innermost of those arrows. Equal parts in different scopes are not the same part.
    scope: Option<usize>,
    can_throw: bool,
    is_random: bool,
}

struct Search<'e, 'm> {
    rows: Vec<Row<'e>>,
    arrows: Vec<(usize, &'e [Name])>,
    facts: Facts<'m>,
    goal: Goal,
}

#[derive(Default)]
struct Repeat {
    saving: usize,
    /// The node to wrap, and the uses inside it.
    around: usize,
    uses: Vec<usize>,
}

/// Names the repeat that saves most. Returns whether there was one.
pub fn best_repeat(expr: &mut Expr, facts: Facts, goal: Goal, parts: Parts) -> bool {
    let mut search = Search { rows: Vec::with_capacity(256), arrows: Vec::new(), facts, goal };
    if search.add(expr, 0, 0).is_none() {
        return false;
    }
    let repeat = search.best(parts);
    let Some(&first) = repeat.uses.first() else { return false };
    let part = search.rows[first].expr.clone();
    let name = naming::unused_name(&part, expr, facts.0);
    let ends: Vec<usize> = search.rows.iter().map(|row| row.end).collect();
    Rewriter { repeat, ends, name, part }.visit(expr, 0);
    true
}

impl<'e> Search<'e, '_> {
    /// None if arrows nest too deep to track.
    fn add(&mut self, expr: &'e Expr, parent: usize, guard: usize) -> Option<()> {
        let index = self.rows.len();
        let depth = self.arrows.len();
        let all_arrows = 1u64.checked_shl(depth as u32)? - 1;
        let reads = match &expr.kind {
            Kind::Variable(name) => self
                .arrows
                .iter()
                .rposition(|(_, names)| names.contains(name))
                .map_or(0, |level| 1 << level),
            // A macro can read any parameter of its caller.
            _ if self.facts.is_macro(expr) => all_arrows,
            _ => 0,
        };
        let (can_throw, is_random) =
            (self.facts.throws_itself(expr), self.facts.draws_itself(expr));
        let mut row = Row {
            expr,
            parent,
            end: 0,
            guard,
            size: 0,
            shape: 0,
            reads,
            scope: None,
            can_throw,
            is_random,
        };
        self.rows.push(Row { ..row });
        if let Kind::Arrow(parameters, _) = &expr.kind {
            self.arrows.push((index, parameters));
        }
        let mut shape = label(expr);
        for (position, child) in expr.children().enumerate() {
            let child_index = self.rows.len();
            self.add(child, index, if may_skip(expr, position) { child_index } else { guard })?;
            let added = &self.rows[child_index];
            row.size += added.size;
            row.reads |= added.reads & all_arrows;
            row.can_throw |= added.can_throw;
            row.is_random |= added.is_random;
            shape.write_u64(added.shape);
        }
        self.arrows.truncate(depth);
        let scope = row.reads.checked_ilog2().map(|level| self.arrows[level as usize].0);
        let size = expr.size_given(row.size, self.facts.0);
        self.rows[index] = Row { end: self.rows.len(), size, shape: shape.finish(), scope, ..row };
        Some(())
    }

    fn best(&self, parts: Parts) -> Repeat {
        let rows = &self.rows;
        let mut candidates: Vec<(u64, Option<usize>, usize)> = (rows.iter().enumerate())
            .filter(|(_, row)| row.size > 1 && !row.is_random)
            .map(|(index, row)| (row.shape, row.scope, index))
            .collect();
        candidates.sort_unstable();
        let mut best = Repeat::default();
        for alike in candidates.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let first = &rows[alike[0].2];
            if saving(first.size, alike.len()) >= best.saving.max(1)
                && !self.facts.can_be_fresh(first.expr)
                && (parts == Parts::Any || !alike.iter().all(|entry| self.is_path_prefix(entry.2)))
            {
                let uses: Vec<usize> = alike
                    .iter()
                    .map(|entry| entry.2)
                    .filter(|&index| rows[index].expr == first.expr)
                    .collect();
                self.consider(&uses, &mut best);
            }
        }
        best
    }

    fn is_path_prefix(&self, index: usize) -> bool {
        let parent = self.rows[index].parent;
        index == parent + 1
            && matches!(self.rows[parent].expr.kind, Kind::Member(..) | Kind::Index(_))
    }

    /// Tries to name the part around all of `uses`, or else around smaller groups of them.
    fn consider(&self, uses: &[usize], best: &mut Repeat) {
        let (Some(&first), Some(&last)) = (uses.first(), uses.last()) else { return };
        let saving = saving(self.rows[first].size, uses.len());
        // A tie goes to the earlier part, so that the result does not depend on hashes.
        if saving == 0 || saving < best.saving || (saving == best.saving && first > best.uses[0]) {
            return;
        }
        let mut around = first;
        while self.rows[around].end <= last {
            around = self.rows[around].parent;
        }
        let always_evaluated = uses.iter().any(|&index| self.rows[index].guard <= around);
        if (always_evaluated || !self.rows[first].can_throw)
            && !(around == 0 && self.goal.keep_root)
        {
            *best = Repeat { saving, around, uses: uses.to_vec() };
            return;
        }
        let (mut child, mut rest) = (around + 1, uses);
        while !rest.is_empty() {
            let (inside, after) =
                rest.split_at(rest.partition_point(|&index| index < self.rows[child].end));
            self.consider(inside, best);
            (child, rest) = (self.rows[child].end, after);
        }
    }
}

fn saving(size: usize, uses: usize) -> usize {
    (size * uses).saturating_sub(size + uses + WRAPPER_SIZE)
}

/// Whether `parent` can be evaluated without its child at `position`.
fn may_skip(parent: &Expr, position: usize) -> bool {
    match &parent.kind {
        Kind::Binary(op, _) => op.is_logical() && position == 1,
        Kind::Conditional(_) => position > 0,
        Kind::Call(call)
            if matches!(
                parent.children().nth(position),
                Some(Expr { kind: Kind::Arrow(..), .. })
            ) =>
        {
            let has_items = matches!(&call.receiver, Some(Expr { kind: Kind::Array(items), .. }) if !items.is_empty());
            !(has_items && &*call.name.text == "map")
        }
        _ => false,
    }
}

/// A hash of the node without its children.
fn label(expr: &Expr) -> FxHasher {
    let mut hasher = FxHasher::default();
    std::mem::discriminant(&expr.kind).hash(&mut hasher);
    match &expr.kind {
        Kind::Bool(value) => value.hash(&mut hasher),
        Kind::Number(value) => value.to_bits().hash(&mut hasher),
        Kind::String(literal) => literal.value.hash(&mut hasher),
        Kind::Variable(name) | Kind::Member(_, name) => name.text.hash(&mut hasher),
        Kind::Call(call) => call.name.text.hash(&mut hasher),
        Kind::Unary(op, _) => op.hash(&mut hasher),
        Kind::Binary(op, _) => op.hash(&mut hasher),
        _ => {}
    }
    hasher
}

struct Rewriter {
    repeat: Repeat,
    ends: Vec<usize>,
    name: String,
    part: Expr,
}

impl Rewriter {
    fn visit(&self, expr: &mut Expr, index: usize) {
        match self.repeat.uses.iter().find(|&&at| at >= index) {
            Some(&next) if next == index => return *expr = var(&self.name),
            Some(&next) if next < self.ends[index] => {}
            _ => return,
        }
        let mut child_index = index + 1;
        for child in expr.children_mut() {
            self.visit(child, child_index);
            child_index = self.ends[child_index];
        }
        if index == self.repeat.around {
            let body = std::mem::replace(expr, Kind::Null.into());
            *expr = array([self.part.clone()]).method("map", [arrow(&[&self.name], body)]).at(0);
        }
    }
}

/// Joins two nested namings as `[a, b].reduce((x, y) => …)`, which saves 12 but reads less well.
pub fn pair_up(expr: &mut Expr, facts: Facts) -> bool {
    if let Some((first, first_name, inner)) = as_naming(expr)
        && let Some((second, second_name, body)) = as_naming(inner)
        && !second.nodes().any(|node| node.is_variable(first_name) || facts.is_macro(node))
    {
        *expr = array([first.clone(), second.clone()])
            .method("reduce", [arrow(&[first_name, second_name], body.clone())]);
        return true;
    }
    expr.children_mut().any(|child| pair_up(child, facts))
}

/// The part, the name and the body of `[part].map(name => body)[0]`.
fn as_naming(expr: &Expr) -> Option<(&Expr, &str, &Expr)> {
    let Kind::Index(parts) = &expr.kind else { return None };
    let (Kind::Call(call), Kind::Number(0.0)) = (&parts[0].kind, &parts[1].kind) else {
        return None;
    };
    match (&call.receiver.as_ref()?.kind, &*call.name.text, call.arguments.as_slice()) {
        (Kind::Array(items), "map", [Expr { kind: Kind::Arrow(names, body), .. }])
            if items.len() == 1 && names.len() == 1 =>
        {
            Some((&items[0], &names[0].text, body))
        }
        _ => None,
    }
}
