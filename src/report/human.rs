//! Messages with the source underlined. They are always coloured; the stream strips that.

use crate::lint::{Report, Severity};
use crate::site::config::ConfigError;
use crate::text::wording::grouped;
use crate::text::{Excerpt, Position};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// More than this in one file is no longer read by anyone.
const MOST_SHOWN: usize = 100;

pub struct Message<'a> {
    pub severity: Severity,
    pub rule: Option<&'a str>,
    pub text: &'a str,
    pub help: &'a [String],
    pub path: &'a str,
    pub position: Position,
    pub excerpt: &'a Excerpt,
}

impl Message<'_> {
    pub fn render(&self) -> String {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let mut title = level.primary_title(self.text);
        if let Some(rule) = self.rule {
            title = title.id(rule);
        }
        let (Position { line, column }, Excerpt { text, marked }) = (self.position, self.excerpt);
        let snippet = Snippet::source(text)
            .path(self.path)
            .line_start(line)
            .annotation(AnnotationKind::Primary.span(marked.range()));
        let group =
            title.element(snippet).elements(self.help.iter().map(|help| Level::HELP.message(help)));
        // The renderer counts the column in the excerpt, which may be cut from a longer line.
        let place = |column: usize| format!(":{line}:{column}\n");
        Renderer::styled().render(&[group]).replacen(
            &place(text[..marked.start].chars().count() + 1),
            &place(column),
            1,
        ) + "\n"
    }
}

pub fn file(path: &str, report: &Report) -> String {
    let mut shown: Vec<_> = report.diagnostics.iter().collect();
    if shown.len() > MOST_SHOWN {
        shown.sort_by_key(|diagnostic| diagnostic.severity != Severity::Error);
        shown.truncate(MOST_SHOWN);
    }
    let messages = shown.iter().map(|diagnostic| {
        let position = Position { line: diagnostic.line, column: diagnostic.column };
        let (rule, text, help, excerpt) =
            (Some(diagnostic.rule), &*diagnostic.message, &*diagnostic.help, &diagnostic.excerpt);
        Message { severity: diagnostic.severity, rule, text, help, path, position, excerpt }
            .render()
            + "\n"
    });
    let hidden = report.errors + report.warnings - shown.len();
    messages
        .chain((hidden > 0).then(|| format!("… and {} more in {path}\n\n", grouped(hidden))))
        .collect()
}

/// An error that has no place in a file.
pub fn error(message: &str) -> String {
    format!("\x1b[1;91merror\x1b[0m: {message}\n")
}

pub fn config_error(path: &str, error: &ConfigError) -> String {
    let ConfigError { advice, position, excerpt } = error;
    Message {
        severity: Severity::Error,
        rule: None,
        text: &advice.message,
        help: &advice.help,
        path,
        position: *position,
        excerpt,
    }
    .render()
}
