//! What a published page says about itself.

use crate::markup::html::{Document, Element, decode_text, text_of};
use crate::text::wording::abridged;
use memchr::memmem;

const LONGEST_TITLE: usize = 200;

pub struct Head {
    pub title: Option<String>,
    /// False for a redirect, a page with `noindex`, and a file that is no whole page.
    pub is_listed: bool,
}

pub fn has_whole_head(start: &[u8]) -> bool {
    head_end(start).is_some()
}

fn head_end(html: &[u8]) -> Option<usize> {
    memmem::find(html, b"</head>").or_else(|| memmem::find(html, b"</HEAD>"))
}

impl Head {
    pub fn read(html: &str) -> Self {
        let document = Document::parse(&html[..head_end(html.as_bytes()).unwrap_or(html.len())]);
        let title = document.elements().find(|element| element.is("title") && !element.is_svg());
        let is_page = document
            .elements()
            .any(|element| element.is_any(&["html", "head", "title", "body", "h1"]));
        let is_hidden = document.elements().any(|element| element.is("meta") && hides(element));
        let title = title.and_then(|title| tidy(&decode_text(title.content().of(html))));
        // Generators give this title to a page that redirects by script.
        let is_redirect =
            title.as_ref().is_some_and(|title| title.trim_end_matches(['.', '…']) == "Redirecting");
        Self { title, is_listed: is_page && !is_hidden && !is_redirect }
    }
}

fn hides(meta: Element) -> bool {
    let lowercase = |name| meta.value(name).unwrap_or_default().trim().to_lowercase();
    let content = lowercase("content");
    let is_noindex = ["robots", "googlebot"].contains(&&*lowercase("name"))
        && content.split([',', ' ', ';']).any(|rule| rule == "noindex" || rule == "none");
    // A refresh without an address reloads the page, and one in `<noscript>` is for few visitors.
    let is_redirect = lowercase("http-equiv") == "refresh"
        && content.contains(|c: char| c.is_alphabetic() || c == '/')
        && !meta.lineage().any(|around| around.is("noscript"));
    is_noindex || is_redirect
}

/// The text of the first `<h1>`.
pub fn heading(html: &str) -> Option<String> {
    let document = Document::parse(html);
    let text = text_of(document.first("h1")?.content().of(html));
    // Generators end a heading with a link to itself.
    tidy(text.trim_end().trim_end_matches('¶'))
}

fn tidy(text: &str) -> Option<String> {
    Some(abridged(text, LONGEST_TITLE)).filter(|text| !text.is_empty())
}
