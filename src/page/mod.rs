//! One reading of a document: its bindings, handlers, macros and state. It knows no rules.

pub mod action;
mod code;
pub mod detect;
mod elsewhere;
mod expression;
mod handlers;
mod scan;
mod state;
mod templating;

pub use elsewhere::Certainty;
pub use expression::{Expression, ExpressionId, ExpressionKind};
pub use handlers::Handlers;
pub use scan::{Binding, MacroDefinition};
pub use state::{State, StateFault};

use crate::amp::Profile;
use crate::amp::bindings::bound_property;
use crate::amp::mustache::is_mustache;
use crate::amp::scripts::Scripts;
use crate::expr::{JsString, Macros, Visible};
use crate::markup::html::{Document, Element, ElementId, lowercase};
use crate::markup::template::{Masked, Openers, Rendering};
use crate::spec::limits::MAX_OPERANDS;
use crate::text::Span;
use index_vec::IndexVec;
use scan::Scan;
use std::borrow::Cow;
use std::cell::OnceCell;
use templating::{TemplateTags, Templating, has_includes};

/// How many bytes of a page's expressions keep their trees. The rest are parsed again when they are needed.
const KEPT_EXPRESSION_BYTES: usize = 256 << 10;

/// What is known about a document before it is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Provenance {
    /// Somebody's file, which may be a template or a part of one.
    File,
    /// The source of an email or of a part of one, whatever its `<html>` says.
    EmailSource,
    /// The AMP part of a saved message.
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
    pub profile: Profile,
    pub scripts: Scripts,
    pub expressions: IndexVec<ExpressionId, Expression<'s>>,
    pub bindings: Vec<Binding>,
    pub handlers: Vec<Handlers<'s>>,
    pub definitions: Vec<MacroDefinition<'s>>,
    pub macros: Macros,
    pub states: Vec<State<'s>>,
    /// What looks like a template comment and has code in it: each one's offset, and how many
    /// attributes with code and states it holds.
    pub commented_out: Vec<(usize, usize)>,
    /// Set if the document was printed from a template.
    pub rendering: Option<&'s Rendering<'s>>,
    /// Where a template tag of a server's may open.
    pub openers: Openers,
    provenance: Provenance,
    /// No template tag opens outside this part of the document.
    tagged: Span,
    has_includes: OnceCell<bool>,
}

impl<'s> Page<'s> {
    /// Reads a document. `max_operands` matters only above the runtime's own limit, where larger macros are kept.
    pub fn read(source: &'s str, provenance: Provenance, max_operands: usize) -> Self {
        Self::read_with(source, Openers::of(source), provenance, max_operands)
    }

    /// Reads a document whose openers are already found.
    pub fn read_with(
        source: &'s str,
        openers: Openers,
        provenance: Provenance,
        max_operands: usize,
    ) -> Self {
        let openers = if provenance == Provenance::Finished { Openers::default() } else { openers };
        let masked = Masked::new(source, &openers);
        let commented_out = commented_out(source, &masked);
        let page =
            Self::scan(Document::parse_masked(source, &masked.view), openers, provenance, None);
        Self { commented_out, ..page }.parse_expressions(max_operands)
    }

    pub fn read_rendering(
        rendering: &'s Rendering<'s>,
        provenance: Provenance,
        max_operands: usize,
    ) -> Self {
        let openers = Openers::of(&rendering.view);
        let masked = Masked::new(&rendering.view, &openers);
        let commented_out = commented_out(&rendering.view, &masked);
        let document = Document::parse_masked(&rendering.text, &masked.view);
        let page = Self::scan(document, openers, provenance, Some(rendering));
        Self { commented_out, ..page }.parse_expressions(max_operands)
    }

