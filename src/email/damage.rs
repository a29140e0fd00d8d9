//! Mistakes after which nothing else in an email can be read as it was meant.

use super::fault::Fault;
use crate::markup::html::Element;
use crate::page::Page;
use crate::text::Span;

pub fn fault(page: &Page) -> Option<Fault> {
    page.is_saved_message()
        .then(|| still_encoded(page).or_else(|| no_document(page)))
        .flatten()
        .or_else(|| open_script(page))
}

fn still_encoded(page: &Page) -> Option<Fault> {
    let mut attributes = page.document.elements().flat_map(Element::attributes);
    let value = attributes.find(|it| it.written_value().starts_with("3D\""))?.value_span;
    let sign = Span::sized(value.start() - 1, "=3D\"".len());
    let fault =
        Fault::in_document(sign, "the AMP part is quoted-printable, but is not read as that");
    sign.of(page.document.source).starts_with('=').then(|| fault.help("give it the header `Content-Transfer-Encoding: quoted-printable`, and encode it only once"))
}

fn no_document(page: &Page) -> Option<Fault> {
    let span = page.document.elements().next().map_or(Span::default(), Element::name_span);
    let is_document = page.document.elements().any(|it| it.is_any(&["html", "head"]));
    (!is_document).then(|| {
        Fault::in_document(span, "the AMP part is not a whole AMP email")
            .help("send all of the document, from its `<!doctype html>`")
    })
}

/// In JSX or XML, `<script />` is whole. In HTML, it holds all that follows.
fn open_script(page: &Page) -> Option<Fault> {
    let is_open = |it: &Element| {
        it.is("script")
            && it.has("src")
            && it.start_tag().of(page.document.source).ends_with("/>")
            && it.inner_html().contains('<')
    };
    let script = page.document.elements().find(is_open)?;
    Some(
        Fault::on_tag(script, "`/>` does not end a script, so what follows is taken for its text")
            .help("write `></script>`"),
    )
}
