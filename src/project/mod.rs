//! The one way from a file's path and bytes to a report or a fix. The command, the Rust API and
//! the npm package all take it.

mod classify;
mod file;
mod fix;
mod fixable;
mod globs;
mod guesses;
mod skip;

#[cfg(test)]
mod tests;

pub use classify::bytes_to_read;
pub use file::{ByteFormat, Disk, MAX_BYTES, Origin, SourceFile};
pub use globs::{Globs, InvalidGlob};
pub use skip::Skip;

use crate::lint::settings::FileSettings;
use crate::lint::{self, Options, Report, Shortfall};
use crate::markup::charset::ByteEdit;
use crate::markup::template::{Dialect, LanguageHints};
use crate::markup::{Content, ReadError};
use crate::page::{Page, PageKind, Provenance, detect};
use crate::text::{Source, Span};
use crate::wiring::Definitions;
use classify::{Class, Classifier};
use fixable::FileTarget;

pub struct Project {
    pub options: Options,
    /// Each `[[lint.files]]`, with its glob.
    files: Vec<(Globs, FileSettings)>,
    /// The language of every file, which wins over the config and over any guess.
    dialect: Option<&'static Dialect>,
}

pub enum Verdict {
    Checked(Report),
    Skipped(Skip),
}

/// One of a file's pages, with the way from its text back to the file.
pub struct PageInFile<'a> {
    pub page: &'a Page<'a>,
    source: &'a Source<'a>,
}

impl PageInFile<'_> {
    /// The bytes of the file that a span of the page comes from.
    pub fn locate(&self, span: Span) -> Span {
        let span = self.page.rendering.map_or(span, |rendering| rendering.in_source(span));
        let span = span.snapped(self.source.text);
        Span::new(self.source.locate(span.start()).offset, self.source.locate(span.end()).offset)
    }
}

impl From<Verdict> for Report {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Checked(report) => report,
            Verdict::Skipped(skip) => skip.into(),
        }
    }
}

impl Project {
    pub fn new(options: Options, dialect: Option<&'static Dialect>) -> Self {
        Self { options, files: Vec::new(), dialect }
    }

    pub fn with_files(self, files: Vec<FileSettings>) -> Result<Self, InvalidGlob> {
        let with_glob = |it: FileSettings| Ok((Globs::new(std::slice::from_ref(&it.glob))?, it));
        Ok(Self { files: files.into_iter().map(with_glob).collect::<Result<_, _>>()?, ..self })
    }

    /// Lints a file, or says why it is skipped. Fails for one that should be a page or an email, and cannot be read so.
    pub fn check(&self, file: &SourceFile) -> Result<Verdict, ReadError> {
        let name = file.name();
        let classifier = self.classifier(file, &name);
        let html = match classifier.open()? {
            Err(skip) => return Ok(Verdict::Skipped(skip)),
            Ok(Content::Email(email)) => {
                return Ok(Verdict::Checked(lint::check_email(&email, &self.options)));
            }
            Ok(Content::Html(html)) => html,
        };
        let (target, source) = (FileTarget::new(&classifier, &html), html.source());
        let mut report = match classifier.classify(&html.text) {
            Class::Skipped(skip) => return Ok(Verdict::Skipped(skip)),
            Class::Page(page) => lint::check_page_for(&target, &page, &source, &self.options),
            Class::Template(template) => lint::check_template(
                &template,
                classifier.provenance(),
                &target,
                &source,
                &self.options,
            ),
        };
        if classifier.may_be_misread(&html.text) {
            report.add_shortfall(Shortfall::ReadAsHtml, 1, None);
        }
        Ok(match classifier.skip_after(&report) {
            Some(skip) => Verdict::Skipped(skip),
            None => Verdict::Checked(report),
        })
    }

    /// The edits that `--fix` makes to the file's bytes, in order.
    pub fn fix(&self, file: &SourceFile) -> Result<Vec<ByteEdit>, ReadError> {
        let name = file.name();
        let classifier = self.classifier(file, &name);
        Ok(match classifier.open()? {
            Ok(Content::Html(html)) => {
                html.byte_edits(&fix::settle(&classifier, &html, &self.options))
            }
            _ => Vec::new(),
        })
    }

    /// Reads each AMP page of a file: the file itself, each way that a template prints, or a message's parts.
    pub fn for_each_page(&self, file: &SourceFile, mut use_page: impl FnMut(&PageInFile)) {
        let name = file.name();
        let classifier = self.classifier(file, &name);
        let mut use_if_amp = |page: &Page, source: &Source| {
            if page.kind != PageKind::NotAmp {
                use_page(&PageInFile { page, source });
            }
        };
        match classifier.open() {
            Ok(Ok(Content::Html(html))) => {
                let source = html.source();
                // A tag with no code of its own may still have an id.
                let is_wanted =
                    |text: &str| text.contains('<') || detect::has_anything_checkable(text);
                classifier
                    .for_each_page_with(&html.text, is_wanted, |page| use_if_amp(page, &source));
            }
            Ok(Ok(Content::Email(email))) => {
                let limit = self.options.max_operands;
                let read = |source: &Source| {
                    use_if_amp(&Page::read(source.text, Provenance::EmailPart, limit), source);
                };
                email.map_parts(read).for_each(drop);
            }
            _ => {}
        }
    }

    /// What one file defines for the others. One that cannot be read defines nothing.
    pub fn definitions(&self, file: &SourceFile) -> Definitions {
        let name = file.name();
        let classifier = self.classifier(file, &name);
        let mut definitions = Definitions::default();
        if let Some(text) = classifier.text_with_definitions() {
            definitions.add_text(&text);
            if detect::has_anything_checkable(&text) {
                classifier.for_each_page(&text, |page| definitions.add_page(page));
            }
        }
        definitions
    }

    /// A classifier with the file's settings. Where several globs match, each key is taken from the last that has it.
    fn classifier<'a>(&'a self, file: &'a SourceFile, file_name: &'a str) -> Classifier<'a> {
        let mut language = LanguageHints { file_name, ..LanguageHints::default() };
        let mut is_email = false;
        let matches =
            |globs: &Globs| globs.matches(file.path, || file.disk.path_from_config(file.path));
        for (_, settings) in self.files.iter().filter(|(globs, _)| matches(globs)) {
            let delimiters =
                settings.delimiters.as_ref().map(|pair| pair.each_ref().map(|mark| &**mark));
            language.dialect = settings.dialect.or(language.dialect);
            language.delimiters = delimiters.or(language.delimiters);
            is_email = settings.is_email.unwrap_or(is_email);
        }
        language.dialect = self.dialect.or(language.dialect);
        let provenance = if is_email { Provenance::EmailSource } else { Provenance::File };
        Classifier::new(file, language, provenance, self.options.max_operands)
    }
}
