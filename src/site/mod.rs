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
use crate::markup::email::Email;
use crate::page::{Page, Provenance};
use crate::text::Source;
use config::Config;
use pages::PageId;

pub struct Built {
    pub page: PageId,
    pub content: String,
    /// The size of its largest expression.
    pub largest: Option<usize>,
    /// What the proof of its game covered, in words.
    pub proof: Option<String>,
    /// Why it must not be published.
    pub diagnostics: Vec<Diagnostic>,
}

/// Pages do not depend on each other, so a caller may build them in parallel.
pub fn build_page(id: PageId, config: &Config) -> Built {
    let content = id.render(config);
    // What an owner allows in their own pages does not excuse ours.
    let options =
        Options { lists_expressions: false, ..Options::new(config.lint.max_operands, &[]) };
    let checked = if id == PageId::EmailMessage {
        let email =
            Email::parse(content.as_bytes()).expect("our message has headers and whole parts");
        let mut checked = email
            .map_parts(|source| check(id, source, config, &options))
            .next()
            .expect("our message has an AMP part");
        checked.diagnostics.extend(lint::check_structure(&email, &options).diagnostics);
        checked
    } else {
        check(id, &Source::new(&content), config, &options)
    };
    Built { content, ..checked }
}

/// Everything about a page but its content.
fn check(id: PageId, source: &Source, config: &Config, options: &Options) -> Built {
    let page = Page::read(source.text, Provenance::Finished, options.max_operands);
    let report = lint::check_page(&page, source, options);
    let mut built = Built {
        page: id,
        content: String::new(),
        largest: report.largest(),
        proof: None,
        diagnostics: report.diagnostics,
    };
    if let Some(game) = id.game(config).filter(|_| built.diagnostics.is_empty()) {
        match proof::prove(&page, game, config) {
            Ok(covered) => built.proof = covered,
            Err(message) => built.diagnostics.push(Diagnostic::new(
                "failed-proof",
                Severity::Error,
                message,
                source,
            )),
        }
    }
    built
}

/// The site, unless any page has a diagnostic.
pub fn assemble(pages: Vec<Built>) -> Result<Vec<Built>, Rejection> {
    if pages.iter().all(|built| built.diagnostics.is_empty()) {
        Ok(pages)
    } else {
        Err(Rejection::new(pages))
    }
}
