//! The handlers of one element, and the expressions in them.

use super::action::{self, Action, ActionError, Handler};
use super::expression::{Code, Place, check_expression};
use super::{Expression, ExpressionKind};
use crate::markup::html::Attribute;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// An `on` attribute.
pub struct Handlers<'s> {
    pub code: Rc<Code<'s>>,
    pub list: Vec<Handler>,
    pub error: Option<ActionError>,
    /// For each handler, the later one that replaces it.
    pub replaced_by: Vec<Option<usize>>,
    /// The expressions of the state actions in force, by the start of their object.
    pub objects: FxHashMap<usize, usize>,
}

impl<'s> Handlers<'s> {
    pub(super) fn read(
        place: Place,
        attribute: Attribute<'s>,
        expressions: &mut Vec<Expression<'s>>,
    ) -> Self {
        let parse = if attribute.is("on") { action::parse } else { action::parse_unnamed };
        let code = Code::new(place, attribute, |text| {
            let handlers = parse(text).map_err(|error| error.reached(text))?;
            handlers
                .iter()
                .flat_map(|handler| &handler.actions)
                .filter(|action| action.sets_state(text))
                .try_for_each(|action| {
                    let object = action.object.ok_or(action.span.end)?;
                    check_expression(object.of(text)).map_err(|at| object.start + at)
                })
        });
        let (list, error) = match code.text().map(parse) {
            Some(Ok(list)) => (list, None),
            other => (Vec::new(), other.and_then(Result::err)),
        };
        let mut handlers = Self {
            replaced_by: replacements(&list, &code),
            code,
            list,
            error,
            objects: FxHashMap::default(),
        };
        let objects = handlers
            .actions()
            .filter(|action| action.sets_state(handlers.text()))
            .filter_map(|action| action.object);
        for object in objects.collect::<Vec<_>>() {
            handlers.objects.insert(object.start, expressions.len());
            expressions.push(Expression::new(ExpressionKind::Action, &handlers.code, object));
        }
        if handlers.objects.is_empty() && (error.is_some() || !handlers.code.holes.is_empty()) {
            expressions.push(Expression::unread(ExpressionKind::Action, &handlers.code));
        }
        handlers
    }

    /// The text that the spans of `list` point into.
    pub fn text(&self) -> &str {
        self.code.text().unwrap_or_default()
    }

    /// The handlers that no later one replaces.
    pub fn in_force(&self) -> impl Iterator<Item = &Handler> {
        self.list
            .iter()
            .zip(&self.replaced_by)
            .filter(|(_, later)| later.is_none())
            .map(|(handler, _)| handler)
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.in_force().flat_map(|handler| &handler.actions)
    }

    pub fn expression_of(&self, action: &Action) -> Option<usize> {
        self.objects.get(&action.object?.start).copied()
    }
}

fn replacements(list: &[Handler], code: &Code) -> Vec<Option<usize>> {
    let mut replaced_by = vec![None; list.len()];
    if list.len() > 1 {
        let mut latest = FxHashMap::default();
        for (index, handler) in
            list.iter().enumerate().filter(|(_, handler)| !code.is_templated(handler.event))
        {
            if let Some(earlier) = latest.insert(code.written(handler.event), index) {
                replaced_by[earlier] = Some(index);
            }
        }
    }
    replaced_by
}
