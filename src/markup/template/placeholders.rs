//! Placeholders: the places in some code where a template will put text that we cannot know.
//!
//! Each is replaced by fillings of the same length, so that offsets hold, until the code parses.

use super::Openers;
use super::tags::{TagKind, kind_of, template_tags};
use crate::text::{Edit, Span, apply_edits};

/// What a tag may turn into, besides one number or one name. None opens a bracket or a string.
const FILLINGS: &[&str] = &[
    "", "{}", "\"\"", "+", "1+", ",", "1,", ",1", ":", "\"\":1", "\"\":1,", ",\"\":1", "a=1",
    "a:a", "a:a;", "a:", ";", "?1", "=>", "1:1", "?1:1", ",a", "1,1",
];
/// How many bytes may be parsed in search of a filling for one text.
const PARSING_BUDGET: usize = 1 << 19;
const MAX_ATTEMPTS: usize = 2000;

/// A tag, or a block such as `{{#a}}…{{/a}}` with all that is in it.
#[derive(Clone)]
pub struct Placeholder {
    pub span: Span,
    /// For a block, the text of each branch.
    branches: Vec<Span>,
    may_be_empty: bool,
}

/// The placeholders in `text`: each of `values`, and whatever else looks like a template tag.
pub fn find(text: &str, values: &[Span]) -> Vec<Placeholder> {
    if values.is_empty() {
        return find_tags(text);
    }
    let blank = |value: &Span| Edit::new(*value, "x".repeat(value.len()));
    let mut all = find_tags(&apply_edits(text, &values.iter().map(blank).collect::<Vec<_>>()));
    all.extend(values.iter().map(|&span| Placeholder {
        span,
        branches: Vec::new(),
        may_be_empty: false,
    }));
    all.sort_by_key(|found| found.span);
    all.dedup_by(|next, kept| next.span.start() < kept.span.end());
    all
}

fn find_tags(text: &str) -> Vec<Placeholder> {
    let mut placeholders: Vec<Placeholder> = Vec::new();
    // Each open block: the index of its placeholder, and the tags that divide it.
    let mut blocks: Vec<(usize, Vec<Span>)> = Vec::new();
    for span in template_tags(text, &Openers::of(text)) {
        let kind = kind_of(span.of(text));
        if kind == TagKind::Close
            && let Some((first, mut dividers)) = blocks.pop()
        {
            dividers.push(span);
            placeholders.truncate(first);
            let branches =
                dividers.windows(2).map(|pair| Span::new(pair[0].end(), pair[1].start())).collect();
            placeholders.push(Placeholder {
                span: Span::new(dividers[0].start(), span.end()),
                branches,
                may_be_empty: true,
            });
            continue;
        }
        match (&kind, blocks.last_mut()) {
            (TagKind::Open, _) => blocks.push((placeholders.len(), vec![span])),
            (TagKind::Else, Some((_, dividers))) => dividers.push(span),
            _ => {}
        }
        placeholders.push(Placeholder {
            span,
            branches: Vec::new(),
            may_be_empty: kind != TagKind::Value,
        });
    }
    placeholders
}

impl Placeholder {
    /// Its fillings, smallest first.
    fn fillings(&self, text: &str) -> Vec<String> {
        let length = self.span.len();
        let padded = |filling: &str| format!("{filling}{}", " ".repeat(length - filling.len()));
        let mut fillings = vec!["1".repeat(length), "_".repeat(length)];
        fillings.extend(
            FILLINGS
                .iter()
                .filter(|filling| filling.len() <= length)
                .map(|filling| padded(filling)),
        );
        if self.may_be_empty {
            fillings[..3].rotate_right(1);
        }
        fillings.extend(self.branches.iter().take(8).map(|branch| {
            padded(&with_first_fillings(branch.of(text), &find_tags(branch.of(text))))
        }));
        fillings
    }
}

fn with_first_fillings(text: &str, placeholders: &[Placeholder]) -> String {
    let first = |placeholder: &Placeholder| {
        if placeholder.may_be_empty { " " } else { "1" }.repeat(placeholder.span.len())
    };
    apply_edits(
        text,
        &placeholders
            .iter()
            .map(|placeholder| Edit::new(placeholder.span, first(placeholder)))
            .collect::<Vec<_>>(),
    )
}

/// Fills the placeholders so that `check` passes, or else so that it gets furthest. `check` fails with
/// the offset it reached. None means that the search was too large to finish, or that it failed where a
/// tag may print the bracket that is missing.
pub fn fill(
    text: &str,
    placeholders: &[Placeholder],
    check: impl Fn(&str) -> Result<(), usize>,
) -> Option<String> {
    let mut best = with_first_fillings(text, placeholders);
    let mut attempts = 0..(PARSING_BUDGET / text.len().max(1)).min(MAX_ATTEMPTS);
    let mut outcome = check(&best);
    'progress: while let Err(reached) = outcome {
        // An error can only be the doing of the placeholders just before it: try the last, then two.
        let before = &placeholders
            [..placeholders.partition_point(|placeholder| placeholder.span.start() <= reached)];
        let Some((last, earlier)) = before.split_last() else { break };
        let last_fillings = last.fillings(text);
        let earlier_changes = earlier.last().into_iter().flat_map(|placeholder| {
            placeholder
                .fillings(text)
                .into_iter()
                .map(|filling| Some(Edit::new(placeholder.span, filling)))
        });
        for earlier_change in [None].into_iter().chain(earlier_changes) {
            let mut furthest: Option<(usize, String)> = None;
            for filling in &last_fillings {
                attempts.next()?;
                let changes: Vec<_> =
                    earlier_change.iter().cloned().chain([Edit::new(last.span, filling)]).collect();
                let candidate = apply_edits(&best, &changes);
                match check(&candidate) {
                    Ok(()) => return Some(candidate),
                    Err(at)
                        if at >= last.span.end()
                            && at > furthest.as_ref().map_or(reached, |found| found.0) =>
                    {
                        furthest = Some((at, candidate))
                    }
                    Err(_) => {}
                }
            }
            if let Some((at, candidate)) = furthest {
                (best, outcome) = (candidate, Err(at));
                continue 'progress;
            }
        }
        break;
    }
    let may_be_sound = |found: &Placeholder| quotes_a_lone_bracket(found.span.of(text));
    (outcome.is_ok() || !placeholders.iter().any(may_be_sound)).then_some(best)
}

/// Whether a tag has a string with a bracket that does not pair up, as `{{ '{' | append: key }}` has.
fn quotes_a_lone_bracket(tag: &str) -> bool {
    tag.split(['\'', '"', '`']).skip(1).step_by(2).any(|string| {
        string.matches(['{', '[', '(']).count() != string.matches(['}', ']', ')']).count()
    })
}
