//! Applies the fixes that rules make, until none is left.

use super::classify::Classifier;
use super::fixable::FileTarget;
use crate::lint::{self, Options};
use crate::markup::charset::Decoded;
use crate::page::PageKind;
use crate::text::{Edit, Revision};

/// How many rounds of fixes a file gets. Each removes findings, so only a tower of broken macros needs this many.
const MAX_ROUNDS: usize = 64;

/// The edits to make to a file, in order. Fixing one fault can reveal the next, as when an
/// expression first parses and is then too large.
pub fn settle(classifier: &Classifier, file: &Decoded, options: &Options) -> Vec<Edit> {
    let mut revision = Revision::new(&file.text);
    for _ in 0..MAX_ROUNDS {
        let target = FileTarget::new(classifier, file).after(&revision);
        let (mut of_macros, mut others) = (Vec::new(), Vec::new());
        classifier.for_each_page(&revision.text, |page| {
            let fixes =
                (page.kind != PageKind::NotAmp).then(|| lint::fixes_in(page, &target, options));
            for (element, edits) in fixes.into_iter().flatten() {
                let is_macro = page.document.element(element).is("amp-bind-macro");
                if is_macro { of_macros.push(edits) } else { others.push(edits) }
            }
        });
        // Macros go first: a smaller one may bring its callers within the limit.
        let edits = without_overlaps(if of_macros.is_empty() { others } else { of_macros });
        if edits.is_empty() {
            break;
        }
        revision.apply(&edits);
    }
    revision.edits()
}

/// The edits of the fixes that can be made together.
/// Of two that overlap the inner goes first, since it may make the outer needless.
fn without_overlaps(mut fixes: Vec<Vec<Edit>>) -> Vec<Edit> {
    let extent = |edits: &[Edit]| edits[0].span.to(edits[edits.len() - 1].span);
    fixes.sort_by_key(|edits| extent(edits).end());
    fixes.dedup_by(|next, kept| extent(next).start() < extent(kept).end());
    fixes.into_iter().flatten().collect()
}
