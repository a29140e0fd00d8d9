//! The large saving: name a repeated part once, as `[part].map(name => …)[0]`.

use super::{Facts, naming};
use crate::expr::build::{array, arrow, var};
use crate::expr::{Expr, Kind, Name};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet, FxHasher};
use std::cmp::Reverse;
use std::hash::{Hash, Hasher};

#[derive(Clone, Copy)]
pub struct Goal {
    pub limit: usize,
    /// The argument of `AMP.setState` has to stay an object literal.
    pub keep_root: bool,
}

/// What `[…].map(name => …)[0]` costs.
const WRAPPER_SIZE: usize = 9;

/// Which parts may be named.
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
    /// The innermost arrow whose parameters it may read. Equal parts in different scopes are not the same part.
    scope: Option<usize>,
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

/// Names the repeat that saves most. If there was one, gives the size that is left.
pub fn best_repeat(expr: &mut Expr, facts: Facts, goal: Goal, parts: Parts) -> Option<usize> {
    let mut search = Search { rows: Vec::with_capacity(384), arrows: Vec::new(), facts, goal };
    search.add(expr, 0, 0)?;
    let repeat = search.best(parts);
    let first = *repeat.uses.first()?;
    let size = search.rows[0].size.saturating_sub(repeat.saving);
    let part = search.rows[first].expr.clone();
    let name = naming::unused_name(&part, |name| search.uses_name(name));
    let ends: Vec<usize> = search.rows.iter().map(|row| row.end).collect();
    Rewriter { repeat, ends, name, part }.visit(expr, 0);
    Some(size)
}

impl<'e> Search<'e, '_> {
    /// Adds a row for `expr` and for each node below it. None if arrows nest too deep to track.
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
        let is_random = self.facts.draws_itself(expr);
        let mut row =
            Row { expr, parent, end: 0, guard, size: 0, shape: 0, reads, scope: None, is_random };
        if expr.is_leaf() {
            self.rows.push(Row { end: index + 1, size: 1, shape: label(expr).finish(), ..row });
            return Some(());
        }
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
            row.is_random |= added.is_random;
            shape.write_u64(added.shape);
        }
        self.arrows.truncate(depth);
        let scope = row.reads.checked_ilog2().map(|level| self.arrows[level as usize].0);
        let size = expr.size_given(row.size, self.facts.0);
        self.rows[index] = Row { end: self.rows.len(), size, shape: shape.finish(), scope, ..row };
        Some(())
    }

    /// Whether the expression, or a macro that it calls, has a variable or a parameter of this name.
    fn uses_name(&self, name: &str) -> bool {
        let has_name = |node: &Expr| match &node.kind {
            Kind::Arrow(parameters, _) => parameters.iter().any(|own| *own.text == *name),
            _ => node.is_variable(name),
        };
        let macros = self.facts.0.reachable(self.rows[0].expr).into_iter().skip(1);
        self.rows.iter().map(|row| row.expr).chain(macros.flat_map(Expr::nodes)).any(has_name)
    }

    fn best(&self, parts: Parts) -> Repeat {
        let rows = &self.rows;
        // For each shape, its first row and how many there are. `next` leads from one to the next.
        let mut groups = FxHashMap::with_capacity_and_hasher(rows.len() / 4, FxBuildHasher);
        let mut next = vec![None; rows.len()];
        for (index, row) in
            rows.iter().enumerate().rev().filter(|(_, row)| row.size > 1 && !row.is_random)
        {
            let (first, count) = groups.entry((row.shape, row.scope)).or_insert((None, 0));
            next[index] = first.replace(index);
            *count += 1;
        }
        let most_saved = |(first, count): (Option<usize>, usize)| {
            Some((saving(rows[first?].size, count), first?))
        };
        let mut groups: Vec<_> =
            groups.into_values().filter_map(most_saved).filter(|(most, _)| *most > 0).collect();
        let mut best = Repeat::default();
        while let Some(largest) =
            (0..groups.len()).max_by_key(|&at| (groups[at].0, Reverse(groups[at].1)))
            && let (most, first) = groups.swap_remove(largest)
            && most >= best.saving
        {
            let alike = || std::iter::successors(Some(first), |&index| next[index]);
            if !self.facts.can_be_fresh(rows[first].expr)
                && (parts == Parts::Any || !alike().all(|index| self.is_path_prefix(index)))
            {
                let uses: Vec<usize> =
                    alike().filter(|&index| rows[index].expr == rows[first].expr).collect();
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
        let can_throw = || {
            self.rows[first..self.rows[first].end]
                .iter()
                .any(|row| self.facts.throws_itself(row.expr))
        };
        if (always_evaluated || !can_throw()) && !(around == 0 && self.goal.keep_root) {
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

/// The size that would be left if naming a part cost nothing, and every repeat could be named.
pub fn size_without_repeats(expr: &Expr, facts: Facts) -> usize {
    /// A hash of the part's shape, and its size if each repeat counts as 1.
    fn measure(expr: &Expr, facts: Facts, seen: &mut FxHashSet<u64>) -> (u64, usize) {
        let mut shape = label(expr);
        let mut parts = 0;
        for child in expr.children() {
            let (own, size) = measure(child, facts, seen);
            shape.write_u64(own);
            parts += size;
        }
        let is_new = !expr.is_leaf() && seen.insert(shape.finish());
        (shape.finish(), if is_new { expr.size_given(parts, facts.0) } else { 1 })
    }
    measure(expr, facts, &mut FxHashSet::with_capacity_and_hasher(100, FxBuildHasher)).1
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
