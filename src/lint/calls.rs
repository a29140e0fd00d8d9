//! Each action of a page, with the element that it is aimed at and what AMP knows of its method.

use crate::amp::actions;
use crate::markup::html::{Element, ElementId};
use crate::page::action::{Action, Argument, Handler};
use crate::page::{Handlers, Page};
use crate::spec::actions::NUMBER_ARGUMENTS;
use crate::spec::components::{ActionSpec, ComponentSpec};
use crate::text::{InValue, Span};

/// How many of a page's actions are checked. No real page comes near this, and each call takes memory.
pub const MAX_CALLS: usize = 100_000;

pub struct ActionCall<'a> {
    /// The element that has the handler.
    pub owner: Element<'a, 'a>,
    pub handlers: &'a Handlers<'a>,
    pub handler: &'a Handler,
    pub action: &'a Action,
    /// The element that the action is aimed at. None for `AMP`, and for an id that is not found or not known.
    pub target: Option<Element<'a, 'a>>,
    /// The target's component. None if the target is not known, or may have any action.
    pub component: Option<&'static ComponentSpec>,
    pub spec: Option<&'static ActionSpec>,
}

impl<'a> ActionCall<'a> {
    pub fn text(&self, span: Span<InValue>) -> &'a str {
        span.of(self.handlers.text())
    }

    pub fn is_known(&self, span: Span<InValue>) -> bool {
        !self.handlers.code.is_templated(span)
    }

    pub fn method(&self) -> &'a str {
        self.action.method(self.handlers.text())
    }

    /// Its target and method.
    pub fn head(&self) -> Span<InValue> {
        self.action.target.to(self.action.method.unwrap_or(self.action.target))
    }

    /// The id that it is aimed at. AMP makes elements of its own whose ids begin with `amp-`.
    pub fn target_id(&self) -> Option<&'a str> {
        let id = self.text(self.action.target);
        let is_special = id.eq_ignore_ascii_case("amp") || id.starts_with("amp-");
        (!is_special && self.is_known(self.action.target)).then_some(id)
    }

    pub fn argument(&self, name: &str) -> Option<&'a Argument> {
        self.action.arguments.iter().find(|argument| self.text(argument.name) == name)
    }

    /// An argument's value, unless it comes from an event, a template or a parameter of an action macro.
    pub fn literal(&self, argument: &Argument) -> Option<&'a str> {
        let value = self.text(argument.value);
        // A macro that declares no parameters takes any.
        let is_parameter = !self.handlers.code.attribute.is("on")
            && self
                .owner
                .value("arguments")
                .is_none_or(|all| all.split(',').any(|it| it.trim() == value));
        (!argument.is_path && !is_parameter && self.is_known(argument.name.to(argument.value)))
            .then_some(value)
    }

    /// Whether `spec` wants a number for this argument.
    pub fn wants_number(&self, spec: &ActionSpec, argument: &Argument) -> bool {
        let name = self.text(argument.name);
        NUMBER_ARGUMENTS.contains(&name) && spec.arguments().any(|own| own == name)
    }

    /// Whether an argument is a word, which AMP passes as text and never reads as a variable.
    pub fn is_word(&self, argument: &Argument) -> bool {
        self.literal(argument).is_some_and(|value| value.starts_with(char::is_alphabetic))
    }

    /// A tap anywhere in an image lightbox closes it, though it has no such action.
    pub fn is_close_by_tap(&self) -> bool {
        self.target.is_some_and(|target| {
            target.is("amp-image-lightbox")
                && (self.text(self.handler.event), self.method()) == ("tap", "close")
                && self.owner.ancestors().any(|it| it.id == target.id)
        })
    }
}

/// The actions of a page's handlers, with their targets. `with_id` gives the elements that have an id.
pub fn action_calls<'a, 'i>(
    page: &'a Page,
    with_id: impl Fn(&str) -> &'i [ElementId],
) -> Vec<ActionCall<'a>> {
    let mut calls = Vec::with_capacity(2 * page.handlers.len().min(MAX_CALLS / 2));
    for handlers in &page.handlers {
        for handler in handlers.in_force() {
            for action in handler.actions.iter().take(MAX_CALLS - calls.len()) {
                let mut call = ActionCall {
                    owner: page.document.element(handlers.code.element),
                    handlers,
                    handler,
                    action,
                    target: None,
                    component: None,
                    spec: None,
                };
                let candidates = call.target_id().map_or(&[][..], &with_id);
                call.target = candidates.first().map(|&id| page.document.element(id));
                // Where a template decides between two elements, either may be meant.
                let is_certain = |target: &Element| {
                    let is_only = candidates.len() == 1 || page.rendering.is_none();
                    is_only && !page.is_stand_in(*target) && call.is_known(call.head())
                };
                if let Some(target) = call.target.filter(is_certain) {
                    let lookup = actions::on_element(&target.name(), call.method());
                    (call.component, call.spec) = (lookup.component, lookup.spec);
                } else if action.is_global(handlers.text()) {
                    call.spec = actions::on_amp(call.method());
                }
                calls.push(call);
            }
        }
    }
    calls
}
