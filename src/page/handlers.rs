//! The handlers of one element, and the expressions in them.

use super::action::{self, Action, ActionError, Argument, Handler};
use super::code::Code;
use super::expression::check_expression;
use super::templating::Templating;
use super::{Expression, ExpressionId, ExpressionKind};
use crate::markup::html::{Attribute, ElementId};
use index_vec::IndexVec;
use rustc_hash::FxHashMap;

/// An `on` attribute, or the `execute` of an `<amp-action-macro>`.
pub struct Handlers<'s> {
    pub code: Code<'s>,
    parsed: Result<Box<[Handler]>, Box<ActionError>>,
}

impl<'s> Handlers<'s> {
    /// Whether an argument is a path into the state, which AMP cannot read: a path can begin only
    /// with `event`, or with a parameter of an action macro.
    pub fn reads_state(&self, argument: &Argument) -> bool {
        let is_event =
            argument.value.of(self.text()).split('.').next().map(str::trim) == Some("event");
        argument.is_path && !is_event && self.code.attribute.is("on")
    }

    /// Adds the expressions of the state actions in force to `expressions`.
    pub(super) fn read(
        element: ElementId,
        attribute: Attribute<'s>,
        templating: Templating,
        expressions: &mut IndexVec<ExpressionId, Expression<'s>>,
    ) -> Self {
        let parse = if attribute.is("on") { action::parse } else { action::parse_without_event };
        let code = Code::new(element, attribute, templating, |text| {
            let handlers = parse(text).map_err(|error| error.reached(text))?;
            let actions = handlers.iter().flat_map(|handler| &handler.actions);
            actions.filter(|action| action.sets_state(text)).try_for_each(|action| {
                let object = action.object.ok_or(action.span.end())?;
                check_expression(object.of(text)).map_err(|at| object.start() + at)
            })
        });
        let text = code.text().unwrap_or_default();
        let mut parsed = code.text().map_or(Ok(Box::default()), parse).map_err(Box::new);
        let earlier_expressions = expressions.len();
        if let Ok(handlers) = &mut parsed {
            mark_replaced(handlers, &code);
            let in_force = handlers.iter_mut().filter(|handler| handler.replaced_by.is_none());
            for action in in_force.flat_map(|handler| &mut handler.actions) {
                let object = action.object.filter(|_| action.sets_state(text));
                action.expression = object.map(|object| {
                    expressions.push(Expression::new(ExpressionKind::Action, code.clone(), object))
                });
            }
        }
        if expressions.len() == earlier_expressions && (parsed.is_err() || code.has_placeholders())
        {
            expressions.push(Expression::unknown(ExpressionKind::Action, code.clone()));
        }
        Self { code, parsed }
    }

    /// The text that the spans of its handlers point into.
    pub fn text(&self) -> &str {
        self.code.text().unwrap_or_default()
    }

    pub fn error(&self) -> Option<&ActionError> {
        self.parsed.as_ref().err().map(|error| &**error)
    }

    pub fn all(&self) -> &[Handler] {
        self.parsed.as_deref().unwrap_or_default()
    }

    /// The handlers that no later one replaces.
    pub fn in_force(&self) -> impl Iterator<Item = &Handler> {
        self.all().iter().filter(|handler| handler.replaced_by.is_none())
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.in_force().flat_map(|handler| &handler.actions)
    }
}

fn mark_replaced(handlers: &mut [Handler], code: &Code) {
    if handlers.len() > 1 {
        let mut later = FxHashMap::default();
        for handler in handlers.iter_mut().rev().filter(|handler| !code.is_templated(handler.event))
        {
            handler.replaced_by = later.insert(code.written(handler.event), handler.event);
        }
    }
}
