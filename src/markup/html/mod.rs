//! Elements and attributes, with their places in the source.

mod escape;
mod name_key;
mod outline;
pub mod parsed;
pub mod tags;
mod text;
mod tokenizer;
mod tree;
mod value;

#[cfg(test)]
mod tests;

pub use escape::{Escaper, escape, to_ascii};
pub use outline::{Outline, is_doctype};
pub use text::{decode_text, text_of};
pub use tokenizer::{Token, Tokenizer};
pub use value::Unescaped;

use crate::text::Span;
use crate::text::runs::lowercase_length;
use index_vec::IndexVec;
use name_key::NameKey;
use std::borrow::Cow;
use tokenizer::{Name, RawAttribute};

/// As deep as Chromium nests elements. No search for an ancestor goes further.
const MAX_DEPTH: usize = 512;

index_vec::define_index_type! {
    /// Elements are numbered in source order.
    pub struct ElementId = u32;
}

pub struct Document<'s> {
    pub source: &'s str,
    nodes: IndexVec<ElementId, Node>,
    attributes: Vec<RawAttribute>,
    pub comments: Vec<Comment>,
}

struct Node {
    tag: Span,
    name_end: u32,
    key: NameKey,
    first_attribute: u32,
    /// One bit for the first byte of each attribute's name, which spares most searches for one.
    first_bits: u32,
    /// The parent's id, or the element's own if it has no parent.
    parent: ElementId,
    content_end: u32,
    namespace: Namespace,
    is_in_template: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Namespace {
    #[default]
    Html,
    Svg,
    MathMl,
}

pub struct Comment {
    /// The comment's text, without its delimiters.
    pub text: Span,
    /// The element that follows the comment. After the last one, this is an id that no element has.
    pub next_element: ElementId,
}

#[derive(Clone, Copy)]
pub struct Element<'d, 's> {
    document: &'d Document<'s>,
    pub id: ElementId,
}

#[derive(Clone, Copy)]
pub struct Attribute<'s> {
    pub source: &'s str,
    pub name_span: Span,
    /// The place of the value, without its quotes.
    pub value_span: Span,
    key: NameKey,
}

impl<'s> Document<'s> {
    pub fn element(&self, id: ElementId) -> Element<'_, 's> {
        Element { document: self, id }
    }

    pub fn elements(&self) -> impl ExactSizeIterator<Item = Element<'_, 's>> {
        self.nodes.indices().map(|id| self.element(id))
    }

    pub fn first(&self, name: &str) -> Option<Element<'_, 's>> {
        self.elements().find(|element| element.is(name))
    }

    /// The last element that begins at or before an offset.
    pub fn last_before(&self, offset: usize) -> Option<Element<'_, 's>> {
        let count = self.nodes.raw.partition_point(|node| node.tag.start() <= offset);
        Some(self.element(count.checked_sub(1)?.into()))
    }
}

