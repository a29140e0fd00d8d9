//! Goes through a document's elements, and collects what amp-bind would.

use super::code::Code;
use super::expression::check_expression;
use super::templating::{TemplateTags, Templating};
use super::{Binding, Expression, ExpressionId, ExpressionKind, Handlers, MacroDefinition, State};
use crate::markup::html::{Attribute, Document, Element, ElementId, lowercase};
use crate::spec::bindable::can_bind;
use crate::spec::documents::{BINDING_PREFIX, OPTIMIZER_MARK, RENDERING_COMPONENTS};
use index_vec::IndexVec;
use rustc_hash::FxHashSet;
use std::cell::OnceCell;

pub struct Scan<'s> {
    pub loads_amp: bool,
    pub loads_amp_bind: bool,
    pub expressions: IndexVec<ExpressionId, Expression<'s>>,
    pub bindings: Vec<Binding>,
    pub handlers: Vec<Handlers<'s>>,
    pub definitions: Vec<MacroDefinition<'s>>,
    pub states: Vec<State<'s>>,
    pub amp_elements: Vec<ElementId>,
    templating: Templating<'s>,
    is_optimized: bool,
    /// The offset at which the last list or other rendering component ends.
    rendered_until: usize,
}

/// Why an attribute holds code.
enum Purpose<'s> {
    Binding { property: &'s str },
    Handlers,
    Macro,
}

impl<'s> Scan<'s> {
    pub fn of(document: &Document<'s>, templating: Templating<'s>) -> Self {
        let mut scan = Self {
            loads_amp: false,
            loads_amp_bind: false,
            // Growing a vector holds two copies of it for a moment, which matters on a huge page.
            expressions: IndexVec::with_capacity(match document.attribute_count() {
                ..10_000 => 32,
                count => count,
            }),
            bindings: Vec::with_capacity(16),
            handlers: Vec::with_capacity(16),
            definitions: Vec::new(),
            states: Vec::new(),
            amp_elements: Vec::with_capacity(64),
            templating,
            is_optimized: document.first("html").is_some_and(|html| html.has(OPTIMIZER_MARK)),
            rendered_until: 0,
        };
        for element in document.elements() {
            if element.may_have_any(&["[", BINDING_PREFIX, "on", "execute", "expression"])
                && element.attributes().any(may_hold_code)
            {
                scan.attributes(element);
            }
            if scan.has_meaning(element) {
                scan.amp_element(element, document.source);
            }
        }
        scan
    }

    #[inline(never)]
    fn amp_element(&mut self, element: Element<'_, 's>, source: &str) {
        self.amp_elements.push(element.id);
        if element.is("script") {
            if self.loads_amp && self.loads_amp_bind {
                return;
            }
            let address = element.value("src").unwrap_or_default();
            let extension = element.value("custom-element").unwrap_or_default();
            self.loads_amp_bind =
                self.loads_amp_bind || extension == "amp-bind" || address.contains("/amp-bind-");
            self.loads_amp = self.loads_amp
                || extension.starts_with("amp-")
                || address.ends_with("/v0.js")
                || address.contains("cdn.ampproject.org/");
        } else if element.is("amp-state") {
            self.states.push(State::read(element, source, self.templating));
        } else if element.is_any(RENDERING_COMPONENTS) {
            self.rendered_until = self.rendered_until.max(element.content().end());
        }
    }

    fn has_meaning(&self, element: Element) -> bool {
        element.is_amp()
            || element.is_any(&["script", "template", "form", "input", "select", "textarea", "nav"])
            || element.parent().is_some_and(Element::is_amp)
            || element.has("template")
            // It may be printed as any of those.
            || self.templating.is_component(element)
    }

    #[inline(never)]
    fn attributes(&mut self, element: Element<'_, 's>) {
        let in_template = element.is_in_template();
        let tags = if in_template { TemplateTags::Always } else { self.templating.tags };
        let templating = Templating { tags, ..self.templating };
        let is_component = || templating.is_component(element);
        // One element can have very many attributes, so each of these is worked out once.
        let bracketed: OnceCell<FxHashSet<_>> = OnceCell::new();
        let is_unmarked = OnceCell::new();
        for attribute in element.attributes() {
            match purpose(element, attribute) {
                None => {}
                Some(Purpose::Binding { property }) => {
                    let property = lowercase(property);
                    // `[name]` wins over `data-amp-bind-name`.
                    let is_overridden = !attribute.written_name().starts_with('[')
                        && bracketed
                            .get_or_init(|| element.attributes().map(Attribute::name).collect())
                            .contains(&*format!("[{property}]"));
                    if !is_overridden {
                        let expression = self.add_expression(
                            ExpressionKind::Binding,
                            element,
                            attribute,
                            templating,
                        );
                        self.bindings.push(Binding {
                            expression,
                            is_bindable: can_bind(&element.name(), &property)
                                || is_component()
                                || !templating.values_in(attribute.name_span).is_empty(),
                            // amp-mustache marks what it renders by itself.
                            is_unmarked: self.is_optimized
                                && !in_template
                                && *is_unmarked.get_or_init(|| !element.has(OPTIMIZER_MARK)),
                            is_static: !in_template
                                && element.start_tag().start() >= self.rendered_until,
                        });
                    }
                }
                Some(Purpose::Handlers)
                    if attribute.is("on") && templating.is_property(element, attribute) => {}
                Some(Purpose::Handlers) => self.handlers.push(Handlers::read(
                    element.id,
                    attribute,
                    templating,
                    &mut self.expressions,
                )),
                // AMP reads macros once, as the page loads.
                Some(Purpose::Macro) if in_template && !templating.has_components() => {}
                Some(Purpose::Macro) => {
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
        let attributes = element.attributes().filter_map(|attribute| purpose(element, attribute));
        attributes.count() + usize::from(element.is("amp-state"))
    };
    Document::parse(markup).elements().map(count).sum()
}

#[inline(always)]
fn may_hold_code(attribute: Attribute) -> bool {
    attribute.may_start_with("[")
        | attribute.may_start_with(BINDING_PREFIX)
        | attribute.may_start_with("ex")
        | attribute.is("on")
}

#[inline(always)]
fn purpose<'s>(element: Element, attribute: Attribute<'s>) -> Option<Purpose<'s>> {
    if !may_hold_code(attribute) {
        None
    } else if let Some(property) = bound_property(attribute.written_name()) {
        Some(Purpose::Binding { property })
    } else if attribute.is("on") || (attribute.is("execute") && element.is("amp-action-macro")) {
        Some(Purpose::Handlers)
    } else {
        (attribute.is("expression") && element.is("amp-bind-macro")).then_some(Purpose::Macro)
    }
}

/// `text`, for `[text]` or `data-amp-bind-text`.
#[inline]
pub fn bound_property(attribute: &str) -> Option<&str> {
    let property = match attribute.strip_prefix('[') {
        Some(rest) => rest.strip_suffix(']')?,
        None => {
            let (start, rest) = attribute.split_at_checked(BINDING_PREFIX.len())?;
            start.eq_ignore_ascii_case(BINDING_PREFIX).then_some(rest)?
        }
    };
    // `[[x]]` is a template tag with custom delimiters.
    Some(property).filter(|property| !property.is_empty() && !property.starts_with('['))
}
