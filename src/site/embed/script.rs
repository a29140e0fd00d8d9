//! Makes a page that is not AMP load ampgen's script, which is all that it gets.

use crate::markup::html::{Document, Element, escape, text_of};
use crate::site::pages::embedded::{ELEMENT_ONLY, MARK};
use crate::text::{Edit, Span};

pub fn find<'d, 's>(document: &'d Document<'s>) -> Option<Element<'d, 's>> {
    document.elements().find(|element| element.is("script") && element.has(MARK))
}

/// The edits that make the page load `address`. A script from an earlier run keeps its place, and
/// whatever the owner has added to it.
pub fn edits(document: &Document, address: &str, is_element_only: bool) -> Vec<Edit> {
    let (address, mode) = (escape(address), if is_element_only { ELEMENT_ONLY } else { "" });
    let Some(script) = find(document) else {
        // A framework that hydrates the whole document still allows for more at the end of these.
        let container = document.first("head").or(document.first("body"));
        let end = container.map_or(document.source.len(), |it| it.content().end());
        let tag = format!(r#"<script defer {MARK}="{mode}" src="{address}"></script>"#);
        return vec![Edit::new(Span::sized(end, 0), tag)];
    };
    let set = |name: &str, value: &str| {
        let written = format!("{name}=\"{value}\"");
        match script.attribute(name) {
            Some(attribute) if attribute.written_value() == value => None,
            Some(attribute) => Some(Edit::new(attribute.extent(), written)),
            None => {
                Some(Edit::new(Span::sized(script.name_span().end(), 0), format!(" {written}")))
            }
        }
    };
    let mut edits = Vec::from_iter([set(MARK, mode), set("src", &address)].into_iter().flatten());
    edits.sort_by_key(|edit| edit.span);
    edits
}

/// Whether the page has no content until its own scripts have run.
pub fn is_shell(document: &Document) -> bool {
    let body = document.first("body").map_or(Span::whole(document.source), Element::content);
    let unseen = document
        .elements()
        .filter(|it| it.is_any(&["script", "style", "noscript", "template", "title"]));
    let (mut text, mut start) = (String::new(), body.start());
    for content in unseen
        .map(Element::content)
        .filter(|it| body.contains(*it))
        .chain([Span::sized(body.end(), 0)])
    {
        text += &text_of(&document.source[start.min(content.start())..content.start()]);
        start = start.max(content.end());
    }
    let has_scripts = document.elements().any(|it| it.is("script") && !it.has(MARK));
    has_scripts && text.trim().is_empty()
}
