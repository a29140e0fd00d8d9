//! The one kind of finding that lint, explore, the config and build all report.
//!
//! A check words a [`Message`] about a span. Given a rule and the source, that becomes a
//! [`Diagnostic`], which stands alone: it has its lines, columns and excerpts.

use crate::text::wording::{nearest, quoted};
use crate::text::{Edit, Excerpt, InDocument, Source, Span};
use serde::Serialize;
use smallvec::SmallVec;
use std::fmt;

/// What is wrong at a place, and the ways out.
#[derive(Clone, Debug)]
pub struct Message<Origin = InDocument> {
    pub span: Span<Origin>,
    pub text: String,
    pub labels: Vec<(Span<Origin>, &'static str)>,
    pub help: Vec<String>,
    pub suggestion: Option<Box<Suggestion>>,
}

/// A word in a message's span, and the one that was probably meant. That is a guess, so `--fix` leaves it.
#[derive(Clone, Debug)]
pub struct Suggestion {
    pub written: String,
    pub meant: String,
}

/// One line of help.
pub struct Help {
    text: String,
    suggestion: Option<Box<Suggestion>>,
}

impl Help {
    /// Help whose `text` advises writing `meant` in place of `written`.
    pub fn replacing(written: &str, meant: &str, text: String) -> Self {
        Self {
            text,
            suggestion: Some(Box::new(Suggestion { written: written.into(), meant: meant.into() })),
        }
    }

    pub fn did_you_mean<'a>(
        written: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Option<Self> {
        let meant = nearest(written, candidates)?;
        Some(Self::replacing(written, meant, format!("did you mean {}?", quoted(meant))))
    }

    /// This help, with no replacement unless the word that was meant can be written in that place.
    pub fn replacing_only(self, can_be_written: fn(&str) -> bool) -> Self {
        Self { suggestion: self.suggestion.filter(|it| can_be_written(&it.meant)), ..self }
    }
}

impl<Text: Into<String>> From<Text> for Help {
    fn from(text: Text) -> Self {
        Self { text: text.into(), suggestion: None }
    }
}

impl<Origin: Copy> Message<Origin> {
    pub fn new(span: Span<Origin>, text: impl Into<String>) -> Self {
        Self { span, text: text.into(), labels: Vec::new(), help: Vec::new(), suggestion: None }
    }

    /// Points at a second place.
    pub fn label(mut self, span: Span<Origin>, text: &'static str) -> Self {
        self.labels.push((span, text));
        self
    }

    pub fn help(self, help: impl Into<Help>) -> Self {
        self.maybe_help(Some(help))
    }

    pub fn maybe_help(mut self, help: Option<impl Into<Help>>) -> Self {
        if let Some(Help { text, suggestion }) = help.map(Into::into) {
            self.help.push(text);
            self.suggestion = self.suggestion.or(suggestion);
        }
        self
    }

    /// This message, with its spans moved to an outer text.
    pub fn map_spans<Outer>(self, map: impl Fn(Span<Origin>) -> Span<Outer>) -> Message<Outer> {
        Message {
            span: map(self.span),
            labels: self.labels.into_iter().map(|(span, text)| (map(span), text)).collect(),
            text: self.text,
            help: self.help,
            suggestion: self.suggestion,
        }
    }
}

/// How bad a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// AMP refuses or ignores something that the page asks for.
    Error,
    /// The page runs, but probably not as its author meant.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// One fault.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The rule's name, such as `operand-limit`.
    pub rule: &'static str,
    /// Whether it is an error or a warning.
    pub severity: Severity,
    /// The line it starts on, from 1.
    pub line: usize,
    /// The column it starts at, in characters from 1.
    pub column: usize,
    /// The line it ends on.
    pub end_line: usize,
    /// The column just past its end.
    pub end_column: usize,
    /// The offset of its first byte in the file as it was given, from 0.
    pub offset: usize,
    /// The offset just past its last byte.
    pub end_offset: usize,
    /// What is wrong.
    pub message: String,
    /// Further facts and the ways out.
    pub help: Vec<String>,
    /// Other places that the message speaks of.
    pub labels: Vec<Label>,
    /// A change that removes this finding, and that [`fix`](crate::fix) would make.
    pub fix: Option<Fix>,
    pub(crate) suggestion: Option<Box<Suggestion>>,
    /// The offset in the file at which an `ampgen-allow` comment would silence it.
    pub(crate) comment_offset: Option<usize>,
    pub(crate) span: Span,
    pub(crate) excerpt: Excerpt,
}

/// A stretch of a file. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Region {
    /// The line it starts on.
    pub line: usize,
    /// The column it starts at.
    pub column: usize,
    /// The line it ends on.
    pub end_line: usize,
    /// The column just past its end.
    pub end_column: usize,
    /// The offset of its first byte in the file as it was given, from 0.
    #[serde(skip)]
    pub offset: usize,
    /// The offset just past its last byte.
    #[serde(skip)]
    pub end_offset: usize,
}

/// A second place that a diagnostic speaks of.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Label {
    /// Where it is.
    pub region: Region,
    /// What is there.
    pub message: String,
    pub(crate) span: Span,
    pub(crate) excerpt: Excerpt,
}

/// A change that removes a finding. The fixes of two findings may overlap.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fix {
    /// What it does, as an editor's menu would say it.
    pub title: String,
    /// In order, and all relative to the file as it was checked.
    pub edits: Vec<TextEdit>,
}

/// One replacement.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TextEdit {
    /// What to remove.
    pub region: Region,
    /// What to put there.
    pub text: String,
}

impl Region {
    fn new(span: Span, source: &Source) -> Self {
        let [start, end] = [span.start(), span.end()].map(|offset| source.locate(offset));
        Self {
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
            offset: start.offset,
            end_offset: end.offset,
        }
    }
}

impl Fix {
    pub(crate) fn new(title: String, edits: Vec<Edit>, source: &Source) -> Self {
        let located =
            |edit: Edit| TextEdit { region: Region::new(edit.span, source), text: edit.text };
        Self { title, edits: edits.into_iter().map(located).collect() }
    }
}

impl Diagnostic {
    pub(crate) fn new(
        rule: &'static str,
        severity: Severity,
        message: Message,
        source: &Source,
    ) -> Self {
        let Message { span, text, labels, help, suggestion } =
            message.map_spans(|span| span.snapped(source.text));
        let Region { line, column, end_line, end_column, offset, end_offset } =
            Region::new(span, source);
        let labels = labels.into_iter().map(|(span, text)| Label {
            region: Region::new(span, source),
            message: text.into(),
            span,
            excerpt: Excerpt::around(source.text, span),
        });
        Self {
            rule,
            severity,
            line,
            column,
            end_line,
            end_column,
            offset,
            end_offset,
            message: text,
            help,
            labels: labels.collect(),
            fix: None,
            suggestion,
            comment_offset: None,
            span,
            excerpt: Excerpt::around(source.text, span),
        }
    }

    /// Where it is.
    pub fn region(&self) -> Region {
        let Self { line, column, end_line, end_column, offset, end_offset, .. } = *self;
        Region { line, column, end_line, end_column, offset, end_offset }
    }

    /// The message and its help, on one line.
    pub(crate) fn full_message(&self) -> String {
        let parts = std::iter::once(&self.message).chain(&self.help);
        parts.map(String::as_str).collect::<SmallVec<[_; 4]>>().join("; ")
    }
}
