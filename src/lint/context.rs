//! What a rule can read.

use super::calls::{ActionCall, MAX_CALLS, action_calls};
use super::report::Shortfall;
use crate::amp::mustache::is_mustache;
use crate::email::{self, Review};
use crate::expr::eval::store::Store;
use crate::expr::eval::{EvalResult, Evaluator};
use crate::markup::css::{self, StyleRule};
use crate::markup::html::Element;
use crate::page::action::Handler;
use crate::page::{Binding, Handlers, Page};
use crate::spec::components::OPEN_COMPONENTS;
use crate::wiring::shape::{self, Detail, Note};
use crate::wiring::{Definition, Definitions, EventSources, Ids, event_sources};
use indexmap::IndexSet;
use std::cell::OnceCell;

/// An expression that reads no state is evaluated for at most this many steps.
const MAX_CONSTANT_STEPS: usize = 2000;

/// Each fact is worked out when the first rule asks for it.
pub struct Context<'a> {
    pub page: &'a Page<'a>,
    pub max_operands: usize,
    /// What all the files define, with `--whole-site`.
    pub site: Option<&'a Definitions>,
    detail: Detail,
    ids: OnceCell<Ids<'a>>,
    calls: OnceCell<Vec<ActionCall<'a>>>,
    shape_notes: OnceCell<Option<Vec<Note>>>,
    constants: OnceCell<Vec<(&'a Binding, EvalResult)>>,
    style_rules: OnceCell<Vec<StyleRule<'a>>>,
    styled_classes: OnceCell<IndexSet<String>>,
    can_add_elements: OnceCell<bool>,
    email: OnceCell<Option<Review>>,
}

impl<'a> Context<'a> {
    pub fn new(
        page: &'a Page<'a>,
        max_operands: usize,
        site: Option<&'a Definitions>,
        detail: Detail,
    ) -> Self {
        Self {
            page,
            max_operands,
            site,
            detail,
            ids: OnceCell::new(),
            calls: OnceCell::new(),
            shape_notes: OnceCell::new(),
            constants: OnceCell::new(),
            style_rules: OnceCell::new(),
            styled_classes: OnceCell::new(),
            can_add_elements: OnceCell::new(),
            email: OnceCell::new(),
        }
    }

    pub fn ids(&self) -> &Ids<'a> {
        self.ids.get_or_init(|| Ids::of(self.page))
    }

    pub fn calls(&self) -> &[ActionCall<'a>] {
        self.calls.get_or_init(|| action_calls(self.page, |id| self.ids().get(id)))
    }

    /// What can fire a handler's event. None if that is not known.
    pub fn sources(&self, handlers: &Handlers, handler: &Handler) -> Option<EventSources> {
        let code = &handlers.code;
        let event = Some(handler.event)
            .filter(|event| code.attribute.is("on") && !code.is_templated(*event))?;
        event_sources(
            self.page,
            self.page.document.element(code.element),
            event.of(handlers.text()),
        )
    }

    pub fn shape_notes(&self) -> &[Note] {
        self.shape_notes
            .get_or_init(|| shape::notes(self.page, self.detail))
            .as_deref()
            .unwrap_or_default()
    }

    /// Each binding that gives the same in every state, with what it gives.
    pub fn constants(&self) -> &[(&'a Binding, EvalResult)] {
        let page = self.page;
        let constant = |binding: &'a Binding| {
            let expression = &page.expressions[binding.expression];
            let tree = expression.tree().filter(|tree| tree.free_variables().is_empty())?;
            let is_fixed = expression.can_run()
                && page.is_fixed(expression.code.attribute.value_span)
                && page.reads(expression).is_empty()
                && !page.can_call(expression, "random");
            is_fixed.then(|| {
                let (state, mut random) = (Store::default().state, || 0.0);
                let mut evaluator =
                    Evaluator::new(&state, page.macros_for(expression), &mut random);
                evaluator.max_steps = MAX_CONSTANT_STEPS;
                (binding, evaluator.evaluate(&tree))
            })
        };
        let running = page.bindings.iter().filter(|binding| binding.fault.is_none());
        self.constants.get_or_init(|| running.filter_map(constant).collect())
    }

    pub fn style_rules(&self) -> &[StyleRule<'a>] {
        self.style_rules.get_or_init(|| css::rules(&self.page.document))
    }

    pub fn styled_classes(&self) -> &IndexSet<String> {
        self.styled_classes
            .get_or_init(|| self.style_rules().iter().flat_map(StyleRule::classes).collect())
    }

    /// What AMP's validator would say, if this is an email.
    pub fn email(&self) -> Option<&Review> {
        self.email.get_or_init(|| email::review(self.page)).as_ref()
    }

    /// Whether something that is not in the page as it was read may define `name`: another file,
    /// another branch, a script or a server. It can take a search, so a rule asks it last.
    pub fn may_define(&self, kind: Definition, name: &str) -> bool {
        let page = self.page;
        let by_other_file = || self.site.is_none_or(|site| site.may_define(kind, name));
        (!page.is_self_contained() && by_other_file())
            || page.omits(name)
            || (kind == Definition::Id && self.can_add_elements())
    }

    /// Whether a script or a server can bring elements that have ids.
    fn can_add_elements(&self) -> bool {
        *self.can_add_elements.get_or_init(|| {
            let renders_markup = |element: Element| {
                is_mustache(element)
                    && ["{{{", "{{&"].iter().any(|it| element.inner_html().contains(it))
            };
            self.page.document.elements().any(|it| it.is_any(OPEN_COMPONENTS) || renders_markup(it))
                || (self.site.is_none() && self.page.has_value_between_elements())
        })
    }

    /// Why the rules that have run could not see everything.
    pub fn shortfalls(&self) -> Vec<Shortfall> {
        let calls = self.calls.get().is_some_and(|calls| calls.len() == MAX_CALLS);
        let shape = self.shape_notes.get().is_some_and(Option::is_none);
        let email = self.email.get().and_then(Option::as_ref);
        let limits = [
            calls.then_some("actions past the limit of 100,000 were only parsed"),
            shape.then_some("the state is past the limit for checking its keys and values"),
            email.and_then(|it| it.limit),
        ];
        let doubt = email.and_then(|it| it.doubt).map(Shortfall::Unsent);
        limits.into_iter().flatten().map(Shortfall::Limit).chain(doubt).collect()
    }
}
