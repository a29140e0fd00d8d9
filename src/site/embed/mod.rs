//! Puts a game and suggestions into an owner's own page. It changes nothing but its own parts.

mod amp;
mod earlier;
mod place;
mod refusal;
mod style;
mod unsealed;

pub use refusal::Refusal;

use super::config::{Config, Language};
use super::pages::embedded::{Addresses, Embedded};
use super::pages::is_generated;
use crate::markup::charset::{Decoded, edited};
use crate::markup::html::Document;
use crate::text::Edit;
use earlier::{Insertions, Places, short_hash};

/// A kind of file that may stand beside the page.
#[derive(Clone, Copy)]
pub enum Companion {
    Script,
    List,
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
pub fn embed(
    page: &OwnersPage,
    path: &str,
    list: Option<&str>,
    config: &Config,
) -> Result<Embedding, Refusal> {
    let decoded = Decoded::page(&page.bytes);
    if is_generated(&decoded.text) {
        return Err(Refusal::Generated);
    }
    let document = Document::parse(&decoded.text);
    let config = &for_page(&document, config);
    let embedded = Embedded::new(config);
    let place = place::find(&document, page.places.block)?;
    let mut notes = Vec::from_iter(super::untranslated(config, |config| {
        let addresses =
            Addresses { script: String::new(), list: list.map(Into::into), frame: String::new() };
        let embedded = Embedded::new(config);
        embedded.block(Some(&addresses)) + &embedded.frame("").unwrap_or_default()
    }));
    let is_amp = amp::is_amp(&document)?;
    let (edits, contents) = if is_amp {
        let style = page.places.style;
        (
            amp::insertions(&document, place, style, &embedded, config, &mut notes)?,
            [None, None, None],
        )
    } else {
        let url = |companion: Companion| config.site.base_path.url_of(&companion.beside(path));
        let script = embedded.script();
        let frame = embedded.frame(&Companion::Frame.beside(path));
        if let Some(frame) = &frame {
            // The frame is all ours, so any error in it is new.
            amp::check_game("", frame, config)?;
        }
        let addresses = Addresses {
            // A browser must not pair new markup with a script from its cache.
            script: format!("{}?v={}", url(Companion::Script), short_hash(&script)),
            list: list.map(|_| url(Companion::List)),
            frame: url(Companion::Frame),
        };
        let block = Edit::new(place, embedded.block(Some(&addresses)));
        (vec![block], [Some(script), list.map(Into::into), frame])
    };
    let page = sealed(&apply(&decoded, &edits), is_amp)?;
    let [script, list, frame] = contents;
    let companions =
        [(Companion::Script, script), (Companion::List, list), (Companion::Frame, frame)];
    Ok(Embedding { page, companions, is_amp, notes })
}

/// The page with the checksum of what was put into it.
fn sealed(page: &[u8], is_amp: bool) -> Result<Vec<u8>, Refusal> {
    let decoded = Decoded::page(page);
    let document = Document::parse(&decoded.text);
    let inserted = Insertions::find(&document)?;
    // An unclosed comment, script or style rule would swallow what follows it.
    if inserted.is_whole(is_amp) {
        Ok(apply(&decoded, &inserted.seals()))
    } else {
        Err(Refusal::Unclosed)
    }
}

/// The config in the page's own language and direction.
fn for_page(document: &Document, config: &Config) -> Config {
    let of = |element: &str, name: &str| document.first(element)?.value(name);
    let lang = of("html", "lang").and_then(|tag| Language::parse(&tag.trim().replace('_', "-")));
    let mut config = config.in_language(lang.as_ref().unwrap_or(&config.site.lang));
    let dir = of("body", "dir").or_else(|| of("html", "dir"));
    if let Some(dir) = dir.filter(|dir| !dir.eq_ignore_ascii_case("auto")) {
        config.site.is_right_to_left = dir.eq_ignore_ascii_case("rtl");
    }
    config
}
