//! An attribute whose value is code: a binding, an `on` attribute or a macro's body.

use super::templating::{TemplateTags, Templating};
use crate::diagnostic::Message;
use crate::markup::html::{Attribute, ElementId, Unescaped};
use crate::markup::template::placeholders::{self, Placeholder};
use crate::text::{InValue, Span};
use std::rc::Rc;

#[derive(Clone)]
pub struct Code<'s> {
    pub element: ElementId,
    pub attribute: Attribute<'s>,
    /// The attribute's value, which is asked for too often to cut it out each time.
    written: &'s str,
    /// Whether it has placeholders, a branch of a template begins in it, or something like a template tag
    /// was taken as plain text.
    pub may_hold_tags: bool,
    /// What decoding and filling made of the value. None for most attributes, which are parsed just as written.
    derived: Option<Rc<Derived>>,
}

struct Derived {
    unescaped: Option<Unescaped>,
    placeholders: Vec<Placeholder>,
    /// The value with its placeholders filled. None if it has none, or too many to search.
    filled: Option<String>,
}

impl<'s> Code<'s> {
    /// Reads an attribute as code.
    /// `check` tries a filling of the placeholders, and fails with the offset that it reached.
    pub(super) fn new(
        element: ElementId,
        attribute: Attribute<'s>,
        templating: Templating,
        check: impl Fn(&str) -> Result<(), usize>,
    ) -> Self {
        let written = attribute.written_value();
        let unescaped = attribute.unescaped();
        let value = unescaped.as_ref().map_or(written, |unescaped| &unescaped.text);
        let span = attribute.value_span;
        let decoded = |offset: usize| {
            unescaped.as_ref().map_or(offset, |unescaped| unescaped.to_written.derived(offset))
        };
        let mut placeholders = templating.placeholders(value, span, decoded);
        let may_hold_tags = !placeholders.is_empty() || templating.varies(span);
        let may_be_plain =
            templating.tags == TemplateTags::UnlessValid && templating.values_in(span).is_empty();
        if !placeholders.is_empty() && may_be_plain && check(value).is_ok() {
            placeholders.clear();
        }
        let filled = if placeholders.is_empty() {
            None
        } else {
            placeholders::fill(value, &placeholders, check)
        };
        let is_plain = unescaped.is_none() && placeholders.is_empty();
        let derived = (!is_plain).then(|| Rc::new(Derived { unescaped, placeholders, filled }));
        Self { element, attribute, written, may_hold_tags, derived }
    }

    /// The value with character references decoded, and template tags as they are.
    pub fn value(&self) -> &str {
        self.unescaped().map_or(self.written, |unescaped| &unescaped.text)
    }

    /// The text to parse. None if it has too many template tags to tell.
    pub fn text(&self) -> Option<&str> {
        match &self.derived {
            Some(derived) if self.has_placeholders() => derived.filled.as_deref(),
            _ => Some(self.value()),
        }
    }

    pub fn whole(&self) -> Span<InValue> {
        Span::new(0, self.value().len())
    }

    pub fn has_placeholders(&self) -> bool {
        !self.placeholders().is_empty()
    }

    /// Whether a template supplies any of this part.
    pub fn is_templated(&self, span: Span<InValue>) -> bool {
        let all = self.placeholders();
        let next =
            all.get(all.partition_point(|placeholder| placeholder.span.end() <= span.start()));
        next.is_some_and(|placeholder| placeholder.span.start() < span.end())
    }

    /// A part as its author wrote it, template tags and all.
    pub fn written(&self, span: Span<InValue>) -> &str {
        span.snapped(self.value()).of(self.value())
    }

    pub fn in_document(&self, span: Span<InValue>) -> Span {
        let offset = |decoded: usize| {
            let written = self
                .unescaped()
                .map_or(decoded, |unescaped| unescaped.to_written.original(decoded));
            self.attribute.value_span.start() + written
        };
        Span::new(offset(span.start()), offset(span.end()))
    }

    /// Moves a message about the value to its place in the document.
    pub fn place(&self, message: Message<InValue>) -> Message {
        message.map_spans(|span| self.in_document(span))
    }

    fn unescaped(&self) -> Option<&Unescaped> {
        self.derived.as_ref()?.unescaped.as_ref()
    }

    fn placeholders(&self) -> &[Placeholder] {
        self.derived.as_ref().map_or(&[], |derived| &derived.placeholders)
    }
}
