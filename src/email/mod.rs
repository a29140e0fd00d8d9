//! What AMP's validator would refuse in an email, worked out from the tables in `spec/email/`.

mod address;
mod advice;
mod attributes;
mod css;
mod damage;
mod document;
mod draft;
mod edits;
mod elements;
mod fault;
mod head;
mod layout;
mod scripts;
mod stage;
mod tree;
mod values;

pub use fault::{Fault, Subject};

use crate::amp::Profile;
use crate::page::Page;
use crate::spec::documents::EMAIL_MARKS;
use draft::Draft;
use fault::Faults;
use stage::Stage;
use tree::Tree;

#[derive(Default)]
pub struct Review {
    pub markup: Vec<Fault>,
    pub css: Vec<Fault>,
    /// Why finding no fault would not prove that the email is valid.
    pub doubt: Option<&'static str>,
    /// Which of ampgen's limits left a part of it unchecked.
    pub limit: Option<&'static str>,
}

/// None if the page is no email.
pub fn review(page: &Page) -> Option<Review> {
    let is_email = page.profile == Profile::Email && !is_fallback_branch(page);
    // If its only tags may be amp-mustache's, the caller has the file reviewed with them, and not once for each section.
    let is_reviewed_whole = page.rendering.is_some_and(|it| it.template.may_be_no_template());
    (is_email && !is_reviewed_whole).then(|| review_email(page))
}

/// Whether it is the plain HTML that a template prints in place of its AMP: the mark is in a branch that was not printed.
fn is_fallback_branch(page: &Page) -> bool {
    let is_marked =
        page.document.first("html").is_some_and(|it| EMAIL_MARKS.iter().any(|mark| it.has(mark)));
    !is_marked
        && EMAIL_MARKS.iter().any(|mark| page.omits(mark.trim_start_matches(['⚡', '\u{fe0f}'])))
}

fn review_email(page: &Page) -> Review {
    let stage = Stage::of(page);
    if stage == Stage::Unbuilt {
        let doubt = "a build step or a program will still change this email, so only its output can be validated";
        return Review { doubt: Some(doubt), ..Review::default() };
    }
    if let Some(fault) = damage::fault(page) {
        return Review { markup: vec![fault], ..Review::default() };
    }
    let draft = Draft::new(page, stage);
    let tree = Tree::of(&draft);
    let (mut markup, mut css) = (Faults::new(&draft), Faults::new(&draft));
    elements::check(&tree, &mut markup);
    if stage != Stage::Partial {
        document::check(&tree, &mut markup);
        scripts::check_needs(&tree, &mut markup);
    }
    css::check(&tree, &mut css);
    let doubt = if stage == Stage::Partial || !draft.is_closed {
        Some("it is part of an email, so what the rest must have was not validated")
    } else {
        draft.has_doubts().then_some(
            "a template fills this email in, so only a saved message can be fully validated",
        )
    };
    let is_cut_short = tree.outline.is_cut_short || markup.is_full() || css.is_full();
    let limit = is_cut_short.then_some("the email has too many faults to look for more");
    Review { markup: markup.list, css: css.list, doubt, limit }
}
