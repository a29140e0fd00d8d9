//! Which parts of a document a template supplies.

use super::detect::starts_with_event;
use crate::markup::html::{Attribute, Element};
use crate::markup::template::placeholders::{self, Placeholder};
use crate::markup::template::{self, Openers, Rendering};
use crate::text::Span;

/// When text that looks like a template tag is taken for one.
#[derive(Clone, Copy, PartialEq)]
pub enum TemplateTags {
    Never,
    /// On a finished page, `'{{x}}'` is an ordinary string.
    UnlessValid,
    /// In a template, an email or a fragment.
    Always,
}

#[derive(Clone, Copy)]
pub struct Templating<'s> {
    pub tags: TemplateTags,
    /// The rendering that the document was printed as, if any. Its values are then known for certain.
    pub rendering: Option<&'s Rendering<'s>>,
    /// No tag opens outside this part of the document.
    pub tagged: Span,
}

impl<'s> Templating<'s> {
    pub fn values_in(self, span: Span) -> &'s [Span] {
        self.rendering.map_or(&[], |rendering| rendering.placeholders_in(span))
    }

    pub fn varies(self, span: Span) -> bool {
        self.rendering.is_some_and(|rendering| rendering.varies(span))
    }

    /// The placeholders in `text`, which was made from `span` of the document. `in_text` converts
    /// an offset from the start of that span.
    pub fn placeholders(
        self,
        text: &str,
        span: Span,
        in_text: impl Fn(usize) -> usize,
    ) -> Vec<Placeholder> {
        let is_outside = span.end() <= self.tagged.start() || self.tagged.end() <= span.start();
        // A character reference can spell a delimiter.
        if self.tags == TemplateTags::Never || (is_outside && text.len() == span.len()) {
            return Vec::new();
        }
        let convert =
            |offset: usize| in_text(offset.clamp(span.start(), span.end()) - span.start());
        let values = self.values_in(span).iter();
        let values: Vec<Span> = values
            .map(|value| Span::new(convert(value.start()), convert(value.end())).snapped(text))
            .collect();
        placeholders::find(text, &values)
    }

    /// Whether some other element will be printed in this one's place.
    pub fn is_stand_in(self, element: Element) -> bool {
        self.rendering.is_some_and(|rendering| {
            let name = element.name_span().of(&rendering.text);
            let is_custom = name.contains(['-', ':', '.']) && !name.starts_with("amp-");
            let has_capital = name.starts_with(char::is_uppercase);
            rendering.stands_for_any_element(element.name_span())
                || (rendering.template.dialect.has_components && (is_custom || has_capital))
        })
    }

    /// Whether an `on` attribute is a component's own, such as a switch's label.
    pub fn is_property(self, element: Element, on: Attribute) -> bool {
        let is_word =
            || !on.written_value().contains([':', '.']) && self.values_in(on.value_span).is_empty();
        (self.has_components() && is_word())
            || (self.is_stand_in(element) && !starts_with_event(on.written_value()))
    }

    pub fn has_components(self) -> bool {
        self.rendering.is_some_and(|rendering| rendering.template.dialect.has_components)
    }

    /// Whether a template may give the element attributes that are not written on it.
    pub fn has_unknown_attributes(self, element: Element) -> bool {
        element.attributes().any(|attribute| {
            let name = attribute.written_name();
            !self.values_in(attribute.name_span).is_empty()
                || (self.tags != TemplateTags::Never && name.starts_with(['{', '<', '$']))
                || (self.rendering.is_some() && (name.starts_with(':') || name.starts_with("v-")))
        })
    }

    /// In HTML, `<amp-state />` stays open. In Vue, it does not.
    pub fn closes_itself(self, element: Element) -> bool {
        self.rendering.is_some_and(|rendering| {
            rendering.template.dialect.has_components
                && element.start_tag().of(&rendering.text).ends_with("/>")
        })
    }
}

/// Whether other files may supply parts of the page that has this source.
pub fn has_includes(source: &str, openers: &Openers, rendering: Option<&Rendering>) -> bool {
    match rendering {
        Some(rendering) => rendering.template.has_includes(),
        None => template::has_includes(source, openers),
    }
}
