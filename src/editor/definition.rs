//! Where an id, a macro or a key of the state is defined.

use super::open_file::OpenFile;
use super::pointer::{Pointed, function_at, name_in_code, pointed};
use crate::markup::html::Element;
use crate::page::Page;
use crate::text::Span;
use crate::wiring::Ids;
use crate::wiring::shape::{Lookup, NameInCode};
use std::collections::BTreeSet;

enum Reference {
    Id(String),
    Macro(String),
    Key(NameInCode),
}

/// There are several if a template defines it in several branches.
pub fn definitions(file: &OpenFile, offset: usize) -> BTreeSet<Span> {
    let reference = file.find_in_pages(|in_file| match pointed(in_file, offset)? {
        Pointed::Id { name, .. } => Some(Reference::Id(name.into())),
        Pointed::Expression(expression, at) => {
            let code = name_in_code(in_file, expression, at?)?;
            let function = function_at(&code.tree, code.at).map(String::from);
            Some(function.map_or(Reference::Key(code), Reference::Macro))
        }
        _ => None,
    });
    let mut spans = BTreeSet::new();
    if let Some(reference) = reference {
        file.for_each_page(|in_file| {
            spans.extend(find(in_file.page, &reference).map(|span| in_file.locate(span)))
        });
    }
    spans
}

fn find(page: &Page, reference: &Reference) -> Option<Span> {
    let id_of = |element: Element| Some(element.attribute("id")?.value_span);
    match reference {
        Reference::Id(id) => id_of(Ids::of(page).element(page, id)?),
        Reference::Macro(name) => {
            let definition = page.macro_named(name)?;
            id_of(page.element_of(&page.expressions[definition.expression]))
        }
        Reference::Key(code) => Lookup::new(page, code)?.definition(),
    }
}
