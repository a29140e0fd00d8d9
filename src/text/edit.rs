//! Changes to a text.

use super::{InDocument, Span};

/// Puts `text` in the place of `span`.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit<Origin = InDocument> {
    pub span: Span<Origin>,
    pub text: String,
}

impl<Origin> Edit<Origin> {
    pub fn new(span: Span<Origin>, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }
}

/// `original` with the edits made. They must be in order, and must not overlap.
pub fn apply_edits<Origin: Copy>(original: &str, edits: &[Edit<Origin>]) -> String {
    let mut result = String::with_capacity(original.len());
    let mut copied = 0;
    for edit in edits {
        result.push_str(&original[copied..edit.span.start()]);
        result.push_str(&edit.text);
        copied = edit.span.end();
    }
    result + &original[copied..]
}

/// A text that is edited in rounds, and that can give all of them as edits of the original.
pub struct Revision {
    pub text: String,
    changes: Vec<Change>,
}

#[derive(Clone, Copy)]
struct Change {
    original: Span,
    current: Span,
}

impl Revision {
    pub fn new(original: &str) -> Self {
        Self { text: original.into(), changes: Vec::new() }
    }

    /// The part of the original that a span of the current text has come from.
    pub fn in_original(&self, span: Span) -> Span {
        let last_before = |offset: usize| {
            let passed = self.changes.partition_point(|change| change.current.start() < offset);
            self.changes[..passed].last()
        };
        let past = |change: &Change, offset: usize| {
            change.original.end() + offset.saturating_sub(change.current.end())
        };
        let start = match last_before(span.start() + 1) {
            Some(change) if span.start() < change.current.end() => change.original.start(),
            Some(change) => past(change, span.start()),
            None => span.start(),
        };
        let end = last_before(span.end()).map_or(span.end(), |change| past(change, span.end()));
        Span::new(start, end.max(start))
    }

    /// Makes one round of edits. They must be in order, must not overlap, and must each replace something.
    pub fn apply(&mut self, edits: &[Edit]) {
        let earlier = self.changes.iter().map(|&change| (change, 0));
        let added = edits.iter().map(|edit| {
            let change = Change { original: self.in_original(edit.span), current: edit.span };
            (change, edit.text.len() as isize - edit.span.len() as isize)
        });
        let mut all: Vec<(Change, isize)> = earlier.chain(added).collect();
        all.sort_by_key(|(change, _)| change.current);
        all.dedup_by(|(next, next_growth), (kept, growth)| {
            let overlaps = next.current.start() < kept.current.end();
            if overlaps {
                let joined = |a: Span, b: Span| if b.end() > a.end() { a.to(b) } else { a };
                kept.original = joined(kept.original, next.original);
                kept.current = joined(kept.current, next.current);
                *growth += *next_growth;
            }
            overlaps
        });
        let mut shift = 0;
        let moved = all.into_iter().map(|(change, growth)| {
            let start = change.current.start().saturating_add_signed(shift);
            shift += growth;
            let end = change.current.end().saturating_add_signed(shift);
            Change { current: Span::new(start, end), ..change }
        });
        self.changes = moved.collect();
        self.text = apply_edits(&self.text, edits);
    }

    /// The edits that lead from the original to the current text.
    pub fn edits(&self) -> Vec<Edit> {
        let edit = |change: &Change| Edit::new(change.original, change.current.of(&self.text));
        self.changes.iter().map(edit).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::collection::vec;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(5000))]

        #[test]
        fn rounds_add_up_to_edits_of_the_original(rounds in vec(vec((0..4usize, 1..5usize, "[A-Z]{0,4}"), 0..5), 1..5)) {
            let original = "abcdefghijklmnopqrstuvwxyz";
            let mut revision = Revision::new(original);
            for round in rounds {
                let mut end = 0;
                let edits = round.into_iter().map(|(gap, length, text)| {
                    end += gap + length;
                    Edit::new(Span::new(end - length, end), text)
                });
                let length = revision.text.len();
                revision.apply(&edits.filter(|edit| edit.span.end() <= length).collect::<Vec<_>>());
                prop_assert_eq!(&apply_edits(original, &revision.edits()), &revision.text);
            }
        }
    }
}
