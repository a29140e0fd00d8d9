//! Small helpers for writing text.

use crate::text::Span;
use std::fmt::{self, Write};

/// `1 file`, `2,000 files`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `5,478`.
pub fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A user's text in backticks, on one line, cut short where it is long.
pub fn quoted(text: &str) -> String {
    format!("`{}`", abridged(text, 48))
}

pub fn abridged(text: &str, width: usize) -> String {
    let words = text.split_whitespace().flat_map(|word| [" ", word]).skip(1);
    let mut characters =
        words.flat_map(str::chars).map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let mut short: String = characters.by_ref().take(width).collect();
    if characters.next().is_some() {
        short.pop();
        short.push('…');
    }
    short
}

/// `text` for a URL, where letters, digits, `-._~` and the marks in `kept` stay as they are.
pub fn percent_encoded(text: &str, kept: &str) -> String {
    let mut encoded = String::with_capacity(text.len());
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric()
            || b"-._~".contains(&byte)
            || kept.as_bytes().contains(&byte)
        {
            encoded.push(byte.into());
        } else {
            write!(encoded, "%{byte:02X}").expect("strings accept writes");
        }
    }
    encoded
}

/// The candidate that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Both bounds keep a page of thousands of long names from taking quadratic time.
    const LONGEST_WORD: usize = 48;
    const MOST_CANDIDATES: usize = 300;
    if word.len() > LONGEST_WORD {
        return None;
    }
    let tolerance = (word.len() / 3).clamp(usize::from(word.len() > 1), 3);
    let lowercase = word.to_lowercase();
    candidates
        .into_iter()
        .take(MOST_CANDIDATES)
        .filter(|candidate| *candidate != word && candidate.len().abs_diff(word.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&lowercase, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}

/// "did you mean `x`?", where a candidate is near enough.
pub fn did_you_mean<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    nearest(word, candidates).map(|candidate| format!("did you mean {}?", quoted(candidate)))
}

/// What is wrong at a place, and the ways out.
#[derive(Clone, Debug)]
pub struct Advice {
    pub span: Span,
    pub message: String,
    pub help: Vec<String>,
}

impl Advice {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: Vec::new() }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        self.maybe_help(Some(help.into()))
    }

    pub fn maybe_help(mut self, help: Option<String>) -> Self {
        self.help.extend(help);
        self
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(formatter, "; {help}"))
    }
}
