//! Applies the fixes that rules make, until none is left.

use super::findings::Wanted;
use super::reading::{Reading, for_each_page};
use super::{Options, run_rules};
use crate::markup::charset::Decoded;
use crate::markup::html::{ElementId, Escaper};
use crate::markup::template::Language;
use crate::page::{Expression, Page, PageKind};
use crate::text::{Edit, InExpression, Revision};

/// A round removes findings, so only a tower of broken macros can need this many.
const MAX_ROUNDS: usize = 64;

/// Where a fix would be written.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    File(&'a Decoded<'a>),
    /// A file to which earlier rounds have made changes.
    Revised(&'a Decoded<'a>, &'a Revision),
    /// Nothing can be written, for this reason.
    Refused(&'static str),
}

impl Target<'_> {
    /// Refuses every fix if the page may not be what it is taken for.
    pub fn for_page(self, page: &Page, language: Language) -> Self {
        let has_code = !page.expressions.is_empty();
        has_code
            .then(|| super::fixable::doubt(page, language))
            .flatten()
            .map_or(self, Self::Refused)
    }

    /// Why these edits cannot be written.
    pub fn refusal(self, edits: &[Edit]) -> Option<String> {
        let (file, revision) = match self {
            Self::File(file) => (file, None),
            Self::Revised(file, revision) => (file, Some(revision)),
            Self::Refused(reason) => return Some(reason.into()),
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
pub fn fix(file: &Decoded, language: Language, options: &Options) -> Vec<Edit> {
    settle(file, language, options).edits()
}

/// Fixing one fault can reveal the next, as when an expression first parses and is then too large.
pub(super) fn settle(file: &Decoded, language: Language, options: &Options) -> Revision {
    let mut revision = Revision::new(&file.text);
    for _ in 0..MAX_ROUNDS {
        let mut fixes = Vec::new();
        let mut add_fixes = |page: &Page| {
            if page.kind != PageKind::NotAmp {
                let found = run_rules(
                    page,
                    options,
                    Wanted::Fixes(Target::Revised(file, &revision).for_page(page, language)),
                );
                fixes
                    .extend(found.fixes.into_iter().map(|(at, edits)| (is_macro(page, at), edits)));
            }
        };
        match Reading::of(&revision.text, language, options.max_operands) {
            Reading::Page(page) => add_fixes(&page),
            Reading::Template(template) => {
                for_each_page(&template, language, options.max_operands, add_fixes);
            }
            Reading::NotAmp | Reading::Nothing => {}
        }
        // Macros go first: a smaller one may bring its callers within the limit.
        if fixes.iter().any(|(is_macro, _)| *is_macro) {
            fixes.retain(|(is_macro, _)| *is_macro);
        }
        let edits = without_overlaps(fixes.into_iter().map(|(_, edits)| edits).collect());
        if edits.is_empty() {
            break;
        }
        revision.apply(&edits);
    }
    revision
}

/// Of two fixes that overlap, the inner one goes first, since it may make the outer one needless.
fn without_overlaps(mut fixes: Vec<Vec<Edit>>) -> Vec<Edit> {
    let extent = |edits: &[Edit]| edits[0].span.to(edits[edits.len() - 1].span);
    fixes.sort_by_key(|edits| extent(edits).end());
    fixes.dedup_by(|next, kept| extent(next).start() < extent(kept).end());
    fixes.into_iter().flatten().collect()
}

pub(super) fn is_macro(page: &Page, element: ElementId) -> bool {
    page.document.element(element).is("amp-bind-macro")
}
