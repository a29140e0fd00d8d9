//! Says what a file is, or why it is skipped. Nothing else decides that.

use super::file::{ByteFormat, MAX_BYTES, Origin, SourceFile};
use super::guesses;
use super::skip::Skip;
use crate::lint::{self, Report};
use crate::markup::charset::Decoded;
use crate::markup::email::{has_amp_part, has_mime_headers};
use crate::markup::template::{Dialect, Guess, LanguageHints, Template};
use crate::markup::{self, Content, Named, ReadError};
use crate::page::{Page, PageKind, Provenance, detect};
use crate::text::search::has_word;
use std::borrow::Cow;

/// Markup that is seldom AMP.
const OTHER_MARKUP: &str = "amp shtml xhtml";
/// Languages that can hold AMP, and that have no dialect.
const OTHER_LANGUAGES: &str = "astro coffee cs go haml jade java json jsp kt marko pug py rb rs scala slim svelte vm xsl xslt";
/// Files that talk about code, or are made from other files.
const PROSE: &str = "adoc css diff less lock log map patch po pot rst sass scss snap txt";
/// Files that are never text, and so need not be opened.
const BINARY: &str = "7z avif bin br bz2 class db dll eot exe gif gz ico jar jpeg jpg mo mov mp3 mp4 o ogg otf \
    pack pdf png psd pyc rlib rmeta so sqlite tar tgz tif ttf wasm wav webm webp woff woff2 xz zip zst";

/// What a file's name says of it.
#[derive(Clone, Copy, PartialEq)]
enum ByName {
    PageOrEmail,
    /// A template, a program or other markup, which is checked if it shows signs of AMP.
    Source,
    Minified,
    Markdown,
    OtherLanguage,
    Prose,
    Binary,
    Unknown,
}

pub enum Class<'s> {
    Page(Box<Page<'s>>),
    Template(Template<'s>),
    Skipped(Skip),
}

pub struct Classifier<'a> {
    pub file: &'a SourceFile<'a>,
    pub language: LanguageHints<'a>,
    by_name: ByName,
    provenance: Provenance,
    max_operands: usize,
}

fn extension(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(_, extension)| extension)
}

impl ByName {
    fn of(name: &str) -> Self {
        let extension = extension(name);
        let dialect = Dialect::for_file(name).next();
        let listed = [
            (OTHER_MARKUP, Self::Source),
            (OTHER_LANGUAGES, Self::OtherLanguage),
            (PROSE, Self::Prose),
            (BINARY, Self::Binary),
        ];
        match dialect {
            _ if Named::by_extension(extension) != Named::Nothing => Self::PageOrEmail,
            Some(_) if name.ends_with(".min.js") => Self::Minified,
            Some(dialect) if dialect.is_prose => Self::Markdown,
            Some(_) => Self::Source,
            None => listed
                .iter()
                .find(|(list, _)| has_word(list, extension))
                .map_or(Self::Unknown, |it| it.1),
        }
    }
}

/// How much of a file a project needs. A template that is too large to check is still searched for
/// signs of AMP, up to a further limit.
pub fn bytes_to_read(name: &str, origin: Origin) -> u64 {
    match (origin, ByName::of(name)) {
        (Origin::Found, ByName::Binary) => 0,
        (Origin::Found, ByName::Prose) if extension(name) != "txt" => 0,
        (Origin::Found, ByName::Source) => 8 * MAX_BYTES,
        _ => MAX_BYTES + 1,
    }
}

impl<'a> Classifier<'a> {
    pub fn new(
        file: &'a SourceFile,
        language: LanguageHints<'a>,
        provenance: Provenance,
        max_operands: usize,
    ) -> Self {
        let by_name = match ByName::of(language.file_name) {
            ByName::Unknown if language.is_given() => ByName::Source,
            by_name => by_name,
        };
        Self { file, language, by_name, provenance, max_operands }
    }

    pub fn provenance(&self) -> Provenance {
        self.provenance
    }

