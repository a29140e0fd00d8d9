//! Tells a site generator's source from the page that it builds.

use crate::markup::html::{Document, Element};
use crate::markup::template::{Openers, has_front_matter, template_tags};

/// Where a built page may well have such tags, as code or as an example.
const HOLD_CODE: &[&str] = &["script", "style", "template", "pre", "code", "textarea"];

/// What shows that the page is still a template. A plain `{{ value }}` may be for a script to fill in.
pub fn sign<'s>(document: &Document<'s>) -> Option<&'s str> {
    let source = document.source;
    if has_front_matter(source) {
        return source.trim_start().get(.."---".len());
    }
    let is_statement = |tag: &str| {
        let inside = tag.trim_start_matches(['{', '-', '~', ' ']);
        let words = [".", ">", "define ", "partial ", "template ", "block ", "range "];
        tag.starts_with("{%")
            || (tag.starts_with("{{") && words.iter().any(|it| inside.starts_with(it)))
    };
    let openers = Openers::of(source);
    let mut tags = template_tags(source, &openers).filter(|tag| {
        let mut around = document.last_before(tag.start()).into_iter().flat_map(Element::ancestors);
        !around.any(|it| it.is_any(HOLD_CODE) && it.content().contains(*tag))
    });
    tags.find(|tag| is_statement(tag.of(source))).map(|tag| tag.of(source))
}
