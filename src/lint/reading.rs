//! The pages that one file stands for: itself, or each rendering of it if it is a template.

use crate::markup::template::{Language, Template};
use crate::page::{Page, PageKind, Provenance, signs};

pub enum Reading<'s> {
    Page(Box<Page<'s>>),
    Template(Template<'s>),
    /// A fragment in which nothing is AMP.
    Nothing,
}

impl<'s> Reading<'s> {
    pub fn of(text: &'s str, language: Language<'s>, max_operands: usize) -> Self {
        let is_angular = || signs::is_angular(text, language.file_name);
        if let Some(template) = language.parse(text) {
            let is_other =
                is_angular() || (template.dialect.is_code() && signs::is_amp_runtime(text));
            return if is_other { Self::Nothing } else { Self::Template(template) };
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
        Self::Page(page.into())
    }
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