    /// Decodes a file, or says why its name and bytes have it skipped. It fails if a file that was named,
    /// or that is a page by its name, cannot be read. No other can fail a run by itself.
    pub fn open(&self) -> Result<Result<Content<'a>, Skip>, ReadError> {
        let SourceFile { bytes, form, origin, .. } = *self.file;
        let is_named = origin == Origin::Named;
        let is_page = self.by_name == ByName::PageOrEmail || self.is_message_saved_as_text();
        if !is_named
            && !is_page
            && let Some(skip) = self.skip_unless_source()
        {
            return Ok(Err(skip));
        }
        let content = match form {
            ByteFormat::Text => Ok(Content::Html(Decoded::new(bytes, encoding_rs::UTF_8))),
            ByteFormat::Message => markup::read(bytes, Named::Email),
            ByteFormat::Saved if bytes.len() as u64 > MAX_BYTES => {
                Err(ReadError::TooLarge { limit: MAX_BYTES })
            }
            ByteFormat::Saved => {
                markup::read(bytes, Named::by_extension(extension(self.language.file_name)))
            }
        };
        Ok(match content {
            Err(error @ ReadError::NotMarkup(_)) if !is_named => Err(Skip::Unreadable(error)),
            Err(error) if is_named || is_page => return Err(error),
            Err(error) => Err(Skip::Unreadable(error)),
            Ok(Content::Email(email)) if !email.has_amp() => Err(Skip::OtherPage),
            // As HTML, each binding or handler with escaped quotes would be a false error.
            Ok(Content::Html(html))
                if self.is_other_language()
                    && [r#"]=\""#, r#" on=\""#].iter().any(|it| html.text.contains(it)) =>
            {
                Err(Skip::UnknownLanguage)
            }
            Ok(content) => Ok(content),
        })
    }

    /// Mail clients save a message's source as `.txt`.
    fn is_message_saved_as_text(&self) -> bool {
        let start = &self.file.bytes[..self.file.bytes.len().min(64 << 10)];
        extension(self.language.file_name) == "txt" && has_mime_headers(&Decoded::page(start).text)
    }

    fn is_other_language(&self) -> bool {
        self.by_name == ByName::OtherLanguage && !self.language.is_given()
    }

    fn is_source(&self) -> bool {
        match self.by_name {
            ByName::Source => true,
            ByName::Markdown | ByName::Unknown if self.file.origin == Origin::Opened => true,
            _ => self.file.origin == Origin::Included,
        }
    }

    /// Why to skip a file that a walk found, and that is no page by its name. None if it is to be checked.
    fn skip_unless_source(&self) -> Option<Skip> {
        let Some(text) = self.text() else { return Some(Skip::NoAmp) };
        if !detect::has_anything_checkable(&text) {
            return Some(self.skip_for_unread_email(&text).unwrap_or(Skip::NoAmp));
        }
        let skip = match self.by_name {
            _ if self.is_source() => return None,
            ByName::Prose if is_whole_page(&text) => Some(Skip::UnknownExtension),
            ByName::Prose | ByName::Binary => None,
            ByName::Markdown => self.has_code_outside_examples(&text).then_some(Skip::Markdown),
            ByName::Minified => detect::has_amp_only_code(&text).then_some(Skip::Minified),
            _ if !detect::has_code(&text) && !detect::has_email(&text) => None,
            ByName::Unknown => Some(Skip::UnknownExtension),
            _ => Some(Skip::UnknownLanguage),
        };
        Some(skip.unwrap_or(Skip::NoAmp))
    }

    /// Why to count a file that has an AMP email in a form with no tags to see: encoded, or in a language such as Pug.
    fn skip_for_unread_email(&self, text: &str) -> Option<Skip> {
        match self.by_name {
            ByName::Unknown if has_amp_part(text) => Some(Skip::UnknownExtension),
            ByName::OtherLanguage if detect::has_email_without_tags(text) => {
                Some(Skip::UnknownLanguage)
            }
            _ => None,
        }
    }

