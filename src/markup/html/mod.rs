//! Tags and attributes with their places in the source, from a spec-following tokenizer.

mod escape;
mod tokenize;
mod value;

pub use escape::{escape, escape_like, to_ascii};
pub use value::Decoded;

use crate::text::Span;
use std::ops::Range;

pub struct Document<'s> {
    pub source: &'s str,
    nodes: Vec<Node>,
    attributes: Vec<RawAttribute>,
    pub comments: Vec<Comment>,
}

/// Following an element to its end tag costs time, so a reader says which it needs.
#[derive(Clone, Copy)]
pub enum Nesting {
    All,
    /// Only these have content and are anyone's parent.
    Only(&'static [&'static str]),
}

struct Node {
    tag: Span,
    name: Span,
    attributes: Range<usize>,
    parent: Option<usize>,
    content_end: usize,
    is_svg: bool,
}

#[derive(Clone, Copy)]
struct RawAttribute {
    name: Span,
    value: Span,
}

pub struct Comment {
    /// Without its delimiters.
    pub text: Span,
    pub next_element: usize,
}

#[derive(Clone, Copy)]
pub struct Element<'d, 's> {
    document: &'d Document<'s>,
    pub index: usize,
}

#[derive(Clone, Copy)]
pub struct Attribute<'s> {
    source: &'s str,
    pub name_span: Span,
    /// Without its quotes.
    pub value_span: Span,
}

impl<'s> Document<'s> {
    pub fn element(&self, index: usize) -> Element<'_, 's> {
        Element { document: self, index }
    }

    pub fn elements(&self) -> impl ExactSizeIterator<Item = Element<'_, 's>> {
        (0..self.nodes.len()).map(|index| self.element(index))
    }
}

impl<'d, 's> Element<'d, 's> {
    fn node(self) -> &'d Node {
        &self.document.nodes[self.index]
    }

    /// As written, in either case.
    pub fn name(self) -> &'s str {
        self.name_span().of(self.document.source)
    }

    pub fn name_span(self) -> Span {
        self.node().name
    }

    pub fn start_tag(self) -> Span {
        self.node().tag
    }

    #[inline]
    pub fn is(self, name: &str) -> bool {
        spells(self.document.source, self.name_span(), name)
    }

    pub fn is_any(self, names: &[&str]) -> bool {
        names.iter().any(|name| self.is(name))
    }

    pub fn is_svg(self) -> bool {
        self.node().is_svg
    }

    /// Repeated names are left out: the first wins, as in a browser.
    pub fn attributes(self) -> impl Iterator<Item = Attribute<'s>> + use<'d, 's> {
        let source = self.document.source;
        let raw = &self.document.attributes[self.node().attributes.clone()];
        raw.iter().map(move |raw| Attribute { source, name_span: raw.name, value_span: raw.value })
    }

    pub fn attribute(self, name: &str) -> Option<Attribute<'s>> {
        self.attributes().find(|attribute| attribute.is(name))
    }

    pub fn has(self, name: &str) -> bool {
        self.attribute(name).is_some()
    }

    pub fn value(self, name: &str) -> Option<std::borrow::Cow<'s, str>> {
        Some(self.attribute(name)?.decode().text)
    }

    pub fn parent(self) -> Option<Self> {
        Some(self.document.element(self.node().parent?))
    }

    /// This element, then each one around it.
    pub fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |element| element.parent())
    }

    pub fn content(self) -> Span {
        Span::new(self.node().tag.end, self.node().content_end)
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> {
        let later = (self.index + 1..self.document.nodes.len())
            .map(move |index| self.document.element(index));
        later.take_while(move |element| element.start_tag().start < self.content().end)
    }
}

impl<'s> Attribute<'s> {
    /// As written, in either case.
    pub fn name(self) -> &'s str {
        self.name_span.of(self.source)
    }

    #[inline]
    pub fn is(self, name: &str) -> bool {
        spells(self.source, self.name_span, name)
    }

    pub fn decode(self) -> Decoded<'s> {
        Decoded::new(self.source, self.value_span)
    }
}

#[inline]
fn spells(source: &str, span: Span, name: &str) -> bool {
    span.end - span.start == name.len()
        && source.as_bytes()[span.range()].eq_ignore_ascii_case(name.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(source: &str) -> String {
        let document = Document::parse(source, source, Nesting::All).unwrap();
        let describe = |element: Element| {
            let mut path: Vec<&str> = element.lineage().map(Element::name).collect();
            path.reverse();
            path.join(">")
        };
        document.elements().map(describe).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn omitted_end_tags_are_implied() {
        assert_eq!(
            outline("<ul><li><b></b><li><p>a<p>b<div></div></ul><br><i>"),
            "ul ul>li ul>li>b ul>li ul>li>p ul>li>p ul>li>div br i"
        );
        assert_eq!(
            outline("<table><tr><td>a<td>b<tr><td></table>"),
            "table table>tr table>tr>td table>tr>td table>tr table>tr>td"
        );
    }

    #[test]
    fn raw_text_hides_tags_but_svg_and_script_templates_do_not() {
        assert_eq!(
            outline("<title><a></title><!-- <b> --><svg><title/><g></g></svg>"),
            "title svg svg>title svg>g"
        );
        assert_eq!(
            outline("<script type=text/plain template=amp-mustache><p></script><b>"),
            "script script>p b"
        );
    }

    #[test]
    fn the_first_of_two_attributes_wins() {
        let source = "<a ID=1 id=2 hidden>";
        let document = Document::parse(source, source, Nesting::All).unwrap();
        let found: Vec<_> =
            document.element(0).attributes().map(|a| (a.name(), a.decode().text)).collect();
        assert_eq!(found, [("ID", "1".into()), ("hidden", "".into())]);
    }
}
