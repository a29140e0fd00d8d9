//! Puts a game and suggestions into an owner's own page. It changes nothing but its own parts.

mod amp;
mod earlier;
mod language;
mod place;
mod policy;
mod refusal;
mod script;
mod style;
mod unbuilt;
mod unsealed;

pub use refusal::Refusal;

use super::config::Config;
use super::pages::{embedded, is_generated};
use crate::markup::charset::{Decoded, edited};
use crate::markup::html::Document;
use crate::text::Edit;
use earlier::{Insertions, Places, short_hash};
use language::for_page;

/// A kind of file that may stand beside the page.
#[derive(Clone, Copy)]
pub enum Companion {
    Script,
    List,
    /// The game's frame, which version 0.2 wrote.
    Frame,
}

impl Companion {
    /// Its path, given the page's: `de/404.html` has `de/404.ampgen.js`.
    pub fn beside(self, page: &str) -> String {
        let stem = page.rsplit_once('.').filter(|(_, end)| !end.contains('/'));
        let extension = match self {
            Self::Script => "js",
            Self::List => "json",
            Self::Frame => "html",
        };
        format!("{}.ampgen.{extension}", stem.map_or(page, |(stem, _)| stem))
    }
}

pub struct Embedding {
    pub page: Vec<u8>,
    /// The content of each file beside the page, or none for one that this page must not have.
    pub companions: [(Companion, Option<String>); 3],
    /// Whether the page is AMP, and so cannot have suggestions.
    pub is_amp: bool,
    /// Whether only the page's own scripts can show that it is a 404 page.
    pub is_shell: bool,
    /// What the owner should know.
    pub notes: Vec<String>,
}

/// An owner's page, less what an earlier run put into it.
pub struct OwnersPage {
    pub bytes: Vec<u8>,
    places: Places,
}

impl OwnersPage {
    /// Reads a page and takes out ampgen's parts. Refuses one in which they were edited, unless `drops_edits`.
    pub fn read(page: &[u8], config: &Config, drops_edits: bool) -> Result<Self, Refusal> {
        let decoded = Decoded::page(page);
        let document = Document::parse(&decoded.text);
        if let Some(sign) = unbuilt::sign(&document) {
            return Err(Refusal::Unbuilt(sign.into()));
        }
        let earlier = Insertions::find(&document)?;
        if !drops_edits && earlier.is_edited(&for_page(&document, config)) {
            return Err(Refusal::Edited);
        }
        let (edits, places) = earlier.removal();
        Ok(Self { bytes: apply(&decoded, &edits), places })
    }
}

fn apply(page: &Decoded, edits: &[Edit]) -> Vec<u8> {
    edited(page.bytes, 0..page.bytes.len(), &page.byte_edits(edits))
}

/// Puts the game into a page. `path` is the page's in the published folder, and `list` the site's pages as JSON.
/// With `is_element_only`, the page only loads `<ampgen-404>`, for its router to show.
pub fn embed(
    page: &OwnersPage,
    path: &str,
    list: Option<&str>,
    is_element_only: bool,
    config: &Config,
) -> Result<Embedding, Refusal> {
    let decoded = Decoded::page(&page.bytes);
    if is_generated(&decoded.text) {
        return Err(Refusal::Generated);
    }
    let document = Document::parse(&decoded.text);
    let mut notes = language::notes(&document, config);
    let config = &for_page(&document, config);
    let marker = place::marker(&document)?;
    let is_amp = amp::is_amp(&document)?;
    let url = |companion: Companion| config.site.base_path.url_of(&companion.beside(path));
    let list = list.filter(|_| !is_amp);
    let is_shell = script::is_shell(&document);
    let render = |config: &Config| match is_amp {
        true => embedded::amp_parts(config).block,
        false => embedded::script(config, list.map(|_| url(Companion::List)).as_deref(), is_shell),
    };
    notes.extend(super::untranslated(config, render));
    let script = (!is_amp).then(|| render(config));
    let page = if let Some(script) = &script {
        if let Some(directive) = policy::blocking_directive(&document, list.is_some()) {
            return Err(Refusal::Blocked(directive));
        }
        // A browser must not keep an older script in its cache.
        let address = format!("{}?v={}", url(Companion::Script), short_hash(script));
        with_script(&decoded, &script::edits(&document, &address, is_element_only))?
    } else if is_element_only {
        return Err(Refusal::ElementInAmp);
    } else {
        let place = place::find(&document, marker, page.places.block)?;
        sealed(&apply(
            &decoded,
            &amp::insertions(&document, place, page.places.style, config, &mut notes)?,
        ))?
    };
    let companions = [
        (Companion::Script, script),
        (Companion::List, list.map(Into::into)),
        (Companion::Frame, None),
    ];
    Ok(Embedding {
        page,
        companions,
        is_amp,
        is_shell: is_shell && !is_amp && marker.is_none(),
        notes,
    })
}

// An unclosed comment, script or style rule would swallow what follows it, so each page is read again.

fn with_script(page: &Decoded, edits: &[Edit]) -> Result<Vec<u8>, Refusal> {
    let bytes = apply(page, edits);
    let is_loaded = script::find(&Document::parse(&Decoded::page(&bytes).text)).is_some();
    is_loaded.then_some(bytes).ok_or(Refusal::Unclosed)
}

/// The AMP page with the checksum of what was put into it.
fn sealed(page: &[u8]) -> Result<Vec<u8>, Refusal> {
    let decoded = Decoded::page(page);
    let document = Document::parse(&decoded.text);
    let inserted = Insertions::find(&document)?;
    inserted.is_whole().then(|| apply(&decoded, &inserted.seals())).ok_or(Refusal::Unclosed)
}
