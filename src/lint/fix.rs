//! Applies the fixes that rules make, until none is left.

use super::findings::{Finding, Goal};
use super::{Options, run_rules};
use crate::markup::charset::Decoded;
use crate::markup::html::{ElementId, Escaper};
use crate::page::{Expression, Page, PageKind, Provenance};
use crate::text::{Edit, InExpression, Revision};
use rustc_hash::FxHashSet;

/// A round removes findings, so only a tower of broken macros can need this many.
const MOST_ROUNDS: usize = 64;

/// Where a fix would be written.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    File(&'a Decoded<'a>),
    /// A file to which earlier rounds have made changes.
    Revised(&'a Decoded<'a>, &'a Revision),
    Email,
}

impl Target<'_> {
    /// Why these edits cannot be written.
    pub fn refusal(self, edits: &[Edit]) -> Option<String> {
        let (file, revision) = match self {
            Self::File(file) => (file, None),
            Self::Revised(file, revision) => (file, Some(revision)),
            Self::Email => {
                return Some(
                    "ampgen rewrites no saved message, so lint the HTML that it was made from"
                        .into(),
                );
            }
        };
        let is_exact = |edit: &Edit| {
            file.is_exact(revision.map_or(edit.span, |revision| revision.in_original(edit.span)))
        };
        (!edits.iter().all(is_exact)).then(|| {
            format!(
                "ampgen leaves it alone, because it cannot decode its text exactly as {}: save the file as UTF-8, or declare its charset",
                file.encoding.name()
            )
        })
    }
}

/// Edits of an expression as edits of the document. None where a template tag might be damaged.
pub fn in_document(expression: &Expression, edits: &[Edit<InExpression>]) -> Option<Vec<Edit>> {
    let escaper = Escaper::like(expression.code.attribute);
    let placed =
        |edit: &Edit<_>| Edit::new(expression.in_document(edit.span), escaper.escape(&edit.text));
    (!expression.code.may_hold_tags).then(|| edits.iter().map(placed).collect())
}

/// The edits that `--fix` makes to a file, in order.
pub fn fix(file: &Decoded, options: &Options) -> Vec<Edit> {
    settle(file, options).edits
}

struct Settled {
    edits: Vec<Edit>,
    /// The rule and element of each finding that is left. No fix adds or removes an element.
    remaining: FxHashSet<(&'static str, ElementId)>,
}

/// Fixing one fault can reveal the next, as when an expression first parses and is then too large.
fn settle(file: &Decoded, options: &Options) -> Settled {
    let mut revision = Revision::new(&file.text);
    let mut remaining = FxHashSet::default();
    for _ in 0..MOST_ROUNDS {
        let page = Page::read(&revision.text, Provenance::File, options.max_operands);
        if page.kind == PageKind::NotAmp {
            break;
        }
        let mut fixes =
            run_rules(&page, options, Goal::Fixes(Target::Revised(file, &revision))).fixes;
        remaining = fixes.iter().map(|(rule, element, _)| (rule.name, *element)).collect();
        fixes.retain(|(_, _, edits)| !edits.is_empty());
        // Macros go first: a smaller one may bring its callers within the limit.
        if fixes.iter().any(|(_, element, _)| is_macro(&page, *element)) {
            fixes.retain(|(_, element, _)| is_macro(&page, *element));
        }
        let edits = without_overlaps(fixes.into_iter().map(|(_, _, edits)| edits).collect());
        drop(page);
        if edits.is_empty() {
            break;
        }
        revision.apply(&edits);
    }
    Settled { edits: revision.edits(), remaining }
}

/// Of two fixes that overlap, the inner one goes first, since it may make the outer one needless.
fn without_overlaps(mut fixes: Vec<Vec<Edit>>) -> Vec<Edit> {
    let extent = |edits: &[Edit]| edits[0].span.to(edits[edits.len() - 1].span);
    fixes.sort_by_key(|edits| extent(edits).end());
    fixes.dedup_by(|next, kept| extent(next).start() < extent(kept).end());
    fixes.into_iter().flatten().collect()
}

fn is_macro(page: &Page, element: ElementId) -> bool {
    page.document.element(element).is("amp-bind-macro")
}

/// A finding without a fix of its own can go when a macro is fixed, or another finding on its
/// element. The only sure way to know is to fix the file and look.
pub fn add_indirect_fixes(
    findings: &mut [Finding],
    page: &Page,
    file: &Decoded,
    options: &Options,
) {
    let fixed: FxHashSet<ElementId> = findings
        .iter()
        .filter(|found| !found.edits.is_empty())
        .filter_map(|found| found.element)
        .collect();
    let has_fixed_macro = fixed.iter().any(|&element| is_macro(page, element));
    let mut candidates = findings
        .iter_mut()
        .filter(|found| found.edits.is_empty())
        .filter_map(|found| {
            Some((
                found.element.filter(|element| has_fixed_macro || fixed.contains(element))?,
                found,
            ))
        })
        .peekable();
    if candidates.peek().is_none() {
        return;
    }
    let Settled { edits, remaining } = settle(file, options);
    let within = |element: ElementId| {
        let tag = page.document.element(element).start_tag();
        let first = edits.partition_point(|edit| edit.span.start() < tag.start());
        edits[first..].iter().take_while(move |edit| tag.contains(edit.span))
    };
    for (element, found) in
        candidates.filter(|(element, found)| !remaining.contains(&(found.rule.name, *element)))
    {
        let macros =
            fixed.iter().copied().filter(|&other| other != element && is_macro(page, other));
        found.edits = macros.chain([element]).flat_map(within).cloned().collect();
        found.edits.sort_by_key(|edit| edit.span);
        found
            .message
            .help
            .push("`ampgen lint --fix` can fix it, along with another finding".into());
    }
}
