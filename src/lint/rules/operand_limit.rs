use super::{Context, Findings, Rule, Severity};
use crate::expr::shrink::{Goal, LARGEST_SHRINKABLE, shrink};
use crate::expr::{Expr, Kind, RUNTIME_LIMIT};
use crate::page::{Expression, ExpressionKind};
use crate::text::wording::{Advice, abridged, grouped};

use std::sync::PoisonError;

pub static RULE: Rule = Rule {
    name: "operand-limit",
    severity: Severity::Error,
    summary: "An expression is larger than the limit",
    explanation: "\
AMP refuses an expression whole when its syntax tree has too many nodes, which it calls operands.
The limit was 50 at first and is 250 in today's runtime. ampgen checks against 50 unless
`--max-operands` or `max_operands` says otherwise. `ampgen count --tree` shows where the size
goes, and `ampgen lint --fix` rewrites an expression that can be made to fit.",
    faulty: r#"<p [text]="n.grid[0][1] * n.grid[0][1] + n.grid[0][1] * n.grid[0][1] + n.grid[0][1] + 1"></p>"#,
    mended: r#"<p [text]="[n.grid[0][1]].map(c => c * c + c * c + c + 1)[0]"></p>"#,
    check,
};

/// How many operands of one document are searched for a fix before it is only suggested.
const SEARCH_BUDGET: usize = 10_000;

fn check(context: &Context, findings: &mut Findings) {
    let limit = context.options.max_operands;
    let mut searched = 0;
    for expression in &context.page.expressions {
        if let Some(error) = expression.error().filter(|error| error.is_too_long()) {
            findings
                .report(expression.element(), || expression.place(error.advice(expression.text())));
        }
        let (Some(tree), Some(size)) =
            (expression.tree(), expression.size.filter(|&size| size > limit))
        else {
            continue;
        };
        findings.report(expression.element(), || {
            searched += size.min(LARGEST_SHRINKABLE);
            let at_least = if expression.is_templated() { "at least " } else { "" };
            let message = format!(
                "expression has {at_least}{} operands, {} over the limit of {limit}",
                grouped(size),
                grouped(size - limit)
            );
            let advice = Advice::new(tree.span, message)
                .maybe_help(costliest_parts(expression, tree, context))
                .help(verdict_today(size, expression.is_templated()))
                .help(if searched > SEARCH_BUDGET {
                    "try `ampgen lint --fix`".into()
                } else {
                    way_out(expression, tree, size, context)
                });
            expression.place(advice)
        });
    }
}

/// The expression made as small as it needs to be or can be, and its size.
pub fn shrunk(expression: &Expression, context: &Context) -> Option<(Expr, usize)> {
    let tree = expression.tree().filter(|_| {
        !expression.code.may_hold_tags && expression.size <= Some(LARGEST_SHRINKABLE)
    })?;
    let macros = context.page.macros_for(expression);
    let smaller = shrink(
        tree,
        macros,
        Goal {
            limit: context.options.max_operands,
            keep_root: expression.kind == ExpressionKind::Action,
        },
    );
    let size = smaller.size(macros);
    Some((smaller, size))
}

fn reachable_size(expression: &Expression, context: &Context) -> Option<usize> {
    const MOST_REMEMBERED: usize = 1000;
    let search = || shrunk(expression, context).map(|(_, size)| size);
    // With macros or tags about, the same text can mean something else.
    if expression.visible_macros > 0 || expression.code.may_hold_tags {
        return search();
    }
    let key = format!("{:?}{}", expression.kind, expression.text());
    let known = || context.options.reachable_sizes.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&size) = known().get(&key) {
        return Some(size);
    }
    let size = search()?;
    let mut known = known();
    if known.len() == MOST_REMEMBERED {
        known.clear();
    }
    known.insert(key, size);
    Some(size)
}

fn costliest_parts(expression: &Expression, tree: &Expr, context: &Context) -> Option<String> {
    let cost = tree.cost(context.page.macros_for(expression));
    let parts = cost
        .costliest(3)
        .into_iter()
        .map(|part| format!("`{}` ({})", abridged(expression.written(part.span), 36), part.size));
    let parts: Vec<String> = parts.collect();
    (!parts.is_empty()).then(|| format!("costliest parts: {}", parts.join(", ")))
}

fn verdict_today(size: usize, is_templated: bool) -> String {
    let verdict = match (size > RUNTIME_LIMIT, is_templated) {
        (true, _) => "refuses it",
        (false, true) => "may still take it",
        (false, false) => "would still take it",
    };
    format!("today's AMP runtime (limit {RUNTIME_LIMIT}) {verdict}")
}

fn way_out(expression: &Expression, tree: &Expr, size: usize, context: &Context) -> String {
    let is_constant = |node: &Expr| {
        node.nodes()
            .all(|part| part.is_literal() || matches!(part.kind, Kind::Array(_) | Kind::Object(_)))
    };
    let is_table = |node: &Expr| {
        matches!(node.kind, Kind::Array(_) | Kind::Object(_))
            && node.children().count() >= 4
            && is_constant(node)
    };
    let macros = context.page.macros_for(expression);
    let in_macros = tree
        .calls()
        .filter_map(|call| macros.resolve(call))
        .fold(0, |sum: usize, (called, _)| sum.saturating_add(called.size));
    let restructure = || match expression.kind {
        _ if tree.nodes().skip(1).any(is_table) => "move its constant table into `<amp-state>`",
        _ if in_macros > size / 2 => {
            "most of it is in macros, which count in full at each call; make those smaller"
        }
        ExpressionKind::Action => {
            "store less here and derive the rest in bindings, or move constants into `<amp-state>`"
        }
        _ => {
            "keep the items in an `<amp-state>` array and `reduce` it, or store a part when the state changes"
        }
    };
    match reachable_size(expression, context) {
        Some(reached) if reached <= context.options.max_operands => {
            format!("`ampgen lint --fix` can bring it to {reached}")
        }
        Some(reached) if reached < size => {
            format!("safe rewrites only reach {reached}: {}", restructure())
        }
        Some(_) => format!("no safe rewrite goes below {size}: {}", restructure()),
        None => restructure().into(),
    }
}
