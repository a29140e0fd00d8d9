//! A page that has been rendered and checked.

use super::pages::PageId;
use crate::diagnostic::Diagnostic;

pub struct Built {
    pub page: PageId,
    /// The file's path within the site, with forward slashes.
    pub path: String,
    pub content: String,
    /// The size of its largest expression.
    pub largest: Option<usize>,
    /// What the proof of its game covered, in words.
    pub proof: Option<String>,
    /// Why it must not be published.
    pub diagnostics: Vec<Diagnostic>,
}
