//! Where in a page the game goes.

use super::Refusal;
use crate::markup::html::{Document, Element};
use crate::text::Span;

/// The elements that a browser would move a `<div>` out of, or not show it in.
const UNFIT: &[&str] = &[
    "p", "a", "button", "form", "head", "html", "iframe", "noscript", "option", "script", "select",
    "style", "table", "tbody", "template", "textarea", "thead", "title", "tr",
];

/// The empty span at the end of the owner's marker, else of the main landmark, else of the body.
/// The `earlier` place of the game is kept, unless there is a marker elsewhere.
pub fn find(document: &Document, earlier: Option<usize>) -> Result<Span, Refusal> {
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
    let is_allowed = |place: &Span| marker.is_none_or(|marker| marker.content().contains(*place));
    if let Some(place) = earlier.map(|offset| Span::sized(offset, 0)).filter(is_allowed) {
        return Ok(place);
    }
    let container = marker
        .or_else(|| first(&|element| element.is("main") && !element.has("hidden")))
        .or_else(|| first(&|element| element.value("role").is_some_and(|role| role == "main")))
        .or_else(|| first(&|element| element.is("body")));
    Ok(Span::sized(container.ok_or(Refusal::NoPlace)?.content().end(), 0))
}
