//! The elements of a page by id.

use crate::markup::html::{Element, ElementId};
use crate::page::Page;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use std::borrow::Cow;

/// Past this many patterns, any id is taken to match one.
const MAX_PATTERNS: usize = 256;

#[derive(Default)]
pub struct Ids<'s> {
    elements: IndexMap<Cow<'s, str>, SmallVec<[ElementId; 2]>, FxBuildHasher>,
    patterns: IdPatterns,
}

/// Ids that a template completes, each by the text before its first tag.
#[derive(Default)]
pub struct IdPatterns(Vec<String>);

impl IdPatterns {
    pub fn add(&mut self, prefix: &str) {
        if !self.matches(prefix) {
            self.0.push(if self.0.len() < MAX_PATTERNS { prefix } else { "" }.into());
        }
    }

    pub fn matches(&self, id: &str) -> bool {
        self.0.iter().any(|prefix| id.starts_with(prefix))
    }

    pub fn extend(&mut self, other: &Self) {
        other.0.iter().for_each(|prefix| self.add(prefix));
    }
}

/// Where the first template tag of any language may begin.
pub fn first_tag(id: &str) -> Option<usize> {
    id.bytes()
        .position(|byte| matches!(byte, b'{' | b'<' | b'$' | b'%' | b'*' | b'@' | b'\'' | b'"'))
}

impl<'s> Ids<'s> {
    pub fn of(page: &Page<'s>) -> Self {
        let mut ids = Self::default();
        for (element, attribute) in
            page.document.elements().filter_map(|it| Some((it, it.attribute("id")?)))
        {
            let (written, span) = (attribute.written_value(), attribute.value_span);
            let value = page.templating().values_in(span).first();
            match value
                .map(|value| value.start().saturating_sub(span.start()))
                .or(first_tag(written))
            {
                Some(length) => ids.patterns.add(&written[..length]),
                None => {
                    let id = attribute.value();
                    ids.elements.entry(id).or_default().push(element.id)
                }
            }
        }
        ids
    }

    /// The elements that have this id, in source order. AMP uses the first.
    pub fn get(&self, id: &str) -> &[ElementId] {
        self.elements.get(id).map_or(&[], |found| found)
    }

    /// The element of `page` that AMP finds by this id.
    pub fn element<'p>(&self, page: &'p Page<'s>, id: &str) -> Option<Element<'p, 's>> {
        Some(page.document.element(*self.get(id).first()?))
    }

    pub fn may_be_made(&self, id: &str) -> bool {
        self.patterns.matches(id)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.elements.keys().map(|id| &**id)
    }
}
