//! Carries each element's place in the source through html5ever, which gives no offsets, and
//! through the rendering of a template. An attribute holds it for that time.

use crate::markup::html::parsed::ORIGIN_ATTRIBUTE;
use crate::markup::html::{Element, ElementId};
use crate::markup::template::Masked;
use crate::page::Page;
use crate::text::{Edit, Span, apply_edits};

/// The attribute that names `origin`, with a space on each side.
pub fn mark(origin: ElementId) -> String {
    format!(" {ORIGIN_ATTRIBUTE}={} ", origin.index())
}

/// Takes the marks out of markup that has turned out to be text.
pub fn unmarked(text: &str) -> String {
    let start = format!(" {ORIGIN_ATTRIBUTE}=");
    let mut parts = text.split(&start);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |whole, part| whole + part.split_once(' ').map_or(part, |(_, rest)| rest))
}

/// The page's source with a mark in each start tag, less the markup in a server's template comments.
pub fn marked_source(page: &Page) -> String {
    let source = page.document.source;
    let masked = Masked::new(source, &page.openers);
    let mark_tag = |element: Element| {
        let tag = element.start_tag();
        if masked.view[tag.range()] == *tag.of(source).as_bytes() {
            Edit::new(Span::sized(element.name_span().end(), 0), mark(element.id))
        } else {
            Edit::new(tag, plain_tag(element, tag.of(source).ends_with("/>")))
        }
    };
    let is_in_tag = |span: &Span| {
        let element = page.document.last_before(span.start());
        element.is_some_and(|element| span.start() < element.start_tag().end())
    };
    let comments = masked.hidden.iter().filter(|span| !is_in_tag(span));
    let mut edits: Vec<Edit> = page.document.elements().map(mark_tag).collect();
    edits.extend(comments.map(|&span| Edit::new(span, "")));
    edits.sort_by_key(|edit| edit.span.start());
    apply_edits(source, &edits)
}

/// A marked start tag, written so that the template tags in it cannot end it or an attribute.
fn plain_tag(element: Element, is_self_closing: bool) -> String {
    let name = |name: &str| name.replace([' ', '\t', '>'], "_");
    let mut tag = format!("<{}{}", name(&element.name()), mark(element.id));
    for attribute in element.attributes() {
        let value = attribute.written_value().replace('"', "&quot;");
        tag += &format!("{}=\"{value}\" ", name(&attribute.name()));
    }
    tag + if is_self_closing { "/>" } else { ">" }
}
