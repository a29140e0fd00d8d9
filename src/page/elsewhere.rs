//! What templates and other files may add to a page, and so what a rule cannot be sure of.

use super::templating::{TemplateTags, Templating, has_includes};
use super::{Page, PageKind};
use crate::markup::html::Element;
use crate::text::Span;

/// How far a part of a document is served as it stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Certainty {
    Fixed,
    /// A template puts values into it.
    HasValues,
    /// A template may print other text there altogether.
    HasBranches,
}

impl<'s> Page<'s> {
    pub fn certainty(&self, span: Span) -> Certainty {
        let (templating, text) = (self.templating(), span.of(self.document.source));
        let has_values = !templating.placeholders(text, span, |offset| offset).is_empty();
        // A section that ends outside a `<template>` is a server's, not amp-mustache's.
        let has_section = || text.contains("{{/") && !text.contains("</template");
        if templating.varies(span) || (has_values && has_section()) {
            Certainty::HasBranches
        } else if has_values {
            Certainty::HasValues
        } else {
            Certainty::Fixed
        }
    }

    pub fn is_fixed(&self, span: Span) -> bool {
        self.certainty(span) == Certainty::Fixed
    }

    /// Whether some other element will be printed in this one's place.
    pub fn is_stand_in(&self, element: Element) -> bool {
        self.templating().is_stand_in(element)
    }

    /// Whether a template may give the element attributes that are not written on it.
    pub fn has_unknown_attributes(&self, element: Element) -> bool {
        self.templating().has_unknown_attributes(element)
    }

    /// Whether it is a whole page that takes no part from another file.
    pub fn is_self_contained(&self) -> bool {
        self.kind == PageKind::Whole && !self.has_includes()
    }

    fn has_includes(&self) -> bool {
        *self
            .has_includes
            .get_or_init(|| has_includes(self.document.source, &self.openers, self.rendering))
    }

    /// Whether a branch that was not printed has every word of `name`.
    pub fn omits(&self, name: &str) -> bool {
        let mut words = name.split(|c: char| !c.is_alphanumeric() && c != '_');
        self.rendering.is_some_and(|rendering| words.all(|word| rendering.omits_word(word)))
    }

    pub fn templating(&self) -> Templating<'s> {
        Templating { tags: TemplateTags::Always, rendering: self.rendering, tagged: self.tagged }
    }

    /// Whether a template may put elements of its own here.
    pub fn may_print_markup_in(&self, span: Span) -> bool {
        match self.rendering {
            Some(rendering) => rendering.template.dialect.is_code() || !rendering.is_constant(span),
            None => self.has_includes(),
        }
    }

    /// Whether a value such as `{{ content }}` stands where it could print whole elements.
    pub fn has_value_between_elements(&self) -> bool {
        let source = self.document.source;
        let is_container = |element: &Element| {
            element.is_any(&["body", "main", "div", "section", "article"])
                && !element.is_in_template()
        };
        let values = self.templating().placeholders(source, Span::whole(source), |offset| offset);
        let stands_alone = |value: &Span| {
            source[..value.start()].trim_end().ends_with(['>', '}'])
                && source[value.end()..].trim_start().starts_with(['<', '{'])
        };
        values.iter().map(|value| value.span).filter(stands_alone).any(|value| {
            let before = self.document.last_before(value.start().saturating_sub(1));
            let mut around = before.into_iter().flat_map(Element::ancestors);
            let owner = around.find(|found| found.content().end() > value.start());
            owner.is_none_or(|owner| {
                is_container(&owner) && owner.start_tag().end() <= value.start()
            })
        })
    }

    /// The text that amp-mustache gets for this part. None if another language may change its tags.
    pub fn mustache_source(&self, span: Span) -> Option<&'s str> {
        match self.rendering {
            Some(rendering) if rendering.template.is_only_mustache() => {
                Some(rendering.around_in_source(span).of(rendering.template.source))
            }
            Some(rendering) if !rendering.is_constant(span) => None,
            _ => Some(span.of(self.document.source))
                .filter(|text| !text.contains("{%") && !text.contains("{{/*")),
        }
    }
}
