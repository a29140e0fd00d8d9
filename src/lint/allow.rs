//! `<!-- ampgen-allow RULE… -- reason -->`, which switches rules off for the next element.

use crate::markup::html::{Document, ElementId};
use crate::page::Page;
use crate::text::{Edit, Span};
use rustc_hash::FxHashMap;

/// One rule's name in an `ampgen-allow` comment.
pub struct Allowance {
    pub name: Span,
    /// The element that follows the comment.
    pub element: ElementId,
}

pub fn allowances(document: &Document) -> Vec<Allowance> {
    let mut found = Vec::new();
    for comment in &document.comments {
        let text = comment.text.of(document.source).trim_start();
        let Some(rest) = text.strip_prefix("ampgen-allow") else { continue };
        let mut at = comment.text.end() - rest.len();
        let names = rest.split_once("--").map_or(rest, |(names, _reason)| names);
        for name in names.split(|c: char| c.is_ascii_whitespace() || c == ',' || c == ':') {
            if !name.is_empty() {
                found.push(Allowance {
                    name: Span::sized(at, name.len()),
                    element: comment.next_element,
                });
            }
            at += name.len() + 1;
        }
    }
    found
}

pub fn comment(rule: &str) -> String {
    format!("<!-- ampgen-allow {rule} -->")
}

/// The offset in a page's source at which a comment would allow a rule for this element.
pub fn comment_offset(page: &Page, id: ElementId) -> Option<usize> {
    let elements = page.document.elements().len();
    let element = (id.index() < elements).then(|| page.document.element(id))?;
    let start = Span::sized(element.start_tag().start(), 0);
    match page.rendering {
        None => (!page.is_saved_message()).then_some(start.start()),
        // A program's lone tag may be JSX, which has no such comments.
        Some(rendering) if rendering.template.dialect.is_code() && elements == 1 => None,
        Some(_) if page.is_stand_in(element) => None,
        Some(rendering) => {
            Some(rendering.edit_in_source(&Edit::new(start, comment("")))?.span.start())
        }
    }
}

/// The rules that a document allows for each element, and whether that has silenced a finding.
#[derive(Default)]
pub struct Allowed<'s>(FxHashMap<(&'s str, ElementId), bool>);

impl<'s> Allowed<'s> {
    pub fn of(document: &Document<'s>) -> Self {
        let all = allowances(document).into_iter();
        Self(all.map(|found| ((found.name.of(document.source), found.element), false)).collect())
    }

    /// Whether a finding of this rule on this element is to be dropped.
    pub fn silences(&mut self, rule: &'s str, element: ElementId) -> bool {
        self.0.get_mut(&(rule, element)).map(|is_used| *is_used = true).is_some()
    }

    pub fn has_silenced(&self, rule: &str, element: ElementId) -> bool {
        self.0.get(&(rule, element)) == Some(&true)
    }
}
