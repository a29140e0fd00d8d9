//! Where in a page the game goes.

use super::Refusal;
use crate::markup::html::{Document, Element};
use crate::site::pages::embedded::MARK;
use crate::text::Span;

/// A browser would move a `<div>` out of these, or not show it.
const UNFIT: &[&str] = &[
    "p", "a", "button", "form", "head", "html", "iframe", "noscript", "option", "script", "select",
    "style", "table", "tbody", "template", "textarea", "thead", "title", "tr",
];

/// The empty span at the end of the owner's marker, else of the main landmark, else of the body.
pub fn find(document: &Document) -> Result<Span, Refusal> {
    let first = |is_wanted: &dyn Fn(Element) -> bool| {
        document.elements().find(|element| is_wanted(*element) && !element.is_in_template())
    };
    let marker = first(&|element| element.has("data-ampgen"));
    let can_hold = |marker: Element| {
        let has_end_tag = document.source[marker.content().end()..]
            .get(..marker.name().len() + 2)
            .is_some_and(|end| end.eq_ignore_ascii_case(&format!("</{}", marker.name())));
        !marker.is_any(UNFIT) && !marker.is_svg() && (has_end_tag || !marker.content().is_empty())
    };
    if let Some(marker) = marker.filter(|marker| !can_hold(*marker)) {
        return Err(Refusal::UnfitMarker(marker.name().into()));
    }
    let container = marker
        .or_else(|| first(&|element| element.is("main") && !element.has("hidden")))
        .or_else(|| first(&|element| element.value("role").is_some_and(|role| role == "main")))
        .or_else(|| first(&|element| element.is("body")));
    Ok(Span::sized(container.ok_or(Refusal::NoPlace)?.content().end(), 0))
}

/// What earlier runs put into the body.
pub fn earlier_blocks<'d>(document: &'d Document) -> impl Iterator<Item = Span> + 'd {
    const END_TAG: &str = "</div>";
    let blocks = document.elements().filter(|element| element.has(MARK));
    blocks
        .filter(|block| document.source[block.content().end()..].starts_with(END_TAG))
        .map(|block| Span::new(block.start_tag().start(), block.content().end() + END_TAG.len()))
}
