//! The parts of a message that a client shows in place of its AMP.

use crate::markup::html::{Document, text_of};
use crate::spec::documents::{EMAIL_BOILERPLATE, EMAIL_MARKS};
use crate::text::Span;
use crate::text::search::has;
use mail_parser::{MessagePart, MimeHeaders, PartType};

pub struct Fallback {
    /// The value of its `Content-Type` header.
    pub header: Span,
    pub is_html: bool,
    /// Whether it comes before the AMP part.
    pub is_before: bool,
    pub is_empty: bool,
    /// Whether it is an AMP email itself.
    pub is_amp: bool,
}

impl Fallback {
    /// None if the part at `index` can be no fallback.
    pub(super) fn of(
        parts: &[MessagePart],
        index: usize,
        is_before: bool,
        header_of: impl Fn(&MessagePart) -> Span,
    ) -> Option<Self> {
        let part = parts.get(index)?;
        // HTML with pictures is a multipart, which has the HTML first.
        let inner = match &part.body {
            PartType::Multipart(children) => {
                children.first().and_then(|&it| parts.get(it as usize))
            }
            _ => None,
        };
        let shown = inner.unwrap_or(part);
        let is_html = has_subtype(shown, "html");
        // A part without a type is text.
        let is_text = part.content_type().is_none() || has_subtype(part, "plain");
        (is_html || is_text || part.is_multipart()).then(|| Self {
            header: header_of(shown),
            is_html,
            is_before,
            is_empty: shown.text_contents().is_some_and(|it| shows_nothing(it, is_html)),
            is_amp: is_mislabelled_amp(shown),
        })
    }
}

fn shows_nothing(content: &str, is_html: bool) -> bool {
    if !is_html {
        return content.trim().is_empty();
    }
    let document = Document::parse(content);
    let body = document.first("body").map_or(content, |it| it.inner_html());
    document.first("img").is_none() && text_of(body).trim().is_empty()
}

pub(super) fn has_subtype(part: &MessagePart, wanted: &str) -> bool {
    let subtype = part.content_type().and_then(|kind| kind.subtype());
    subtype.is_some_and(|subtype| subtype.eq_ignore_ascii_case(wanted))
}

/// Whether a part of another type has an email's mark, and either its boilerplate or AMP's script. Some
/// editors put the mark alone on plain HTML.
pub(super) fn is_mislabelled_amp(part: &MessagePart) -> bool {
    let is_attachment = part.content_disposition().is_some_and(|it| it.is_attachment());
    let html = part.text_contents().filter(|it| it.trim_start().starts_with('<') && !is_attachment);
    html.filter(|it| has(it, EMAIL_BOILERPLATE) || has(it, "/v0.js")).is_some_and(|html| {
        Document::parse(html)
            .first("html")
            .is_some_and(|it| EMAIL_MARKS.iter().any(|mark| it.has(mark)))
    })
}
