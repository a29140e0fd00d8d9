//! One reading of a document: its bindings, handlers, macros and state. It knows no rules.

pub mod action;
mod code;
mod elsewhere;
mod expression;
mod handlers;
mod scan;
pub mod signs;
mod state;
mod templating;

pub use expression::{Expression, ExpressionId, ExpressionKind};
pub use handlers::Handlers;
pub use scan::bound_property;
pub use state::{State, StateFault};

use crate::expr::{JsString, Macros, Visible};
use crate::markup::html::{Document, Element, ElementId, lowercase};
use crate::markup::template::{Masked, Openers, Rendering};
use crate::spec::bindable::URL_PROPERTIES;
use crate::spec::documents::{EMAIL_MARKS, PAGE_MARKS};
use crate::spec::limits::MAX_OPERANDS;
use crate::text::Span;
use elsewhere::has_includes;
use index_vec::IndexVec;
use scan::Scan;
use std::borrow::Cow;
use std::cell::OnceCell;
use templating::{TemplateTags, Templating};

/// Trees are kept for this much expression text. The rest is parsed again when it is needed.
const KEPT_EXPRESSION_BYTES: usize = 256 << 10;

/// What is known about a document before it is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Provenance {
    /// Somebody's file, which may be a template or a part of one.
    File,
    /// The AMP part of an email, whatever its `<html>` says.
    EmailPart,
    /// It is served as it is, so only amp-mustache can have tags in it.
    Finished,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PageKind {
    Whole,
    /// A partial: the rest of its page may define what it uses.
    Fragment,
    NotAmp,
}

pub struct Page<'s> {
    pub document: Document<'s>,
    pub kind: PageKind,
    pub is_email: bool,
    pub loads_amp_bind: bool,
    pub expressions: IndexVec<ExpressionId, Expression<'s>>,
    pub bindings: Vec<Binding>,
    pub handlers: Vec<Handlers<'s>>,
    pub definitions: Vec<MacroDefinition<'s>>,
    pub macros: Macros,
    pub states: Vec<State<'s>>,
    /// How many attributes with code, and states, were left out because a template comment holds them.
    pub commented_out: usize,
    /// Set if the document was printed from a template.
    pub rendering: Option<&'s Rendering<'s>>,
    /// Where a template tag of a server's may open.
    pub openers: Openers,
    /// As in [`Templating`].
    tagged: Span,
    amp_elements: Vec<ElementId>,
    has_includes: OnceCell<bool>,
}

pub struct Binding {
    pub expression: ExpressionId,
    pub is_bindable: bool,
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

impl<'s> Page<'s> {
    /// `max_operands` matters only above the runtime's own limit, where larger macros are kept.
    pub fn read(source: &'s str, provenance: Provenance, max_operands: usize) -> Self {
        Self::read_with(source, Openers::of(source), provenance, max_operands)
    }

    /// For a source whose openers are already found.
    pub fn read_with(
        source: &'s str,
        openers: Openers,
        provenance: Provenance,
        max_operands: usize,
    ) -> Self {
        let openers = if provenance == Provenance::Finished { Openers::default() } else { openers };
        let masked = Masked::new(source, &openers);
        let commented_out =
            masked.hidden.iter().map(|span| scan::count_code(&span.of(source)[1..])).sum();
        let page =
            Self::scan(Document::parse_masked(source, &masked.view), openers, provenance, None);
        Self { commented_out, ..page }.parse_expressions(max_operands)
    }

    pub fn read_rendering(
        rendering: &'s Rendering<'s>,
        is_email: bool,
        max_operands: usize,
    ) -> Self {
        let openers = Openers::of(&rendering.view);
        let document =
            Document::parse_masked(&rendering.text, &Masked::new(&rendering.view, &openers).view);
        let provenance = if is_email { Provenance::EmailPart } else { Provenance::File };
        Self::scan(document, openers, provenance, Some(rendering)).parse_expressions(max_operands)
    }

