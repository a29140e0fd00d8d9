//! A page together with the text that it was read from.

use crate::page::{Page, Provenance};
use crate::spec::limits::MAX_OPERANDS;
use std::rc::Rc;

self_cell::self_cell!(
    struct TextAndPage {
        owner: String,
        #[covariant]
        dependent: Page,
    }
);

/// A [`Page`] that borrows nothing. Its clones share one reading.
#[derive(Clone)]
pub struct OwnedPage(Rc<TextAndPage>);

impl OwnedPage {
    pub fn read(html: impl Into<String>, provenance: Provenance) -> Self {
        Self(Rc::new(TextAndPage::new(html.into(), |html| {
            Page::read(html, provenance, MAX_OPERANDS)
        })))
    }

    pub fn get(&self) -> &Page<'_> {
        self.0.borrow_dependent()
    }
}
