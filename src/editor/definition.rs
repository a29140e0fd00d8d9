//! Where an id, a macro or a key of the state is defined.

use super::open_file::OpenFile;
use super::pointer::{Pointed, function_at, pointed, written};
use crate::markup::html::Element;
use crate::page::Page;
use crate::text::Span;
use crate::wiring::Ids;
use crate::wiring::shape::{Lookup, Written};
use std::collections::BTreeSet;

enum Reference {
    Id(String),
    Macro(String),
    Key(Written),
}

/// There are several if a template defines it in several branches.
pub fn definitions(file: &OpenFile, offset: usize) -> BTreeSet<Span> {
    let reference = file.find_in_pages(|read| match pointed(read, offset)? {
        Pointed::Id { name, .. } => Some(Reference::Id(name.into())),
        Pointed::Expression(expression, at) => {
            let written = written(read, expression, at?)?;
            let function = function_at(&written.tree, written.at).map(String::from);
            Some(function.map_or(Reference::Key(written), Reference::Macro))
        }
        _ => None,
    });
    let mut spans = BTreeSet::new();
    if let Some(reference) = reference {
        file.for_each_page(|read| {
            spans.extend(find(read.page, &reference).map(|span| read.locate(span)))
        });
    }
    spans
}

fn find(page: &Page, reference: &Reference) -> Option<Span> {
    let id_of = |element: Element| Some(element.attribute("id")?.value_span);
    match reference {
        Reference::Id(id) => id_of(page.document.element(*Ids::of(page).get(id).first()?)),
        Reference::Macro(name) => {
            let definition = page.definitions.iter().rfind(|it| it.name == *name)?;
            id_of(page.element_of(&page.expressions[definition.expression]))
        }
        Reference::Key(written) => Lookup::new(page, written)?.definition(),
    }
}
