//! The kinds of AMP document, which allow different things.

use crate::spec::documents::{EMAIL_MARKS, PAGE_MARKS};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Profile {
    #[default]
    Page,
    Email,
}

impl Profile {
    /// The profile that `<html>` declares, given a test for each of its attributes.
    pub fn declared(has_attribute: impl Fn(&str) -> bool) -> Option<Self> {
        let has_any = |marks: &[&str]| marks.iter().any(|mark| has_attribute(mark));
        if has_any(EMAIL_MARKS) {
            Some(Self::Email)
        } else {
            has_any(PAGE_MARKS).then_some(Self::Page)
        }
    }

    /// The profile's name with its article, as in "a page".
    pub fn noun(self) -> &'static str {
        match self {
            Self::Page => "a page",
            Self::Email => "an email",
        }
    }
}
