//! Goes through a document's elements, and collects what amp-bind would.

use super::code::Code;
use super::expression::{Expression, ExpressionId, ExpressionKind, check_expression};
use super::handlers::Handlers;
use super::state::State;
use super::templating::{TemplateTags, Templating};
use crate::amp::Profile;
use crate::amp::bindings::{self, BindingFault};
use crate::amp::scripts::Scripts;
use crate::markup::html::{Attribute, Document, Element, lowercase};
use crate::spec::documents::{BINDING_PREFIX, CDN_HOST, OPTIMIZER_MARK, RENDERING_COMPONENTS};
use index_vec::IndexVec;
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::cell::LazyCell;

pub struct Binding {
    pub expression: ExpressionId,
    /// Why AMP refuses it.
    pub fault: Option<BindingFault>,
    /// The page is optimized, and this element lacks the mark that makes AMP scan it.
    pub is_unmarked: bool,
    /// It is part of the page as loaded, not of a template or a list.
    pub is_static: bool,
}

/// An `<amp-bind-macro>`.
pub struct MacroDefinition<'s> {
    pub name: Cow<'s, str>,
    pub parameters: Vec<String>,
    pub expression: ExpressionId,
}

pub struct Scan<'s> {
    /// A script is meant to load some part of AMP, whether it does or not.
    pub names_amp_script: bool,
    pub scripts: Scripts,
    pub expressions: IndexVec<ExpressionId, Expression<'s>>,
    pub bindings: Vec<Binding>,
    pub handlers: Vec<Handlers<'s>>,
    pub definitions: Vec<MacroDefinition<'s>>,
    pub states: Vec<State<'s>>,
    templating: Templating<'s>,
    profile: Profile,
    is_optimized: bool,
    /// The offset at which the last list or other rendering component ends.
    rendered_until: usize,
}

/// The kinds of attribute that hold code.
#[derive(Clone, Copy, PartialEq)]
enum CodeKind {
    Binding,
    Handlers,
    Macro,
}

impl CodeKind {
    #[inline]
    fn of(element: Element, attribute: Attribute) -> Option<Self> {
        if attribute.starts_with("[") || attribute.starts_with(BINDING_PREFIX) {
            bindings::bound_property(attribute.written_name()).map(|_| Self::Binding)
        } else if attribute.is("on") || (attribute.is("execute") && element.is("amp-action-macro"))
        {
            Some(Self::Handlers)
        } else {
            (attribute.is("expression") && element.is("amp-bind-macro")).then_some(Self::Macro)
        }
    }
}

impl<'s> Scan<'s> {
    pub fn of(document: &Document<'s>, templating: Templating<'s>, profile: Profile) -> Self {
        let mut scan = Self {
            names_amp_script: false,
            scripts: Scripts::default(),
            expressions: IndexVec::new(),
            bindings: Vec::new(),
            handlers: Vec::new(),
            definitions: Vec::new(),
            states: Vec::new(),
            templating,
            profile,
            is_optimized: document.first("html").is_some_and(|html| html.has(OPTIMIZER_MARK)),
            rendered_until: 0,
        };
        for element in document.elements() {
            if element.attributes().any(|attribute| CodeKind::of(element, attribute).is_some()) {
                scan.add_code(element);
            }
            if element.is("script") {
                scan.add_script(element);
            } else if element.is("amp-state") {
                scan.states.push(State::read(element, document.source, templating));
            } else if element.is_any(RENDERING_COMPONENTS) {
                scan.rendered_until = scan.rendered_until.max(element.content().end());
            }
        }
        scan
    }

    fn add_script(&mut self, script: Element) {
        let declared = script.value("custom-element").or_else(|| script.value("custom-template"));
        let src = script.attribute("src");
        let is_known = |src: &Attribute| {
            self.templating.placeholders(src.written_value(), src.value_span, |at| at).is_empty()
        };
        self.scripts
            .add(src.filter(is_known).map(Attribute::value).as_deref(), declared.as_deref());
        self.names_amp_script = self.names_amp_script
            || declared.is_some_and(|name| name.starts_with("amp-"))
            || src.is_some_and(|src| {
                [CDN_HOST, "/v0.js"].iter().any(|it| src.written_value().contains(it))
            });
    }

    fn add_code(&mut self, element: Element<'_, 's>) {
        let in_template = element.is_in_template();
        let tags = if in_template { TemplateTags::Always } else { self.templating.tags };
        let templating = Templating { tags, ..self.templating };
        // One element can have very many attributes, so these two are worked out once.
        let names =
            LazyCell::new(|| FxHashSet::from_iter(element.attributes().map(Attribute::name)));
        // amp-mustache marks what it renders by itself.
        let is_unmarked = self.is_optimized && !in_template && !element.has(OPTIMIZER_MARK);
        for attribute in element.attributes() {
            match CodeKind::of(element, attribute) {
                None => {}
                Some(CodeKind::Binding) => {
                    let name = attribute.written_name();
                    let Some(property) = bindings::property_in_force(name, |it| names.contains(it))
                    else {
                        continue;
                    };
                    // A template may print another tag, or another property.
                    let is_certain = |fault: &BindingFault| {
                        *fault != BindingFault::NotBindable
                            || (!templating.is_stand_in(element)
                                && templating.values_in(attribute.name_span).is_empty())
                    };
                    let check = bindings::check(
                        &element.name(),
                        &lowercase(property),
                        element.is_svg(),
                        self.profile,
                    );
                    let expression = self.add_expression(
                        ExpressionKind::Binding,
                        element,
                        attribute,
                        templating,
                    );
                    let is_static =
                        !in_template && element.start_tag().start() >= self.rendered_until;
                    let fault = check.err().filter(is_certain);
                    self.bindings.push(Binding { expression, fault, is_unmarked, is_static });
                }
                Some(CodeKind::Handlers)
                    if attribute.is("on") && templating.is_property(element, attribute) => {}
                Some(CodeKind::Handlers) => self.handlers.push(Handlers::read(
                    element.id,
                    attribute,
                    templating,
                    &mut self.expressions,
                )),
                // AMP reads macros once, as the page loads.
                Some(CodeKind::Macro) if in_template && !templating.has_components() => {}
                Some(CodeKind::Macro) => {
                    let expression =
                        self.add_expression(ExpressionKind::Macro, element, attribute, templating);
                    let arguments = element.value("arguments").unwrap_or_default();
                    self.definitions.push(MacroDefinition {
                        name: element.value("id").unwrap_or_default(),
                        parameters: arguments
                            .split(',')
                            .map(|name| name.trim().to_owned())
                            .collect(),
                        expression,
                    });
                }
            }
        }
    }

    fn add_expression(
        &mut self,
        kind: ExpressionKind,
        element: Element,
        attribute: Attribute<'s>,
        templating: Templating,
    ) -> ExpressionId {
        let code = Code::new(element.id, attribute, templating, check_expression);
        let range = code.whole();
        self.expressions.push(Expression::new(kind, code, range))
    }
}

/// How many states and attributes with code there are in some markup.
pub fn count_code(markup: &str) -> usize {
    let count = |element: Element| {
        let attributes = element.attributes().filter_map(|it| CodeKind::of(element, it));
        attributes.count() + usize::from(element.is("amp-state"))
    };
    Document::parse(markup).elements().map(count).sum()
}