    fn scan(
        document: Document<'s>,
        openers: Openers,
        provenance: Provenance,
        rendering: Option<&'s Rendering<'s>>,
    ) -> Self {
        let root = document.first("html");
        let declared = root.and_then(|html| Profile::declared(|mark| html.has(mark)));
        let profile = match (provenance, declared) {
            (Provenance::EmailSource | Provenance::EmailPart, _) => Profile::Email,
            (_, None | Some(Profile::Page)) if detect::is_unmarked_email(&document) => {
                Profile::Email
            }
            _ => declared.unwrap_or_default(),
        };
        let tags = match provenance {
            Provenance::Finished => TemplateTags::Never,
            // Emails and fragments are usually filled in later.
            _ if profile == Profile::Email || root.is_none() => TemplateTags::Always,
            _ => TemplateTags::UnlessValid,
        };
        let tagged = match (provenance, rendering) {
            (Provenance::Finished, _) | (_, Some(_)) => Span::whole(document.source),
            _ => openers.extent(),
        };
        let templating = Templating { tags, rendering, tagged };
        let scan = Scan::of(&document, templating, profile);

        let opening = document.source.trim_start().as_bytes().first_chunk::<9>();
        let is_whole =
            root.is_some() || opening.is_some_and(|start| start.eq_ignore_ascii_case(b"<!doctype"));
        // In WordPress, a plugin marks the page as AMP and adds its scripts.
        let may_become_amp = || {
            let has_open_head = root.is_some_and(|html| templating.has_unknown_attributes(html))
                || (tags != TemplateTags::Never
                    && has_includes(document.source, &openers, rendering));
            has_open_head && detect::has_anything_checkable(document.source)
        };
        let kind = match (is_whole, scan.names_amp_script || declared.is_some()) {
            (true, true) => PageKind::Whole,
            (true, false) if profile == Profile::Page && !may_become_amp() => PageKind::NotAmp,
            _ => PageKind::Fragment,
        };
        Self {
            kind,
            profile,
            scripts: scan.scripts,
            expressions: scan.expressions,
            bindings: scan.bindings,
            handlers: scan.handlers,
            definitions: scan.definitions,
            macros: Macros::default(),
            states: scan.states,
            openers,
            provenance,
            tagged,
            commented_out: Vec::new(),
            rendering,
            has_includes: OnceCell::new(),
            document,
        }
    }

    /// Parses every expression. Macros go first, since a call counts as the macro's size wherever the macro stands.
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

    pub fn element_of(&self, expression: &Expression) -> Element<'_, 's> {
        self.document.element(expression.element())
    }

    /// The macro of this name that a binding would call.
    pub fn macro_named(&self, name: &str) -> Option<&MacroDefinition<'s>> {
        self.definitions.iter().rfind(|definition| definition.name == name)
    }

    /// The parameters of the macro that this element defines, if it does.
    pub fn parameters_of(&self, element: ElementId) -> &[String] {
        let is_its = |it: &&MacroDefinition| self.expressions[it.expression].element() == element;
        self.definitions.iter().find(is_its).map_or(&[], |it| &it.parameters)
    }

    /// What a binding sets, in lower case: `text` for `[text]`.
    pub fn property(&self, binding: &Binding) -> Cow<'s, str> {
        let name = self.expressions[binding.expression].code.attribute.written_name();
        lowercase(bound_property(name).unwrap_or_default())
    }

    /// Whether it is served just as it is.
    pub fn is_finished(&self) -> bool {
        self.provenance == Provenance::Finished
    }

    pub fn is_saved_message(&self) -> bool {
        self.provenance == Provenance::EmailPart
    }

    /// Whether nothing will change it before a reader gets it.
    pub fn is_final(&self) -> bool {
        self.is_finished() || self.is_saved_message()
    }

    /// Whether this offset is in the content of a template that AMP renders.
    pub fn is_in_mustache(&self, offset: usize) -> bool {
        let mut around = self.document.last_before(offset).into_iter().flat_map(Element::ancestors);
        around.any(|it| is_mustache(it) && it.content().range().contains(&offset))
    }

    pub fn has_amp_markup(&self) -> bool {
        self.kind == PageKind::Whole
            || self.profile == Profile::Email && self.document.first("html").is_some()
            || !self.states.is_empty()
            || !self.handlers.is_empty()
    }

    /// Whether it has a state, or a handler for one of AMP's events. Bindings may be another framework's.
    pub fn has_code_of_amp_alone(&self) -> bool {
        !self.states.is_empty()
            || self.handlers.iter().any(|it| detect::starts_with_event(it.text()))
    }

    /// The bindings that AMP takes up when the page loads, before its limit applies.
    pub fn scanned_bindings(&self) -> impl Iterator<Item = &Binding> {
        self.bindings.iter().filter(|it| it.is_static && it.fault.is_none() && !it.is_unmarked)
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

fn commented_out(source: &str, masked: &Masked) -> Vec<(usize, usize)> {
    let counted = masked.hidden.iter().map(|span| {
        let inside = &span.of(source)[1..];
        (span.start(), scan::count_code(inside).max(detect::has_code(inside).into()))
    });
    counted.filter(|(_, count)| *count > 0).collect()
}