    /// The file, decoded. None if it is no text.
    fn text(&self) -> Option<Cow<'a, str>> {
        let start = &self.file.bytes[..self.file.bytes.len().min(4096)];
        markup::is_text(start).then(|| Decoded::page(self.file.bytes).text)
    }

    fn has_code_outside_examples(&self, markdown: &str) -> bool {
        let mut has_code = false;
        self.for_each_page(markdown, |page| {
            has_code |= page.has_amp_markup() || !page.expressions.is_empty()
        });
        has_code
    }

    /// The text of a file that may hold parts of a page, with or without signs of AMP.
    pub fn text_with_definitions(&self) -> Option<Cow<'a, str>> {
        let is_part = matches!(self.by_name, ByName::PageOrEmail | ByName::OtherLanguage)
            || self.is_source()
            || self.file.origin == Origin::Named;
        (is_part && self.file.bytes.len() as u64 <= MAX_BYTES).then(|| self.text())?
    }

    /// Says from its text how a file is to be read. A fix asks again after each change.
    pub fn classify<'s>(&self, text: &'s str) -> Class<'s>
    where
        'a: 's,
    {
        let language: LanguageHints<'s> = self.language;
        let is_email = self.provenance == Provenance::EmailSource;
        if language.is_unknown() && !is_email && detect::is_other_page(text) {
            return Class::Skipped(Skip::OtherPage);
        }
        let may_guess = !language.is_given() && !is_email;
        let is_angular = || may_guess && guesses::is_angular(text, self.file, language);
        let (openers, has_sections) = match language.guess(text) {
            Guess::Html { openers, has_sections } => (openers, has_sections),
            Guess::Template(template)
                if may_guess && template.dialect.is_code() && guesses::is_amp_runtime(text) =>
            {
                return Class::Skipped(if detect::has_code(text) {
                    Skip::AmpRuntime
                } else {
                    Skip::NoAmp
                });
            }
            Guess::Template(_) if is_angular() => {
                return Class::Skipped(if detect::has_code(text) {
                    Skip::Angular
                } else {
                    Skip::NoAmp
                });
            }
            Guess::Template(template) => return Class::Template(template),
        };
        let provenance = if language.is_plain_html() && !is_email {
            Provenance::Finished
        } else {
            self.provenance
        };
        let page = Page::read_with(text, openers, provenance, self.max_operands);
        if page.kind == PageKind::Fragment && !page.expressions.is_empty() && is_angular() {
            return Class::Skipped(Skip::Angular);
        }
        match (has_sections && has_section_in_tag(&page)).then(|| language.parse(text)).flatten() {
            Some(template) => Class::Template(template),
            None if page.kind != PageKind::NotAmp => Class::Page(page.into()),
            None if page.has_code_of_amp_alone() => Class::Skipped(Skip::UnmarkedPage),
            None => Class::Skipped(Skip::OtherPage),
        }
    }

    /// Why a template counts as skipped after all, if its renderings have turned out to be no AMP.
    pub fn skip_after(&self, report: &Report) -> Option<Skip> {
        if report.skipped {
            Some(if report.not_checked > 0 { Skip::UnmarkedPage } else { Skip::OtherPage })
        } else {
            let is_wanted =
                self.file.origin == Origin::Named || self.by_name == ByName::PageOrEmail;
            (!is_wanted && !report.has_amp()).then_some(Skip::NoAmp)
        }
    }

    /// Reads the text as a page, or each way that it can print.
    pub fn for_each_page(&self, text: &str, use_page: impl FnMut(&Page)) {
        self.for_each_page_with(text, detect::has_anything_checkable, use_page);
    }

    /// Reads a page, each way that a template can print, or the strings of a program that are wanted.
    pub fn for_each_page_with(
        &self,
        text: &str,
        is_wanted: fn(&str) -> bool,
        mut use_page: impl FnMut(&Page),
    ) {
        match self.classify(text) {
            Class::Page(page) => use_page(&page),
            Class::Template(template) => {
                lint::for_each_page(
                    &template,
                    self.provenance,
                    self.max_operands,
                    is_wanted,
                    use_page,
                );
            }
            Class::Skipped(_) => {}
        }
    }

    /// Whether the file's language is known: from the user, from its name, or by being a whole page.
    pub fn is_language_known(&self, text: &str) -> bool {
        match self.by_name {
            _ if self.language.is_given() || ["", "-"].contains(&self.language.file_name) => true,
            ByName::OtherLanguage => false,
            ByName::Prose | ByName::Binary | ByName::Unknown => is_whole_page(text),
            _ => true,
        }
    }

    /// Whether the file has signs of AMP, and was read as HTML for want of its own language.
    pub fn may_be_misread(&self, text: &str) -> bool {
        !self.is_language_known(text)
            && (detect::has_anything_checkable(text) || self.skip_for_unread_email(text).is_some())
    }
}

fn is_whole_page(text: &str) -> bool {
    let start = text.trim_start().as_bytes().first_chunk::<5>();
    start.is_some_and(|it| [b"<!doc", b"<html"].iter().any(|tag| it.eq_ignore_ascii_case(*tag)))
}

/// Sections between elements leave each element whole, so one reading as HTML sees them all. One
/// that opens in a tag or a script has to be printed each way.
fn has_section_in_tag(page: &Page) -> bool {
    let document = &page.document;
    let opens_section =
        |&at: &usize| matches!(document.source.as_bytes()[at..], [b'{', b'{', b'#' | b'^', ..]);
    page.openers.offsets().filter(opens_section).any(|at| {
        document.last_before(at).is_some_and(|element| {
            let is_data = element.is("script") && !element.has("template");
            at < if is_data { element.content().end() } else { element.start_tag().end() }
        })
    })
}
