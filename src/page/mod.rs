//! A document as amp-bind reads it.

pub mod action;
mod expression;
mod handlers;
mod scan;
mod state;

pub use expression::{Expression, ExpressionKind};
pub use handlers::Handlers;
pub use state::State;

use crate::expr::{Macros, RUNTIME_LIMIT, Visible};
use crate::markup::html::{Document, Element, Nesting};
use crate::markup::template::tags;
use crate::spec::bindable;
use scan::{MARKER, Scan};
use std::borrow::Cow;

/// AMP ignores the bindings of a page past this many.
pub const MAX_BINDINGS: usize = 1000;

/// The elements whose content changes what AMP does with the elements inside.
pub const STRUCTURE: Nesting =
    Nesting::Only(&["template", "script", "amp-state", "amp-list", "amp-render"]);

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Whole,
    /// A partial, or a page that includes partials: the rest may define what it uses.
    Fragment,
    NotAmp,
}

pub struct Page<'s> {
    pub document: Document<'s>,
    pub extent: Extent,
    pub is_email: bool,
    pub loads_amp_bind: bool,
    /// In source order.
    pub expressions: Vec<Expression<'s>>,
    pub bindings: Vec<Binding>,
    pub handlers: Vec<Handlers<'s>>,
    pub definitions: Vec<Definition<'s>>,
    pub macros: Macros,
    pub states: Vec<State<'s>>,
}

pub struct Binding {
    pub expression: usize,
    pub property: String,
    pub is_bindable: bool,
    /// The page is optimized, and this element lacks the mark that makes AMP scan it.
    pub is_unmarked: bool,
    /// It is part of the page as loaded, not of a template or a list.
    pub is_static: bool,
}

/// An `<amp-bind-macro>`.
pub struct Definition<'s> {
    pub name: Cow<'s, str>,
    pub parameters: Vec<String>,
    pub expression: usize,
}

impl<'s> Page<'s> {
    /// `max_operands` matters only above the runtime's own limit, where larger macros are kept.
    pub fn read(source: &'s str, nesting: Nesting, max_operands: usize) -> Result<Self, String> {
        let mut page = Self::scan(Document::parse(source, &tags::masked(source), nesting)?);
        page.measure(max_operands.max(RUNTIME_LIMIT));
        Ok(page)
    }

    fn scan(document: Document<'s>) -> Self {
        let root = document.elements().find(|element| element.is("html"));
        let marks =
            |names: &[&str]| root.is_some_and(|html| names.iter().any(|name| html.has(name)));
        let is_email = marks(&["⚡4email", "amp4email"]);
        let mut found = Scan {
            needs_marker: marks(&[MARKER]),
            is_source: is_email || root.is_none(),
            ..Scan::default()
        };
        document.elements().for_each(|element| found.element(element, document.source));

        let has_doctype = || {
            document
                .source
                .trim_start()
                .get(..9)
                .is_some_and(|start| start.eq_ignore_ascii_case("<!doctype"))
        };
        let is_amp =
            is_email || found.loads_amp || marks(&["⚡", "⚡\u{fe0f}", "amp", "⚡4ads", "amp4ads"]);
        let extent = match (root.is_some() || has_doctype(), is_amp) {
            (true, false) => Extent::NotAmp,
            (true, true) => Extent::Whole,
            (false, _) => Extent::Fragment,
        };
        let Scan { loads_amp_bind, expressions, bindings, handlers, definitions, states, .. } =
            found;
        Self {
            document,
            extent,
            is_email,
            loads_amp_bind,
            expressions,
            bindings,
            handlers,
            definitions,
            macros: Macros::default(),
            states,
        }
    }

    fn measure(&mut self, macro_limit: usize) {
        for definition in &self.definitions {
            let expression = &mut self.expressions[definition.expression];
            expression.visible_macros = self.macros.count();
            if let Some(body) = expression.tree() {
                self.macros.define(
                    &definition.name,
                    &definition.parameters,
                    body.clone(),
                    macro_limit,
                );
            }
        }
        for expression in &mut self.expressions {
            if expression.kind != ExpressionKind::Macro {
                expression.visible_macros = self.macros.count();
            }
            expression.size = expression
                .tree()
                .map(|tree| tree.size(self.macros.first(expression.visible_macros)));
        }
    }

    pub fn macros_for(&self, expression: &Expression) -> Visible<'_> {
        self.macros.first(expression.visible_macros)
    }

    pub fn element_of(&self, expression: &Expression) -> Element<'_, 's> {
        self.document.element(expression.element())
    }

    /// Whether nothing that the page uses can be defined in another file.
    pub fn is_self_contained(&self) -> bool {
        self.extent == Extent::Whole && !tags::has_includes(self.document.source)
    }

    /// The bindings that AMP takes up when the page loads, before its limit applies.
    pub fn scanned_bindings(&self) -> impl Iterator<Item = &Binding> {
        self.bindings.iter().filter(|binding| {
            let is_forbidden =
                self.is_email && bindable::URL_PROPERTIES.contains(&&*binding.property);
            binding.is_static && binding.is_bindable && !binding.is_unmarked && !is_forbidden
        })
    }
}

impl Element<'_, '_> {
    pub fn is_in_template(self) -> bool {
        self.lineage().skip(1).any(|ancestor| ancestor.is_any(&["template", "script"]))
    }
}
