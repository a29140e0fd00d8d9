//! `--fix` rewrites only what is surely AMP, in a language that ampgen can read.

use crate::markup::template::Language;
use crate::page::{Page, PageKind, signs};
use crate::spec::components::Component;
use crate::spec::sanitizer::{TAGS, lists};

/// Why no fix may be written to this page, which was read in `language`.
pub fn doubt(page: &Page, language: Language) -> Option<&'static str> {
    let source = page.rendering.map_or(page.document.source, |it| it.template.source);
    if language.dialect.is_some() || language.delimiters.is_some() {
        None
    } else if !language.is_readable(source) {
        Some(
            "ampgen rewrites no file in a language that it cannot read; `--dialect none` says that it is HTML",
        )
    } else if page.kind == PageKind::Whole || language.is_email || is_surely_amp(page, source) {
        None
    } else {
        Some(
            "ampgen could rewrite it, but Angular has such bindings too; `--dialect none` says that they are AMP's",
        )
    }
}

/// Whether a fragment has something that only AMP has, and nothing of Angular's.
fn is_surely_amp(page: &Page, source: &str) -> bool {
    // Angular binds the properties of the DOM, and few HTML elements have one called `text`.
    let binds_text = page.bindings.iter().any(|binding| {
        let expression = &page.expressions[binding.expression];
        let name = page.element_of(expression).name_span().of(page.document.source);
        let has_own_text = !lists(TAGS, name) || ["a", "option"].contains(&name);
        !expression.code.attribute.written_name().starts_with('[')
            || (page.property(binding) == "text" && !has_own_text)
    });
    let has_component = (page.document.elements())
        .any(|element| element.is_amp() && Component::of(&element.name()).is_some());
    let has_handler = page.handlers.iter().any(|it| signs::starts_with_event(it.text()));
    // Each string of a program is a page of its own, so the rest of the file counts too.
    let has_more = page.rendering.is_some() && signs::has_amp(source);
    (binds_text || has_component || has_handler || page.loads_amp_bind || has_more)
        && !signs::has_angular_syntax(source)
}
