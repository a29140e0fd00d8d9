//! Helpers for wording messages.

use std::fmt;

/// A count with its noun, as in `1 file` and `2,000 files`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A number with commas, as in `5,478`.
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
    let mut short = String::with_capacity(text.len().min(width) + "…".len());
    short.extend(characters.by_ref().take(width));
    if characters.next().is_some() {
        short.pop();
        short.push('…');
    }
    short
}

/// The candidate that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Both bounds keep a page of thousands of long names from taking quadratic time.
    const LONGEST_WORD: usize = 48;
    const MAX_CANDIDATES: usize = 300;
    if word.len() > LONGEST_WORD {
        return None;
    }
    let tolerance = (word.len() / 3).clamp(usize::from(word.len() > 1), 3);
    let lowercase = word.to_lowercase();
    let letters = |text: &str| {
        let mut counts = [0u8; 32];
        let letters = text.bytes().filter(u8::is_ascii_alphabetic);
        letters.for_each(|letter| counts[usize::from(letter % 32)] += 1);
        counts
    };
    let surplus = |one: &[u8; 32], other: &[u8; 32]| {
        usize::from(one.iter().zip(other).map(|(a, b)| a.saturating_sub(*b)).sum::<u8>())
    };
    let own_letters = letters(word);
    candidates
        .into_iter()
        .take(MAX_CANDIDATES)
        .filter(|candidate| *candidate != word && candidate.len().abs_diff(word.len()) <= tolerance)
        // One edit adds at most one letter and removes at most one, and this is quick to check.
        .filter(|candidate| {
            let letters = letters(candidate);
            surplus(&letters, &own_letters).max(surplus(&own_letters, &letters)) <= tolerance
        })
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

/// A name that is not one of those allowed.
#[derive(Debug)]
pub struct UnknownName {
    /// What it should have named, such as "rule".
    kind: &'static str,
    name: String,
    /// Names the nearest choice, or else says how to see them all.
    pub help: String,
}

impl UnknownName {
    pub fn new(kind: &'static str, name: &str, help: String) -> Self {
        Self { kind, name: name.into(), help }
    }

    pub fn complaint(&self) -> String {
        format!("there is no {} {}", self.kind, quoted(&self.name))
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}; {}", self.complaint(), self.help)
    }
}

impl std::error::Error for UnknownName {}

/// Names a character that looks like a plain one, as pasted text often has, and says what to type.
pub fn pasted_character(text: &str) -> Option<&'static str> {
    text.chars().find_map(|c| match c {
        '\u{a0}' => Some("a no-break space: type an ordinary one"),
        '“' | '”' | '„' | '‘' | '’' => Some("curly quotes: type straight ones"),
        _ => None,
    })
}