    fn scan(
        document: Document<'s>,
        openers: Openers,
        provenance: Provenance,
        rendering: Option<&'s Rendering<'s>>,
    ) -> Self {
        let root = document.first("html");
        let has_mark =
            |marks: &[&str]| root.is_some_and(|html| marks.iter().any(|mark| html.has(mark)));
        let is_email = has_mark(EMAIL_MARKS) || provenance == Provenance::EmailPart;
        let tags = match provenance {
            Provenance::Finished => TemplateTags::Never,
            // Emails and fragments are usually filled in later.
            _ if is_email || root.is_none() => TemplateTags::Always,
            _ => TemplateTags::UnlessValid,
        };
        let tagged = match (provenance, rendering) {
            (Provenance::Finished, _) | (_, Some(_)) => Span::whole(document.source),
            _ => openers.extent(),
        };
        let templating = Templating { tags, rendering, tagged };
        let scan = Scan::of(&document, templating);

        let opening = document.source.trim_start().as_bytes().first_chunk::<9>();
        let is_whole =
            root.is_some() || opening.is_some_and(|start| start.eq_ignore_ascii_case(b"<!doctype"));
        // In WordPress, a plugin marks the page as AMP and adds its scripts.
        let may_become_amp = || {
            let has_open_head = root.is_some_and(|html| templating.has_unknown_attributes(html))
                || (tags != TemplateTags::Never && has_includes(&document, &openers, rendering));
            has_open_head && signs::may_have_amp(document.source)
        };
        let kind = match (is_whole, scan.loads_amp || has_mark(PAGE_MARKS) || has_mark(EMAIL_MARKS))
        {
            (true, true) => PageKind::Whole,
            (true, false) if !is_email && !may_become_amp() => PageKind::NotAmp,
            _ => PageKind::Fragment,
        };
        Self {
            kind,
            is_email,
            loads_amp_bind: scan.loads_amp_bind,
            expressions: scan.expressions,
            bindings: scan.bindings,
            handlers: scan.handlers,
            definitions: scan.definitions,
            macros: Macros::default(),
            states: scan.states,
            openers,
            tagged,
            amp_elements: scan.amp_elements,
            commented_out: 0,
            rendering,
            has_includes: OnceCell::new(),
            document,
        }
    }

    /// Macros go first, since a call counts as the macro's size wherever the macro stands.
    fn parse_expressions(mut self, max_operands: usize) -> Self {
        if self.kind == PageKind::NotAmp {
            return self;
        }
        let macro_limit = max_operands.max(MAX_OPERANDS);
        for definition in &self.definitions {
            let expression = &mut self.expressions[definition.expression];
            expression.parse(self.macros.all(), false);
            if let Some(body) = expression.tree() {
                self.macros.define(&definition.name, &definition.parameters, body, macro_limit);
            }
        }
        let mut parsed_bytes = 0;
        for expression in &mut self.expressions {
            parsed_bytes += expression.range.len();
            expression.parse(self.macros.all(), parsed_bytes <= KEPT_EXPRESSION_BYTES);
        }
        self
    }

    pub fn macros_for(&self, expression: &Expression) -> Visible<'_> {
        self.macros.first(expression.visible_macros as usize)
    }

    /// The elements that AMP gives a behaviour: components and their children, forms and their
    /// fields, scripts and templates. Most of a page is none of these.
    pub fn amp_elements(&self) -> impl Iterator<Item = Element<'_, 's>> {
        self.amp_elements.iter().map(|&id| self.document.element(id))
    }

    /// Those that are `outer` or inside it.
    pub fn amp_elements_in(&self, outer: Element) -> impl Iterator<Item = Element<'_, 's>> {
        let end = outer.content().end();
        let rest = &self.amp_elements[self.amp_elements.partition_point(|&id| id < outer.id)..];
        rest.iter()
            .map(|&id| self.document.element(id))
            .take_while(move |inner| inner.start_tag().start() < end)
    }

    pub fn element_of(&self, expression: &Expression) -> Element<'_, 's> {
        self.document.element(expression.element())
    }

    /// What a binding sets, in lower case: `text` for `[text]`.
    pub fn property(&self, binding: &Binding) -> Cow<'s, str> {
        let name = self.expressions[binding.expression].code.attribute.written_name();
        lowercase(scan::bound_property(name).unwrap_or_default())
    }

    /// Whether a script's tag names this extension, or this version of it.
    pub fn loads(&self, extension: &str) -> bool {
        let scripts = || self.amp_elements().filter(|element| element.is("script"));
        scripts().any(|script| script.value("custom-element").is_some_and(|name| name == extension))
            || scripts().any(|script| {
                script.value("src").is_some_and(|src| {
                    src.split('/').skip(1).any(|part| part.starts_with(extension))
                })
            })
    }

    pub fn has_amp_markup(&self) -> bool {
        self.kind == PageKind::Whole || !self.states.is_empty() || !self.handlers.is_empty()
    }

    /// The bindings that AMP takes up when the page loads, before its limit applies.
    pub fn scanned_bindings(&self) -> impl Iterator<Item = &Binding> {
        self.bindings.iter().filter(|binding| {
            binding.is_static
                && binding.is_bindable
                && !binding.is_unmarked
                && !self.is_forbidden_in_email(binding)
        })
    }

    pub fn is_forbidden_in_email(&self, binding: &Binding) -> bool {
        self.is_email && URL_PROPERTIES.contains(&&*self.property(binding))
    }

    /// Every variable that `expression` or its macros might read from the state, sorted.
    pub fn reads(&self, expression: &Expression) -> Vec<JsString> {
        expression.tree().map(|tree| self.macros_for(expression).reads(&tree)).unwrap_or_default()
    }

    /// Whether `expression` or its macros can call this built-in function.
    pub fn can_call(&self, expression: &Expression, function: &str) -> bool {
        expression.tree().is_some_and(|tree| self.macros_for(expression).can_call(&tree, function))
    }
}
