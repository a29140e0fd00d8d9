//! The pages that one file stands for: itself, or each rendering of it if it is a template.

use crate::markup::html::Element;
use crate::markup::template::{Language, Template};
use crate::page::{Page, PageKind, Provenance, signs};
use crate::text::Span;

pub enum Reading<'s> {
    Page(Box<Page<'s>>),
    Template(Template<'s>),
    /// A fragment in which nothing is AMP.
    Nothing,
}

impl<'s> Reading<'s> {
    pub fn of(text: &'s str, language: Language<'s>, max_operands: usize) -> Self {
        let is_angular = || signs::is_angular(text, language.file_name);
        let mut sections = None;
        if let Some(template) = language.parse(text) {
            if is_angular() || (template.dialect.is_code() && signs::is_amp_runtime(text)) {
                return Self::Nothing;
            } else if !language.is_unknown() || !template.is_only_mustache() {
                return Self::Template(template);
            }
            sections = Some(template);
        }
        let provenance = match (language.is_email, language.is_finished()) {
            (true, _) => Provenance::EmailPart,
            (_, true) => Provenance::Finished,
            _ => Provenance::File,
        };
        let page = Page::read(text, provenance, max_operands);
        if page.kind == PageKind::Fragment && !page.expressions.is_empty() && is_angular() {
            return Self::Nothing;
        }
        // Most pages have sections only between a list's elements, where one reading sees them all.
        match sections.filter(|_| has_section_in_code(&page)) {
            Some(template) => Self::Template(template),
            None => Self::Page(page.into()),
        }
    }
}

fn has_section_in_code(page: &Page) -> bool {
    let has_section = |span: Span| {
        let text = span.of(page.document.source);
        text.contains('{') && (text.contains("{{#") || text.contains("{{^"))
    };
    let mut states = page.states.iter().map(|state| page.document.element(state.element).content());
    states.any(has_section) || page.document.elements().map(Element::start_tag).any(has_section)
}

/// Reads each rendering that may hold AMP. Gives the number of branches that were not reached.
pub fn for_each_page(
    template: &Template,
    language: Language,
    max_operands: usize,
    mut use_page: impl FnMut(&Page),
) -> usize {
    template.render(|mut rendering| {
        // Most of a program's strings are not markup.
        if !template.dialect.is_code() || signs::may_have_amp(&rendering.text) {
            rendering.close(signs::opening(&rendering.view));
            use_page(&Page::read_rendering(&rendering, language.is_email, max_operands));
        }
    })
}
