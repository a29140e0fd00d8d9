//! The generator: renders each page, lints it and proves its game, all in memory.

mod built;
pub mod config;
pub mod embed;
pub mod game;
pub mod hosting;
pub mod listing;
pub mod pages;
mod proof;
mod rejection;

pub use built::Built;
pub use rejection::Rejection;

use crate::amp::Profile;
use crate::diagnostic::{Diagnostic, Severity};
use crate::lint::{self, Options};
use crate::markup::email::Email;
use crate::page::{Page, Provenance};
use crate::text::Source;
use config::Config;
use pages::PageId;
use std::borrow::Cow;

/// Each page to build, with its settings: the 404 page comes once more for each of `[languages]`.
pub fn plan<'a>(pages: &[PageId], config: &'a Config) -> Vec<(PageId, Cow<'a, Config>)> {
    let mut plan = Vec::new();
    for &page in pages {
        let translations = config.translations.iter().filter(|_| page == PageId::NotFound);
        if translations.clone().all(|table| !table.folder.is_empty()) {
            plan.push((page, Cow::Borrowed(config)));
        }
        plan.extend(translations.map(|table| (page, Cow::Owned(config.translated(table)))));
    }
    plan
}

/// A warning, if what `render` makes shows English in another language.
pub fn untranslated(config: &Config, render: impl FnOnce(&Config) -> String) -> Option<String> {
    let lang = Some(&config.site.lang).filter(|lang| !lang.is_bundled())?;
    let keys = config.text.untranslated(|text| render(&Config { text, ..config.clone() }));
    (!keys.is_empty()).then(|| {
        format!(
            "ampgen has no texts in `{}`, so these are untranslated and show in English: {}",
            lang.0,
            keys.join(", ")
        )
    })
}

/// Builds and checks one page. Pages do not depend on each other, so a caller may build them in parallel.
pub fn build_page(id: PageId, config: &Config) -> Built {
    let content = id.render(config);
    // What an owner allows in their own pages does not excuse ours.
    let options =
        Options { lists_expressions: false, ..Options::new(config.lint.max_operands, &[], &[]) };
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

/// Checks a built page, and gives everything about it but its content.
fn check(id: PageId, source: &Source, config: &Config, options: &Options) -> Built {
    let page = Page::read(source.text, Provenance::Finished, options.max_operands);
    let report = lint::check_page(&page, source, options);
    let mut built = Built {
        page: id,
        path: config.site.folder.clone() + &id.path(),
        content: String::new(),
        largest: report.largest(),
        proof: None,
        diagnostics: report.diagnostics,
    };
    let long_line = (page.profile == Profile::Email)
        .then(|| lint::long_lines(source.text.as_bytes()))
        .flatten();
    built.diagnostics.extend(long_line.map(|it| {
        Diagnostic::new(
            "fragile-email",
            Severity::Error,
            it.help("shorten the text that is on it"),
            source,
        )
    }));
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
