//! Writes text into HTML with no more escaping than it needs.

use super::Attribute;
use std::fmt::Write;

/// ASCII that reads back as `text` in an element or a double-quoted attribute.
pub fn escape(text: &str) -> String {
    escape_where(text, |c| matches!(c, '"' | '<' | '\r') || !c.is_ascii())
}

/// HTML with a reference for each character beyond ASCII.
pub fn to_ascii(html: &str) -> String {
    let mut ascii = String::with_capacity(html.len());
    html.chars()
        .for_each(|c| if c.is_ascii() { ascii.push(c) } else { push_reference(c, &mut ascii) });
    ascii
}

fn push_reference(c: char, html: &mut String) {
    write!(html, "&#{};", u32::from(c)).expect("strings accept writes");
}

/// Escapes text for the value of one attribute: for its quotes, and as its author already does.
pub struct Escaper {
    quote: Option<char>,
    always_escaped: Vec<char>,
    is_ascii: bool,
}

impl Escaper {
    pub fn like(attribute: Attribute) -> Self {
        let written = attribute.written_value();
        let before = attribute.source[..attribute.value_span.start()].chars().next_back();
        let references = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;")].into_iter();
        Self {
            quote: before.filter(|c| matches!(c, '"' | '\'')),
            always_escaped: references
                .filter(|(_, name)| written.contains(name))
                .map(|(c, _)| c)
                .collect(),
            is_ascii: written.is_ascii(),
        }
    }

    pub fn escape(&self, text: &str) -> String {
        escape_where(text, |c| {
            let ends_value = match self.quote {
                Some(quote) => c == quote,
                None => c.is_ascii_whitespace() || "\"'<=>`".contains(c),
            };
            ends_value || self.always_escaped.contains(&c) || (self.is_ascii && !c.is_ascii())
        })
    }
}

fn escape_where(text: &str, needs_escape: impl Fn(char) -> bool) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let starts_reference = c == '&'
            && text[at + 1..].starts_with(|next: char| next.is_ascii_alphanumeric() || next == '#');
        match c {
            _ if !starts_reference && !needs_escape(c) => escaped.push(c),
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            _ => push_reference(c, &mut escaped),
        }
    }
    escaped
}
