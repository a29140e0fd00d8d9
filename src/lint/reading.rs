//! The pages that one file stands for: itself, or each rendering of it if it is a template.

use crate::markup::template::{Guess, Language, Template};
use crate::page::{Page, PageKind, Provenance, State, signs};
use crate::text::Span;

pub enum Reading<'s> {
    Page(Box<Page<'s>>),
    Template(Template<'s>),
    /// A whole page of another kind.
    NotAmp,
    /// A fragment in which nothing is AMP.
    Nothing,
}

impl<'s> Reading<'s> {
    pub fn of(text: &'s str, language: Language<'s>, max_operands: usize) -> Self {
        let is_angular = || signs::is_angular(text, language.file_name);
        if language.is_unknown() && !language.is_email && signs::is_other_page(text) {
            return Self::NotAmp;
        }
        let (openers, has_sections) = match language.guess(text) {
            Guess::Html { openers, has_sections } => (openers, has_sections),
            Guess::Template(template) => {
                let is_runtime = template.dialect.is_code() && signs::is_amp_runtime(text);
                return if is_runtime || is_angular() {
                    Self::Nothing
                } else {
                    Self::Template(template)
                };
            }
        };
        let provenance = match (language.is_email, language.is_finished()) {
            (true, _) => Provenance::EmailPart,
            (_, true) => Provenance::Finished,
            _ => Provenance::File,
        };
        let page = Page::read_with(text, openers, provenance, max_operands);
        if page.kind == PageKind::Fragment && !page.expressions.is_empty() && is_angular() {
            return Self::Nothing;
        }
        // Most pages have sections only between a list's elements, where one reading sees them all.
        match (has_sections && has_section_in_code(&page)).then(|| language.parse(text)).flatten() {
            Some(template) => Self::Template(template),
            None if page.kind == PageKind::NotAmp => Self::NotAmp,
            None => Self::Page(page.into()),
        }
    }
}

fn has_section_in_code(page: &Page) -> bool {
    let document = &page.document;
    let bytes = document.source.as_bytes();
    let opens_section = |&at: &usize| matches!(bytes[at..], [b'{', b'{', b'#' | b'^', ..]);
    // The end of the last `class` whose sections were found harmless.
    let mut cleared = 0;
    page.openers.offsets().filter(opens_section).any(|at| {
        if at < cleared {
            return false;
        }
        let content = |state: &State| document.element(state.element).content();
        let last_state =
            page.states[..page.states.partition_point(|state| content(state).start() <= at)].last();
        let owner = document.last_before(at).filter(|element| at < element.start_tag().end());
        if let Some(class) = owner.and_then(|element| element.attribute("class"))
            && class.value_span.contains(Span::sized(at, 2))
            && has_whole_sections(class.written_value())
        {
            cleared = class.value_span.end();
            return false;
        }
        owner.is_some() || last_state.is_some_and(|state| at < content(state).end())
    })
}

/// Sections that only choose a class are common, and change no code.
fn has_whole_sections(value: &str) -> bool {
    let count = |opener| value.matches(opener).count();
    count("{{#") + count("{{^") == count("{{/")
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