impl<'d, 's> Element<'d, 's> {
    fn node(self) -> &'d Node {
        &self.document.nodes[self.id]
    }

    /// The tag's name, in lower case.
    pub fn name(self) -> Cow<'s, str> {
        let (source, span) = (self.document.source, self.name_span());
        let start = source.as_bytes()[span.start()..].first_chunk();
        if start.is_some_and(|start| usize::from(lowercase_length(start)) >= span.len()) {
            span.of(source).into()
        } else {
            lowercase(span.of(source))
        }
    }

    pub fn name_span(self) -> Span {
        Span::new(self.node().tag.start() + 1, self.node().name_end as usize)
    }

    pub fn start_tag(self) -> Span {
        self.node().tag
    }

    /// Whether it has this name. Every name that an element is asked for must be in lower case.
    #[inline(always)]
    pub fn is(self, name: &str) -> bool {
        let own = Name { span: self.name_span(), key: self.node().key };
        own.is(self.document.source.as_bytes(), NameKey::of(name.as_bytes()), || name.as_bytes())
    }

    #[inline(always)]
    pub fn is_any(self, names: &[&str]) -> bool {
        // The compiler turns this loop into comparisons with constants.
        let mut may_be = false;
        for name in names {
            may_be |= self.node().key == NameKey::of(name.as_bytes());
        }
        may_be && (!self.node().key.is_long() || self.is_spelt_as_any(names))
    }

    #[inline(never)]
    fn is_spelt_as_any(self, names: &[&str]) -> bool {
        names.contains(&&*self.name())
    }

    #[inline]
    pub fn is_amp(self) -> bool {
        self.node().key.may_start_with("amp-")
    }

    pub fn is_svg(self) -> bool {
        self.node().namespace == Namespace::Svg
    }

    /// Whether it is inside a `<template>`, or a script that serves as one.
    pub fn is_in_template(self) -> bool {
        self.node().is_in_template
    }

    /// The element's attributes. Of a repeated name only the first is given, as in a browser.
    pub fn attributes(self) -> impl Iterator<Item = Attribute<'s>> + use<'d, 's> {
        let Document { source, nodes, attributes, .. } = self.document;
        let end =
            nodes.get(self.id + 1).map_or(attributes.len(), |next| next.first_attribute as usize);
        let own = &attributes[self.node().first_attribute as usize..end];
        own.iter().map(move |raw| Attribute::new(source, raw))
    }

    #[inline(always)]
    pub fn attribute(self, name: &str) -> Option<Attribute<'s>> {
        let may_have = self.node().first_bits & NameKey::of(name.as_bytes()).first_bit() != 0;
        may_have.then(|| self.attributes().find(|attribute| attribute.is(name)))?
    }

    #[inline]
    pub fn has(self, name: &str) -> bool {
        self.attribute(name).is_some()
    }

    #[inline]
    pub fn value(self, name: &str) -> Option<Cow<'s, str>> {
        self.attribute(name).map(Attribute::value)
    }

    pub fn parent(self) -> Option<Self> {
        Some(self.document.element(self.node().parent)).filter(|parent| parent.id != self.id)
    }

    /// This element, then each one around it.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |element| element.parent()).take(MAX_DEPTH)
    }

    pub fn content(self) -> Span {
        Span::new(self.node().tag.end(), self.node().content_end as usize)
    }

    /// Its content as it is written.
    pub fn inner_html(self) -> &'s str {
        self.content().of(self.document.source)
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> {
        let later = (self.id.index() + 1..self.document.nodes.len())
            .map(move |id| self.document.element(id.into()));
        later.take_while(move |element| element.start_tag().start() < self.content().end())
    }
}

impl<'s> Attribute<'s> {
    fn new(source: &'s str, raw: &RawAttribute) -> Self {
        Self { source, name_span: raw.name.span, value_span: raw.value, key: raw.name.key }
    }

    /// The attribute's name, in lower case.
    pub fn name(self) -> Cow<'s, str> {
        lowercase(self.written_name())
    }

    pub fn written_name(self) -> &'s str {
        self.name_span.of(self.source)
    }

    pub fn value(self) -> Cow<'s, str> {
        self.unescaped().map_or(self.written_value().into(), |unescaped| unescaped.text.into())
    }

    /// The value with its references and line ends decoded. None if a browser reads it just as it is written.
    #[inline]
    pub fn unescaped(self) -> Option<Unescaped> {
        Unescaped::of_part(self.source, self.value_span)
    }

    /// The place of all of it, from its name to its closing quote.
    pub fn extent(self) -> Span {
        let (before, end) = (&self.source[..self.value_span.start()], self.value_span.end());
        let is_quoted = end > self.name_span.end() && before.ends_with(['"', '\'']);
        Span::new(self.name_span.start(), end + usize::from(is_quoted))
    }

    /// The value with its character references as they are written.
    pub fn written_value(self) -> &'s str {
        self.value_span.of(self.source)
    }

    #[inline(always)]
    pub fn is(self, name: &str) -> bool {
        let own = Name { span: self.name_span, key: self.key };
        own.is(self.source.as_bytes(), NameKey::of(name.as_bytes()), || name.as_bytes())
    }

    /// Whether the attribute's name begins with `prefix`, which is in lower case.
    #[inline(always)]
    pub fn starts_with(self, prefix: &str) -> bool {
        let start = || self.written_name().as_bytes().get(..prefix.len());
        self.key.may_start_with(prefix)
            && start().is_some_and(|it| it.eq_ignore_ascii_case(prefix.as_bytes()))
    }
}

pub fn lowercase(name: &str) -> Cow<'_, str> {
    if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        name.to_ascii_lowercase().into()
    } else {
        name.into()
    }
}
