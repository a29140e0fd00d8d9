//! The generator: renders each page, lints it and proves its game, all in memory.

pub mod config;
pub mod game;
pub mod hosting;
pub mod pages;
mod proof;
mod rejection;

pub use rejection::Rejection;

use crate::diagnostic::{Diagnostic, Severity};
use crate::lint::{self, Options};
use crate::page::{Page, Provenance};
use crate::text::Source;
use config::Config;
use pages::PageId;

pub struct Built {
    pub page: PageId,
    pub html: String,
    /// The size of its largest expression.
    pub largest: Option<usize>,
    /// What the proof of its game covered, in words.
    pub proof: Option<String>,
    /// Why it must not be published.
    pub diagnostics: Vec<Diagnostic>,
}

/// Pages do not depend on each other, so a caller may build them in parallel.
pub fn build_page(id: PageId, config: &Config) -> Built {
    let html = id.render(config);
    let max_operands = config.lint.max_operands;
    let page = Page::read(&html, Provenance::Generated, max_operands);
    let source = Source::new(&html);
    // What an owner allows in their own pages does not excuse ours.
    let report = lint::check_page(
        &page,
        &source,
        &Options { lists_expressions: false, ..Options::new(max_operands, &[]) },
    );
    let largest = report.largest();
    let mut diagnostics = report.diagnostics;
    let mut proof = None;
    if let Some(game) = id.game(config).filter(|_| diagnostics.is_empty()) {
        match proof::prove(&page, game, config) {
            Ok(covered) => proof = covered,
            Err(message) => {
                diagnostics.push(Diagnostic::new("failed-proof", Severity::Error, message, &source))
            }
        }
    }
    drop((page, source));
    Built { page: id, html, largest, proof, diagnostics }
}

/// The site, unless any page has a diagnostic.
pub fn assemble(pages: Vec<Built>) -> Result<Vec<Built>, Rejection> {
    if pages.iter().all(|built| built.diagnostics.is_empty()) {
        Ok(pages)
    } else {
        Err(Rejection::new(pages))
    }
}
