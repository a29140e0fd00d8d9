//! Adds help to the errors of the TOML parser.

use crate::diagnostic::Message;
use crate::text::Span;
use crate::text::wording::pasted_character;

pub fn explain(error: &toml::de::Error, toml: &str) -> Message {
    let span: Span = Span::from(error.span().unwrap_or_default()).snapped(toml);
    let line_start = toml[..span.start()].rfind('\n').map_or(0, |at| at + 1);
    let line = toml[line_start..].lines().next().unwrap_or_default();
    Message::new(span, error.message()).maybe_help(hidden_cause(line))
}

/// Help for a faulty line that looks right to the eye, such as one with curly quotes.
fn hidden_cause(line: &str) -> Option<String> {
    if line.split_once('=').is_some_and(|(_, value)| value.trim_start().starts_with('#')) {
        return Some("a bare `#` starts a comment: put the colour in quotes".into());
    }
    pasted_character(line).map(|help| format!("the line has {help}"))
}
