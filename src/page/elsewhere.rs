//! What templates and other files may add to a page, and so what a rule cannot be sure of.

use super::templating::{TemplateTags, Templating};
use super::{Page, PageKind};
use crate::markup::html::{Document, Element};
use crate::markup::template::{self, Openers, Rendering};
use crate::text::Span;

impl<'s> Page<'s> {
    /// Whether another file, or another branch of this one, can define `name`. The first call
    /// searches the whole source, so a rule should ask only when it has something to report.
    pub fn may_define_elsewhere(&self, name: &str) -> bool {
        !self.is_self_contained() || self.omits(name)
    }

    pub fn is_self_contained(&self) -> bool {
        self.kind == PageKind::Whole
            && !self
                .has_includes
                .get_or_init(|| has_includes(&self.document, &self.openers, self.rendering))
    }

    /// Whether a branch that was not printed has every word of `name`.
    pub fn omits(&self, name: &str) -> bool {
        let mut words = name.split(|c: char| !c.is_alphanumeric() && c != '_');
        self.rendering.is_some_and(|rendering| words.all(|word| rendering.omits_word(word)))
    }

    pub fn templating(&self) -> Templating<'s> {
        Templating { tags: TemplateTags::Always, rendering: self.rendering, tagged: self.tagged }
    }

    /// Whether this part of the document is served just as it stands here.
    pub fn is_literal(&self, span: Span) -> bool {
        let (templating, text) = (self.templating(), span.of(self.document.source));
        !templating.varies(span) && templating.placeholders(text, span, |offset| offset).is_empty()
    }

    /// Whether a mustache section that some server prints, and not amp-mustache, ends in this part.
    pub fn has_section_in(&self, span: Span) -> bool {
        let text = span.of(self.document.source);
        text.contains("{{/") && !text.contains("</template")
    }

    /// Whether a template may put elements of its own here.
    pub fn may_print_markup_in(&self, span: Span) -> bool {
        match self.rendering {
            Some(rendering) => rendering.template.dialect.is_code() || !rendering.is_constant(span),
            None => {
                *self.has_includes.get_or_init(|| has_includes(&self.document, &self.openers, None))
            }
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
            let mut around = before.into_iter().flat_map(Element::lineage);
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

pub(super) fn has_includes(
    document: &Document,
    openers: &Openers,
    rendering: Option<&Rendering>,
) -> bool {
    match rendering {
        Some(rendering) => rendering.template.has_includes(),
        None => template::has_includes(document.source, openers),
    }
}
