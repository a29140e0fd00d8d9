//! Puts a game and suggestions into an owner's own page. It only ever inserts.

mod amp;
mod place;
mod refusal;

pub use refusal::Refusal;

use super::config::{Config, Language};
use super::pages::embedded::{Addresses, Embedded};
use super::pages::is_generated;
use crate::markup::charset::{Decoded, edited};
use crate::markup::html::Document;
use crate::text::Edit;
use sha2::{Digest, Sha256};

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
    /// The content of each, or none for one that this page must not have.
    pub companions: [(Companion, Option<String>); 3],
    pub has_list: bool,
    /// What the owner should know.
    pub notes: Vec<String>,
}

/// The page as it was before ampgen first touched it.
pub fn original(page: &[u8]) -> Vec<u8> {
    let decoded = Decoded::page(page);
    let document = Document::parse(&decoded.text);
    let spans = place::earlier_blocks(&document).chain(amp::earlier_insertions(&document));
    apply(&decoded, spans.map(|span| Edit::new(span, "")).collect())
}

fn apply(page: &Decoded, mut edits: Vec<Edit>) -> Vec<u8> {
    edits.sort_by_key(|edit| edit.span.start());
    edits.dedup_by(|next, kept| next.span.start() < kept.span.end());
    edited(page.bytes, 0..page.bytes.len(), &page.byte_edits(&edits))
}

/// `path` is the page's in the published folder, and `list` the site's pages as JSON.
pub fn embed(
    original: &[u8],
    path: &str,
    list: Option<&str>,
    config: &Config,
) -> Result<Embedding, Refusal> {
    let decoded = Decoded::page(original);
    if is_generated(&decoded.text) {
        return Err(Refusal::Generated);
    }
    let document = Document::parse(&decoded.text);
    let config = &for_page(&document, config);
    let embedded = Embedded::new(config);
    let place = place::find(&document)?;
    let mut notes = Vec::from_iter(super::untranslated(config, |config| {
        let addresses =
            Addresses { script: String::new(), list: list.map(Into::into), frame: String::new() };
        let embedded = Embedded::new(config);
        embedded.block(Some(&addresses)) + &embedded.frame("").unwrap_or_default()
    }));
    let (edits, contents) = if amp::is_amp(&document)? {
        (amp::insertions(&document, place, &embedded, config, &mut notes)?, [None, None, None])
    } else {
        let url = |companion: Companion| config.site.base_path.url_of(&companion.beside(path));
        let script = embedded.script();
        let frame = embedded.frame(&Companion::Frame.beside(path));
        if let Some(frame) = &frame {
            // The frame is all ours, so any error in it is new.
            amp::check_game("", frame, config)?;
        }
        // A browser must not pair new markup with a script from its cache.
        let version = Sha256::digest(&script)[..4]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect::<String>();
        let addresses = Addresses {
            script: format!("{}?v={version}", url(Companion::Script)),
            list: list.map(|_| url(Companion::List)),
            frame: url(Companion::Frame),
        };
        let block = Edit::new(place, embedded.block(Some(&addresses)));
        (vec![block], [Some(script), list.map(Into::into), frame])
    };
    let page = apply(&decoded, edits);
    // An unclosed comment or script would swallow the block, and no later run could find it.
    if self::original(&page) != original {
        return Err(Refusal::Unclosed);
    }
    let [script, list, frame] = contents;
    let has_list = list.is_some();
    let companions =
        [(Companion::Script, script), (Companion::List, list), (Companion::Frame, frame)];
    Ok(Embedding { page, companions, has_list, notes })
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
