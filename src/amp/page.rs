//! Finds everything in a document that amp-bind reads.

use super::action::{self, Action, ActionError, Handler};
use super::expression::{Code, Place, check_expression};
use super::{Expression, ExpressionKind, State, bindable, tags};
use crate::expr::{Macros, RUNTIME_LIMIT, Visible};
use crate::html::{Attribute, Document, Element, Nesting};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::rc::Rc;

/// AMP ignores the bindings of a page past this many.
pub const MAX_BINDINGS: usize = 1000;

/// The elements whose content changes what AMP does with the elements inside.
pub const STRUCTURE: Nesting =
    Nesting::Only(&["template", "script", "amp-state", "amp-list", "amp-render"]);

const MARKER: &str = "i-amphtml-binding";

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

/// An `<amp-bind-macro>`.
pub struct Definition<'s> {
    pub name: Cow<'s, str>,
    pub parameters: Vec<String>,
    pub expression: usize,
}

impl<'s> Page<'s> {
    /// `max_operands` matters only above the runtime's own limit, where larger macros are kept.
    pub fn read(source: &'s str, nesting: Nesting, max_operands: usize) -> Result<Self, String> {
        let mut page = Self::scan(Document::parse(source, source, nesting)?);
        // The expressions of one attribute share its text, which is searched once.
        let attributes = page.expressions.chunk_by(|a, b| Rc::ptr_eq(&a.code, &b.code));
        let mut broken = attributes
            .filter(|expressions| expressions.iter().any(|expression| expression.tree().is_none()));
        if broken.any(|expressions| tags::ends_inside_tag(&expressions[0].code.decoded.text)) {
            page = Self::scan(Document::parse(source, &tags::masked(source), nesting)?);
        }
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

impl<'s> Handlers<'s> {
    fn read(place: Place, attribute: Attribute<'s>, expressions: &mut Vec<Expression<'s>>) -> Self {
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

#[derive(Default)]
struct Scan<'s> {
    needs_marker: bool,
    /// Emails and fragments are usually filled in later.
    is_source: bool,
    loads_amp: bool,
    loads_amp_bind: bool,
    expressions: Vec<Expression<'s>>,
    bindings: Vec<Binding>,
    handlers: Vec<Handlers<'s>>,
    definitions: Vec<Definition<'s>>,
    states: Vec<State<'s>>,
}

impl<'s> Scan<'s> {
    fn element(&mut self, element: Element<'_, 's>, source: &str) {
        if element.is("script") {
            let address = element.value("src").unwrap_or_default();
            let extension = element.value("custom-element").unwrap_or_default();
            self.loads_amp_bind |= extension == "amp-bind" || address.contains("/amp-bind-");
            self.loads_amp |= extension.starts_with("amp-")
                || address.contains("cdn.ampproject.org/")
                || address.ends_with("/v0.js");
        } else if element.is("amp-state") {
            self.states.push(State::read(element, source));
        }
        let (mut host, is_source) = (None, self.is_source);
        let place = || Place {
            element: element.index,
            expects_tags: is_source || element.is_in_template(),
        };
        for attribute in element.attributes() {
            if let Some(property) = bound_property(attribute.name()) {
                let host =
                    host.get_or_insert_with(|| Host::new(element, place(), self.needs_marker));
                self.binding(host, attribute, property.to_ascii_lowercase());
            } else if attribute.is("on")
                || (attribute.is("execute") && element.is("amp-action-macro"))
            {
                self.handlers.push(Handlers::read(place(), attribute, &mut self.expressions));
            } else if attribute.is("expression") && element.is("amp-bind-macro") {
                let parameters = element
                    .value("arguments")
                    .unwrap_or_default()
                    .split(',')
                    .map(|name| name.trim().to_owned())
                    .collect();
                self.definitions.push(Definition {
                    name: element.value("id").unwrap_or_default(),
                    parameters,
                    expression: self.expressions.len(),
                });
                self.expressions.push(Expression::whole(ExpressionKind::Macro, place(), attribute));
            }
        }
    }

    fn binding(&mut self, host: &Host, attribute: Attribute<'s>, property: String) {
        if attribute.name().starts_with('[') || !host.bracketed.contains(&property) {
            let (is_bindable, is_static) =
                (bindable::can_bind(&host.tag, &property), host.is_static);
            self.bindings.push(Binding {
                expression: self.expressions.len(),
                property,
                is_bindable,
                is_unmarked: host.is_unmarked,
                is_static,
            });
            self.expressions.push(Expression::whole(
                ExpressionKind::Binding,
                host.place,
                attribute,
            ));
        }
    }
}

/// What the bindings of one element have in common.
struct Host {
    place: Place,
    tag: String,
    is_static: bool,
    is_unmarked: bool,
    /// `[name]` wins over `data-amp-bind-name`.
    bracketed: FxHashSet<String>,
}

impl Host {
    fn new(element: Element, place: Place, needs_marker: bool) -> Self {
        let bracketed = element
            .attributes()
            .map(Attribute::name)
            .filter(|name| name.starts_with('['))
            .filter_map(bound_property);
        Self {
            place,
            tag: element.name().to_ascii_lowercase(),
            is_static: !element
                .lineage()
                .skip(1)
                .any(|ancestor| ancestor.is_any(&["template", "script", "amp-list", "amp-render"])),
            // amp-mustache marks what it renders by itself.
            is_unmarked: needs_marker && !element.has(MARKER) && !element.is_in_template(),
            bracketed: bracketed.map(str::to_ascii_lowercase).collect(),
        }
    }
}

fn bound_property(attribute: &str) -> Option<&str> {
    const PREFIX: &str = "data-amp-bind-";
    let property = match attribute.strip_prefix('[') {
        Some(rest) => rest.strip_suffix(']')?,
        None => {
            attribute
                .split_at_checked(PREFIX.len())
                .filter(|(start, _)| start.eq_ignore_ascii_case(PREFIX))?
                .1
        }
    };
    Some(property).filter(|property| !property.is_empty())
}
