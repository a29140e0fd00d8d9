//! A field's `pattern`, matched in bounded time.

use super::tree::LiveNode;
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// How many patterns are kept compiled.
const MAX_PATTERNS: usize = 200;
/// A pattern that repeats a repetition can take 2 to the power of its text's length in steps.
const LONGEST_RISKY_TEXT: usize = 20;
/// Any other can take the length to the power of its number of repetitions.
const MAX_STEPS: f64 = 1e8;

struct Pattern {
    /// JavaScript's own kind of matcher, which backtracks.
    exact: regress::Regex,
    /// A matcher that takes linear time, unless the pattern looks around or refers back.
    linear: Option<regex_lite::Regex>,
}

/// Whether `value` fits the field's `pattern`, if it has one that compiles. None if finding out could
/// take too long.
pub fn fits_pattern(node: &LiveNode, value: &str) -> Option<bool> {
    thread_local! {
        static COMPILED: RefCell<FxHashMap<String, Option<Pattern>>> = RefCell::default();
    }
    let Some(written) = node.get("pattern").filter(|_| node.is("input") && node.is_textual())
    else {
        return Some(true);
    };
    COMPILED.with_borrow_mut(|compiled| {
        if compiled.len() > MAX_PATTERNS {
            compiled.clear();
        }
        let compile = || {
            let whole = format!("^(?:{written})$");
            let exact = regress::Regex::with_flags(&whole, "v").ok()?;
            Some(Pattern { exact, linear: regex_lite::Regex::new(&whole).ok() })
        };
        match compiled.entry(written.into()).or_insert_with(compile) {
            None => Some(true),
            Some(pattern) if is_quick(written, value.len()) => {
                Some(pattern.exact.find(value).is_some())
            }
            // The two differ on white space outside ASCII.
            Some(pattern) => pattern
                .linear
                .as_ref()
                .map(|it| it.is_match(&value.replace(char::is_whitespace, " "))),
        }
    })
}

/// Whether backtracking surely ends soon on a text of this length.
fn is_quick(pattern: &str, length: usize) -> bool {
    let repeats_group = [")*", ")+", "){", ")?"].iter().any(|mark| pattern.contains(mark));
    // A lookahead is not tried again when what follows it fails.
    let parts = pattern.split("(?=").flat_map(|part| part.split("(?!"));
    let repetitions = parts.map(|part| part.matches(['*', '+', '{']).count()).max().unwrap_or(0);
    (!repeats_group || length <= LONGEST_RISKY_TEXT)
        && (length as f64).powi(repetitions as i32) < MAX_STEPS
}
