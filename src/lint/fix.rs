//! The edits of `lint --fix`.

use super::context::Context;
use super::rules::{expression_syntax, operand_limit, unknown_function};
use super::{Options, Rule};
use crate::expr::{Layout, mend_slips};
use crate::markup::html::escape_like;
use crate::page::{Expression, ExpressionKind, Extent, Page, STRUCTURE, action};
use crate::text::Span;

pub type Edit = (Span, String);

/// One round of edits to `source`, in order. Mending one fault can reveal the next, so repeat
/// until there are none.
pub fn edits(source: &str, options: &Options) -> Result<Vec<Edit>, String> {
    let page = Page::read(source, STRUCTURE, options.max_operands)?;
    if page.extent == Extent::NotAmp {
        return Ok(Vec::new());
    }
    let context = Context::new(&page, options);
    let round = |macros: bool| -> Vec<Edit> {
        let chosen = page
            .expressions
            .iter()
            .filter(|expression| (expression.kind == ExpressionKind::Macro) == macros);
        chosen
            .filter(|expression| !expression.code.may_hold_tags)
            .flat_map(|expression| mend(expression, &context))
            .collect()
    };
    // Macros go first: a smaller one may bring its callers within the limit.
    let macro_edits = round(true);
    Ok(if macro_edits.is_empty() { round(false) } else { macro_edits })
}

fn mend(expression: &Expression, context: &Context) -> Vec<Edit> {
    let applies = |rule: &Rule| context.applies(rule, expression.element());
    let code = &expression.code;
    let edit = |span: Span, text: &str| {
        (
            code.decoded.in_source(span.shifted(expression.range.start)),
            escape_like(text, code.attribute),
        )
    };
    if expression.error().is_some() && applies(&expression_syntax::RULE) {
        return mend_slips(expression.text())
            .iter()
            .map(|(span, text)| edit(*span, text))
            .collect();
    }
    let prefixes = unknown_function::needless_math_prefixes(expression, context.page);
    if !prefixes.is_empty() && applies(&unknown_function::RULE) {
        return prefixes.into_iter().map(|span| edit(span, "")).collect();
    }
    let limit = context.options.max_operands;
    if expression.size > Some(limit)
        && applies(&operand_limit::RULE)
        && let (Some(tree), Some((smaller, size))) =
            (expression.tree(), operand_limit::shrunk(expression, context))
        && size <= limit
    {
        let source = context.page.document.source;
        let written = code.decoded.in_source(tree.span.shifted(expression.range.start));
        let margin = margin_of(source, written);
        let layout = match &margin {
            Some(margin) => Layout::Wrapped(margin),
            None if written.of(source).contains(' ') => Layout::Spaced,
            None => Layout::Compact,
        };
        let text = smaller.print(layout);
        // Dropping or joining strings can unbalance the braces that `on` counts.
        if expression.kind != ExpressionKind::Action
            || action::object_length(&text) == Some(text.len())
        {
            return vec![edit(tree.span, &text)];
        }
    }
    Vec::new()
}

/// For an expression on several lines: the line end it uses, and the indent of its first line.
fn margin_of(source: &str, written: Span) -> Option<String> {
    let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| written.of(source).contains(end))?;
    let line = &source[source[..written.start].rfind(['\n', '\r']).map_or(0, |at| at + 1)..];
    Some(format!("{line_end}{}", &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]))
}
