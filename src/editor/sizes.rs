//! The size to show beside each expression.

use super::open_file::OpenFile;
use crate::page::ExpressionKind;
use crate::text::Span;
use std::collections::BTreeMap;

/// Each label, such as `42/50`, by the offset at which its expression ends.
pub fn sizes(file: &OpenFile) -> BTreeMap<usize, String> {
    // A template may print one expression in several ways, and the largest counts.
    let mut largest = BTreeMap::<usize, (usize, bool)>::new();
    file.for_each_page(|in_file| {
        for expression in &in_file.page.expressions {
            let Some(size) = expression.size() else { continue };
            let whole = match expression.kind {
                ExpressionKind::Action => expression.code.in_document(expression.range),
                _ => expression.code.attribute.extent(),
            };
            let end = in_file.locate(Span::new(whole.end() - 1, whole.end())).end();
            let known = largest.entry(end).or_default();
            *known = (known.0.max(size), known.1 || expression.is_templated());
        }
    });
    let limit = file.project.options.max_operands;
    let label = |(size, is_least)| format!("{}{size}/{limit}", if is_least { "≥" } else { "" });
    largest.into_iter().map(|(end, size)| (end, label(size))).collect()
}
