//! `--fix` rewrites only what is surely AMP, in a language and a charset that ampgen can read.

use super::classify::Classifier;
use super::guesses::has_angular_syntax;
use crate::amp::Profile;
use crate::lint::FixTarget;
use crate::markup::charset::Decoded;
use crate::page::{Page, PageKind, detect};
use crate::spec::components::ComponentSpec;
use crate::spec::sanitizer::TAGS;
use crate::text::search::has_word;
use crate::text::{Edit, Revision};
use std::cell::OnceCell;

pub struct FileTarget<'a> {
    classifier: &'a Classifier<'a>,
    file: &'a Decoded<'a>,
    /// The changes of earlier rounds, while a fix is being made.
    revision: Option<&'a Revision>,
    /// Whether the file has Angular's syntax. It is worked out once, since a program has a page for each string.
    has_angular_syntax: OnceCell<bool>,
    has_amp: OnceCell<bool>,
    why_unwritable: OnceCell<Option<&'static str>>,
}

impl<'a> FileTarget<'a> {
    pub fn new(classifier: &'a Classifier, file: &'a Decoded) -> Self {
        let (has_angular_syntax, has_amp, why_unwritable) = Default::default();
        Self { classifier, file, revision: None, has_angular_syntax, has_amp, why_unwritable }
    }

    pub fn after(self, revision: &'a Revision) -> Self {
        Self { revision: Some(revision), ..self }
    }

    fn is_surely_amp(&self, page: &Page) -> bool {
        let text = &self.file.text;
        let has_amp_elsewhere = || {
            page.rendering.is_some()
                && *self.has_amp.get_or_init(|| detect::has_amp_only_code(text))
        };
        self.classifier.language.is_given()
            || page.kind == PageKind::Whole
            || page.profile == Profile::Email
            || ((has_markup_of_amp_alone(page) || has_amp_elsewhere())
                && !self.has_angular_syntax.get_or_init(|| has_angular_syntax(text)))
    }
}

impl FixTarget for FileTarget<'_> {
    fn refuses_page(&self, page: &Page) -> Option<&'static str> {
        let file = self.classifier.file;
        if !self.classifier.is_language_known(&self.file.text) {
            Some(
                "ampgen rewrites no file in a language that it cannot read; `--dialect none` says that it is HTML",
            )
        } else if !self.is_surely_amp(page) {
            Some(
                "ampgen could rewrite it, but Angular has such bindings too; `--dialect none` says that they are AMP's",
            )
        } else {
            *self.why_unwritable.get_or_init(|| file.disk.why_unwritable(file.path))
        }
    }

    fn refuses_edits(&self, edits: &[Edit]) -> Option<String> {
        let is_exact = |edit: &Edit| {
            self.file.is_exact(self.revision.map_or(edit.span, |it| it.in_original(edit.span)))
        };
        (!edits.iter().all(is_exact)).then(|| {
            format!(
                "ampgen leaves it alone, because it cannot decode its text exactly as {}: save the file as UTF-8, or declare its charset",
                self.file.encoding.name()
            )
        })
    }
}

fn has_markup_of_amp_alone(page: &Page) -> bool {
    // Angular binds the properties of the DOM, and few HTML elements have one called `text`.
    let binds_text = page.bindings.iter().any(|binding| {
        let expression = &page.expressions[binding.expression];
        let name = page.element_of(expression).name_span().of(page.document.source);
        let has_own_text = !has_word(TAGS, name) || ["a", "option"].contains(&name);
        !expression.code.attribute.written_name().starts_with('[')
            || (page.property(binding) == "text" && !has_own_text)
    });
    let mut components = page.document.elements().filter(|element| element.is_amp());
    binds_text
        || page.has_code_of_amp_alone()
        || page.scripts.loads("amp-bind")
        || components.any(|element| ComponentSpec::of(&element.name()).is_some())
}
