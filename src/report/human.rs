//! Diagnostics with the source underlined.

use crate::diagnostic::{Diagnostic, Severity};
use crate::lint::Report;
use crate::text::Excerpt;
use crate::text::wording::grouped;
use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

/// How many findings are shown for one file. Nobody reads more.
const MAX_SHOWN: usize = 100;

/// A diagnostic in colour, which the stream strips unless it is a terminal.
pub fn styled(path: &str, diagnostic: &Diagnostic) -> String {
    render(&Renderer::styled(), path, diagnostic)
}

pub fn plain(path: &str, diagnostic: &Diagnostic) -> String {
    render(&Renderer::plain(), path, diagnostic)
}

pub fn file(path: &str, report: &Report, has_colours: bool) -> String {
    let render = if has_colours { styled } else { plain };
    let mut shown: Vec<_> = report.diagnostics.iter().collect();
    if shown.len() > MAX_SHOWN {
        shown.sort_by_key(|diagnostic| diagnostic.severity != Severity::Error);
        shown.truncate(MAX_SHOWN);
    }
    let hidden = report.errors + report.warnings - shown.len();
    let rest = (hidden > 0).then(|| format!("… and {} more in {path}\n\n", grouped(hidden)));
    shown.iter().map(|diagnostic| render(path, diagnostic) + "\n").chain(rest).collect()
}

/// A message that has no place in a file.
pub fn unplaced(severity: Severity, message: &str) -> String {
    let (first, rest) = message.split_at(message.find('\n').unwrap_or(message.len()));
    Renderer::styled().render(&[Group::with_title(level(severity).primary_title(first))])
        + rest
        + "\n"
}

fn level(severity: Severity) -> Level<'static> {
    if severity == Severity::Error { Level::ERROR } else { Level::WARNING }
}

/// Draws a diagnostic with its source. The renderer takes the column from the excerpt, which may be cut
/// from a longer line. Its `Origin` could carry the true one, but draws a stray line above the snippet.
fn render(renderer: &Renderer, path: &str, diagnostic: &Diagnostic) -> String {
    let primary = (&diagnostic.excerpt, diagnostic.span, diagnostic.region());
    let labels = diagnostic.labels.iter().map(|label| (&label.excerpt, label.span, label.region));
    let mut rendered = renderer.render(&[group(path, diagnostic)]);
    for (excerpt, span, region) in [primary].into_iter().chain(labels) {
        let before_mark = &excerpt.text[..excerpt.range_of(span).map_or(0, |range| range.start)];
        let place = |column: usize| format!(":{}:{column}\n", region.line);
        let shown = before_mark.chars().count() + 1;
        if shown != region.column {
            rendered = rendered.replacen(&place(shown), &place(region.column), 1);
        }
    }
    rendered + "\n"
}

fn group<'a>(path: &'a str, diagnostic: &'a Diagnostic) -> Group<'a> {
    let Diagnostic { excerpt, line, .. } = diagnostic;
    let snippet = |excerpt: &'a Excerpt, line: usize| {
        Snippet::<Annotation>::source(&excerpt.text).path(path).line_start(line)
    };
    let mut primary = snippet(excerpt, *line).annotations(
        excerpt.range_of(diagnostic.span).map(|range| AnnotationKind::Primary.span(range)),
    );
    let mut others = Vec::new();
    for label in &diagnostic.labels {
        let annotation = |range| AnnotationKind::Context.span(range).label(&label.message);
        match excerpt.range_of(label.span) {
            Some(range) => primary = primary.annotation(annotation(range)),
            None => others.push(
                snippet(&label.excerpt, label.region.line)
                    .annotations(label.excerpt.range_of(label.span).map(annotation)),
            ),
        }
    }
    let title = level(diagnostic.severity).primary_title(&diagnostic.message).id(diagnostic.rule);
    let help = diagnostic.help.iter().map(|help| Level::HELP.message(help));
    title.element(primary).elements(others).elements(help)
}
