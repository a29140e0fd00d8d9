//! Finds where a tag ends, in time that stays linear however many tags never do.

use rustc_hash::FxHashMap;

/// Brackets and strings in a tag are paired up over this many bytes at most.
const LONGEST_TAG: usize = 4096;
/// After this many tags whose brackets do not pair up, a file is no longer searched for pairs.
const MAX_UNPAIRED: usize = 500;

pub struct Closers<'s> {
    source: &'s str,
    /// The last search for each text: where it began, and what it found.
    searches: FxHashMap<String, (usize, Option<usize>)>,
    /// The ends of inner comments that the rest of the source lacks.
    missing_inner: Vec<&'static str>,
    unpaired: usize,
}

impl<'s> Closers<'s> {
    pub fn new(source: &'s str) -> Self {
        Self { source, searches: FxHashMap::default(), missing_inner: Vec::new(), unpaired: 0 }
    }

    pub fn first(&mut self, from: usize, closer: &str) -> Option<usize> {
        if let Some(&(start, found)) = self.searches.get(closer)
            && start <= from
            && found.is_none_or(|at| from <= at)
        {
            return found;
        }
        let found = memchr::memmem::find(&self.source.as_bytes()[from..], closer.as_bytes());
        let found = found.map(|length| from + length);
        self.searches.insert(closer.into(), (from, found));
        found
    }

    /// The first `closer` that follows `inner`, as in `--}}`, `--~}}` and `*/ -}}`.
    pub fn after_inner(&mut self, from: usize, inner: &'static str, closer: &str) -> Option<usize> {
        let mut next = from;
        while !self.missing_inner.contains(&inner)
            && let Some(at) = self.first(next, closer)
        {
            let body = &self.source[from..at];
            let unmarked = body.strip_suffix('~').or(body.strip_suffix(" -"));
            if body.ends_with(inner) || unmarked.is_some_and(|it| it.ends_with(inner)) {
                return Some(at);
            }
            next = at + 1;
        }
        if !self.missing_inner.contains(&inner) {
            self.missing_inner.push(inner);
        }
        None
    }

    /// The end of a tag whose code has strings and brackets, or else the first `closer` that is near.
    pub fn of_code(&mut self, from: usize, closer: &str) -> Option<usize> {
        self.paired(from, closer)
            .or_else(|| self.first(from, closer).filter(|end| end - from < LONGEST_TAG))
    }

    /// The end of the `(…)` or `[…]` at `at`, if it begins with `opener`.
    pub fn bracket_end(&mut self, at: usize, opener: char) -> Option<usize> {
        self.source[at..].starts_with(opener).then_some(())?;
        Some(self.paired(at + 1, if opener == '(' { ")" } else { "]" })? + 1)
    }

    /// The first `closer` that is outside all brackets and strings.
    fn paired(&mut self, from: usize, closer: &str) -> Option<usize> {
        let bytes = self.source.as_bytes();
        let bytes = &bytes[..bytes.len().min(from + LONGEST_TAG)];
        let (mut at, mut depth) = (from, 0usize);
        while self.unpaired < MAX_UNPAIRED && at < bytes.len() {
            match bytes[at] {
                _ if depth == 0 && bytes[at..].starts_with(closer.as_bytes()) => return Some(at),
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' if depth == 0 => break,
                b')' | b']' | b'}' => depth -= 1,
                // An apostrophe in a word opens no string.
                b'\'' if at > 1 && bytes[at - 2..at].iter().all(u8::is_ascii_alphabetic) => {}
                quote @ (b'\'' | b'"' | b'`') => at = string_end(bytes, at, quote),
                _ => {}
            }
            at += 1;
        }
        self.unpaired += 1;
        None
    }
}

/// The offset of the quote that closes the one at `start`, or the end of `bytes`.
pub fn string_end(bytes: &[u8], start: usize, quote: u8) -> usize {
    let mut at = start + 1;
    while at < bytes.len() && bytes[at] != quote {
        at += 1 + usize::from(bytes[at] == b'\\');
    }
    at.min(bytes.len())
}

/// The end of the name at `start`.
pub fn name_end(source: &str, start: usize) -> usize {
    let rest = &source[start..];
    start + rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len())
}

/// In `help@example.com`, the `@` is text.
pub fn follows_word(source: &str, at: usize) -> bool {
    source[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
}
