//! Opens a page or a saved email, for the commands that run one.

use super::Error;
use crate::diagnostic::Diagnostic;
use crate::files::{self, Cause};
use crate::markup::{self, Content};
use crate::page::{PageKind, Provenance};
use crate::runtime::OwnedPage;
use crate::scenario::Scenario;
use crate::text::Source;
use std::path::Path;

/// Gives `run` the page, or the AMP part of the email. `provenance` is that of a page.
pub fn with_page<T>(
    path: &Path,
    provenance: Provenance,
    run: impl FnOnce(&OwnedPage, &Source) -> T,
) -> Result<T, Error> {
    let bytes = files::read(path)?;
    let shown = || files::display(path);
    let mut run = Some(run);
    let mut read = |source: &Source, provenance| {
        let page = OwnedPage::read(source.text, provenance);
        let run = run.take().filter(|_| page.get().kind != PageKind::NotAmp);
        run.map(|run| run(&page, source)).ok_or_else(|| Error::NotAmp { path: shown() })
    };
    match markup::read(&bytes, files::named(path))
        .map_err(|error| Cause::Content(error).at(path))?
    {
        Content::Html(html) => read(&html.source(), provenance),
        Content::Email(email) => {
            let first = email.map_parts(|source| read(source, Provenance::EmailPart)).next();
            first.ok_or_else(|| Error::NoAmpPart { path: shown() })?
        }
    }
}

/// The scenario at `path`, whose text is `toml`.
pub fn parse_scenario(path: &Path, toml: &str) -> Result<Scenario, Box<Diagnostic>> {
    let read = |name: &str| {
        files::read_text(&files::resolve(path, name)).map_err(|error| error.to_string())
    };
    Scenario::parse(toml, &read)
}
