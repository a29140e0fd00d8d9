//! The white space that FreeMarker's `<#t>` and Smarty's `{strip}` take from whole lines.

use crate::markup::template::dialect::{Role, Words};
use crate::text::Span;
use memchr::memmem;

pub const BLANKS: [char; 2] = [' ', '\t'];

/// Each stretch of white space that `{strip}`, `<#t>` or the like removes, in order.
pub fn stripped(source: &str, words: &[Words]) -> Vec<Span> {
    let has_word = |word: &str| {
        let silent = words.iter().copied().flatten().filter(|(role, _)| *role == Role::Silent);
        silent.flat_map(|(_, words)| words.split(' ')).any(|known| known == word)
    };
    let (has_strip, has_trim) = (has_word("strip"), has_word("lt"));
    let mut gaps = Vec::new();
    let (mut start, mut is_stripping) = (0, false);
    for line in source.split_inclusive('\n').filter(|_| has_strip || has_trim) {
        let has = |word: &str| {
            let is_tag = |at: usize| line[..at].ends_with("<#") || line[..at].ends_with("[#");
            has_trim
                && memmem::find_iter(line.as_bytes(), word)
                    .any(|at| is_tag(at) && line[at + word.len()..].starts_with(['>', ']', '/']))
        };
        if is_stripping || has("t") || has("lt") {
            gaps.push(Span::sized(start, line.len() - line.trim_start_matches(BLANKS).len()));
        }
        if let Some(at) = line.rfind("strip}").filter(|_| has_strip) {
            is_stripping = line[..at].ends_with('{');
        }
        if is_stripping || has("t") || has("rt") {
            gaps.push(Span::new(start + line.trim_end().len(), start + line.len()));
        }
        start += line.len();
    }
    gaps
}
