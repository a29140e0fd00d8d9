//! Finds the piece of code that is at an offset of the file.

use crate::expr::{Expr, Kind};
use crate::markup::html::{Attribute, Element};
use crate::page::action::{Action, Argument};
use crate::page::{Expression, ExpressionKind, Handlers};
use crate::project::PageInFile;
use crate::spec::actions::ID_ARGUMENTS;
use crate::spec::documents::STATE_SCHEME;
use crate::text::{InValue, Span};
use crate::wiring::shape::NameInCode;

pub enum Pointed<'p> {
    /// With the offset in the expression. That is none on the attribute's name.
    Expression(&'p Expression<'p>, Option<usize>),
    Event {
        element: Element<'p, 'p>,
        name: &'p str,
        span: Span,
    },
    /// An action's method or one of its arguments.
    Action {
        handlers: &'p Handlers<'p>,
        action: &'p Action,
    },
    Id {
        name: &'p str,
        span: Span,
    },
}

pub fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub fn pointed<'p>(in_file: &PageInFile<'p>, offset: usize) -> Option<Pointed<'p>> {
    let page = in_file.page;
    let has_it = |span: Span| in_file.locate(span).touches(offset);
    let element = page.document.elements().filter(|it| has_it(it.start_tag())).last()?;
    let attribute = element.attributes().find(|it| has_it(it.extent()))?;
    let is_its = |other: Attribute| other.name_span == attribute.name_span;

    for expression in
        page.expressions.iter().filter(|it| is_its(it.code.attribute) && !it.is_unknown())
    {
        let mut starts = expression.text().char_indices().map(|(at, _)| at);
        let ends_after =
            |&at: &usize| in_file.locate(expression.in_document(Span::sized(at, 1))).end() > offset;
        if has_it(expression.code.in_document(expression.range)) {
            let at = starts.find(ends_after).unwrap_or(expression.range.len());
            // A cursor just after a name is still on it.
            let (before, after) = expression.text().split_at(at);
            let is_after_name = before.ends_with(is_in_name) && !after.starts_with(is_in_name);
            return Some(Pointed::Expression(expression, Some(at - usize::from(is_after_name))));
        } else if expression.kind != ExpressionKind::Action {
            return Some(Pointed::Expression(expression, None));
        }
    }
    if attribute.is("template") {
        return Some(Pointed::Id { name: attribute.written_value(), span: attribute.value_span });
    }
    if let Some(path) = attribute.written_value().strip_prefix(STATE_SCHEME) {
        let name = path.split('.').next()?;
        let span = Span::sized(attribute.value_span.start() + STATE_SCHEME.len(), name.len());
        return Some(Pointed::Id { name, span });
    }

    let handlers = page.handlers.iter().find(|it| is_its(it.code.attribute))?;
    let has = |span: Span<InValue>| !span.is_empty() && has_it(handlers.code.in_document(span));
    let word = |span: Span<InValue>| (span.of(handlers.text()), handlers.code.in_document(span));
    if let Some(handler) = handlers.all().iter().find(|it| has(it.event)) {
        let (name, span) = word(handler.event);
        return Some(Pointed::Event { element, name, span });
    }
    let action = handlers.all().iter().flat_map(|it| &it.actions).find(|it| has(it.span))?;
    let is_id = |it: &&Argument| ID_ARGUMENTS.contains(&it.name.of(handlers.text()));
    let mut ids = action.arguments.iter().filter(is_id).map(|it| it.value).chain([action.target]);
    Some(match ids.find(|&span| has(span)).map(word) {
        Some((name, span)) if name != "AMP" => Pointed::Id { name, span },
        _ => Pointed::Action { handlers, action },
    })
}

/// The innermost part of a tree that has this offset.
pub fn part_at(tree: &Expr, at: usize) -> &Expr {
    tree.children()
        .find(|child| child.span.range().contains(&at))
        .map_or(tree, |child| part_at(child, at))
}

/// The name of the function or macro whose call has its name at this offset.
pub fn function_at(tree: &Expr, at: usize) -> Option<&str> {
    let Kind::Call(call) = &part_at(tree, at).kind else { return None };
    (call.receiver.is_none() && at <= call.name.span.end()).then_some(&call.name.text)
}

/// The name at an offset of one of a page's expressions, in the form that any page can look up.
pub fn name_in_code(
    in_file: &PageInFile,
    expression: &Expression,
    at: usize,
) -> Option<NameInCode> {
    Some(NameInCode {
        tree: expression.tree()?,
        at,
        sets_state: expression.kind == ExpressionKind::Action,
        parameters: in_file.page.parameters_of(expression.element()).into(),
    })
}
