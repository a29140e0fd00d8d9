//! Where in a page the game goes.

use super::Refusal;
use crate::markup::html::{Document, Element};
use crate::text::Span;

/// The elements that a browser would move a `<div>` out of, or not show it in.
const UNFIT: &[&str] = &[
    "p", "a", "button", "form", "head", "html", "iframe", "noscript", "option", "script", "select",
    "style", "table", "tbody", "template", "textarea", "thead", "title", "tr",
];

fn first<'d, 's>(
    document: &'d Document<'s>,
    is_wanted: impl Fn(Element) -> bool,
) -> Option<Element<'d, 's>> {
    document.elements().find(|element| is_wanted(*element) && !element.is_in_template())
}

/// The element in which the owner wants the game.
pub fn marker<'d, 's>(document: &'d Document<'s>) -> Result<Option<Element<'d, 's>>, Refusal> {
    let can_hold = |marker: Element| {
        let has_end_tag = document.source[marker.content().end()..]
            .get(..marker.name().len() + 2)
            .is_some_and(|end| end.eq_ignore_ascii_case(&format!("</{}", marker.name())));
        !marker.is_any(UNFIT) && !marker.is_svg() && (has_end_tag || !marker.content().is_empty())
    };
    match first(document, |element| element.has("data-ampgen")) {
        Some(marker) if !can_hold(marker) => Err(Refusal::UnfitMarker(marker.name().into())),
        marker => Ok(marker),
    }
}

/// In an AMP page, the empty span at the end of the owner's marker, else of the main landmark, else
/// of the body. The `earlier` place of the game is kept, unless there is a marker elsewhere.
pub fn find(
    document: &Document,
    marker: Option<Element>,
    earlier: Option<usize>,
) -> Result<Span, Refusal> {
    let is_allowed = |place: &Span| marker.is_none_or(|marker| marker.content().contains(*place));
    if let Some(place) = earlier.map(|offset| Span::sized(offset, 0)).filter(is_allowed) {
        return Ok(place);
    }
    let container = marker
        .map(|it| document.element(it.id))
        .or_else(|| first(document, |element| element.is("main") && !element.has("hidden")))
        .or_else(|| {
            first(document, |element| element.value("role").is_some_and(|role| role == "main"))
        })
        .or_else(|| first(document, |element| element.is("body")));
    Ok(Span::sized(container.ok_or(Refusal::NoPlace)?.content().end(), 0))
}
