//! What to say of the code under the pointer.

use super::open_file::OpenFile;
use super::pointer::{Pointed, function_at, name_in_code, part_at, pointed};
use crate::amp::actions;
use crate::markup::html::Element;
use crate::page::action::Action;
use crate::page::{Expression, Handlers, Page};
use crate::project::PageInFile;
use crate::text::Span;
use crate::text::wording::counted;
use crate::wiring::shape::{Lookup, NameInCode};
use crate::wiring::{Ids, event_sources};

/// A key's objects are opened this deep, if that takes no more lines than fit a hover.
const SHAPE_DEPTH: usize = 3;
const MOST_LINES: usize = 30;

pub struct Hover {
    pub span: Span,
    /// A signature or a shape, in TypeScript's notation. It may hold the user's text.
    pub code: Option<String>,
    /// A sentence of our own.
    pub text: String,
}

pub fn hover(file: &OpenFile, offset: usize) -> Option<Hover> {
    let mut name = None;
    let mut hover = file.find_in_pages(|in_file| {
        let hover = match pointed(in_file, offset)? {
            Pointed::Expression(expression, at) => {
                name = at.and_then(|at| name_in_code(in_file, expression, at));
                of_expression(in_file, expression, at, file.project.options.max_operands)?
            }
            Pointed::Event { element, name, span } => of_event(in_file.page, element, name, span)?,
            Pointed::Action { handlers, action } => of_action(in_file.page, handlers, action)?,
            Pointed::Id { name, span } => Hover {
                span,
                code: Some(format!(
                    "<{}>",
                    Ids::of(in_file.page).element(in_file.page, name)?.name()
                )),
                text: String::new(),
            },
        };
        Some(Hover { span: in_file.locate(hover.span), ..hover })
    })?;
    // In a program, the state is often in another string than the binding.
    if let Some(name) = name.filter(|_| hover.code.is_none()) {
        hover.code = file.find_in_pages(|in_file| shape(in_file.page, &name));
    }
    Some(hover)
}

fn shape(page: &Page, code: &NameInCode) -> Option<String> {
    let mut lookup = Lookup::new(page, code)?;
    let name = lookup.name.clone();
    let mut shapes = (0..=SHAPE_DEPTH).rev().map(|depth| lookup.describe(&name, depth));
    let shape =
        shapes.find(|it| it.as_ref().is_none_or(|it| it.lines().count() <= MOST_LINES))??;
    Some(format!("{name}: {shape}"))
}

fn of_expression(
    in_file: &PageInFile,
    expression: &Expression,
    at: Option<usize>,
    limit: usize,
) -> Option<Hover> {
    let (tree, whole) = (expression.tree()?, expression.size()?);
    let part = at.map_or(&*tree, |at| part_at(&tree, at));
    let least = if expression.is_templated() { "at least " } else { "" };
    let text = if std::ptr::eq(part, &*tree) {
        format!("This expression has {least}{}. The limit is {limit}.", counted(whole, "operand"))
    } else {
        let own = counted(part.size(in_file.page.macros_for(expression)), "operand");
        format!("This part has {own}. The expression has {least}{whole}, and the limit is {limit}.")
    };
    let called = at.and_then(|at| function_at(&tree, at));
    let definition = called.and_then(|name| in_file.page.macro_named(name));
    let code = definition.map(|it| {
        let body = in_file.page.expressions[it.expression].code.value().trim();
        format!("{}({}) => {body}", it.name, it.parameters.join(", "))
    });
    Some(Hover { span: expression.in_document(part.span), code, text })
}

fn of_event(page: &Page, element: Element, name: &str, span: Span) -> Option<Hover> {
    let event = event_sources(page, element, name)?.first()?.event;
    let fields =
        Vec::from_iter(event.fields.split_whitespace().map(|field| format!("event.{field}")));
    let trust = " No gesture is behind it, so it can run only harmless actions.";
    let text = match &fields[..] {
        [] => "This event has no fields.",
        _ => "An action of this event can read these fields.",
    };
    let code = (!fields.is_empty()).then(|| fields.join("\n"));
    Some(Hover { span, code, text: [text, if event.has_low_trust { trust } else { "" }].concat() })
}

fn of_action(page: &Page, handlers: &Handlers, action: &Action) -> Option<Hover> {
    let (target, method) = (action.target.of(handlers.text()), action.method(handlers.text()));
    let spec = match action.is_global(handlers.text()) {
        true => actions::on_amp(method)?,
        false => {
            actions::on_element(
                &Ids::of(page).element(page, target).map(Element::name).unwrap_or_default(),
                method,
            )
            .spec?
        }
    };
    let text = if spec.runs_in_email { "" } else { "An email cannot run this action." };
    Some(Hover {
        span: handlers.code.in_document(action.method.unwrap_or(action.target)),
        code: Some(format!("{target}.{}", spec.signature())),
        text: text.into(),
    })
}
