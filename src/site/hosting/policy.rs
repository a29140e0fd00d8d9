//! The Content-Security-Policy of the generated 404 pages. Colours and text do not change it.

use crate::site::config::{Config, Face, Game};
use crate::site::pages::{PageId, not_found_scripts};
use crate::text::url;
use base64::prelude::{BASE64_STANDARD, Engine};
use indexmap::IndexSet;
use sha2::{Digest, Sha256};

const CDN: &str = "https://cdn.ampproject.org";

pub fn of(config: &Config) -> String {
    let Config { site, not_found, .. } = config;
    let if_amp = |sources: &[String]| {
        if not_found.game.is_some_and(Game::is_amp) { sources.to_vec() } else { Vec::new() }
    };
    let plan = crate::site::plan(&[PageId::NotFound], config);
    let scripts = plan.iter().flat_map(|(_, config)| not_found_scripts(config));
    let hashes = scripts
        .map(|script| format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(script))));
    let cards = config.memory_cards.iter().filter_map(|card| match &card.face {
        Face::Image(image) => Some(image),
        Face::Emoji(_) => None,
    });
    let images = site.logo.iter().chain(&site.dark_logo).chain(&site.icon).chain(cards);
    // The owner's style sheet may ask for fonts and pictures from where it is.
    let sheet = Vec::from_iter(site.stylesheet.as_ref().map(source));
    let directives: [(&str, Vec<String>); 7] = [
        ("default-src", vec!["'none'".into()]),
        (
            "script-src",
            [
                if_amp(&["v0.js", "v0/", "rtv/"].map(|path| format!("{CDN}/{path}"))),
                hashes.collect(),
            ]
            .concat(),
        ),
        ("style-src", [vec!["'unsafe-inline'".into()], sheet.clone()].concat()),
        // Without this and `worker-src`, amp-bind cannot start its worker.
        (
            "connect-src",
            [
                if_amp(&[format!("{CDN}/rtv/")]),
                not_found.sitemap.iter().map(|_| "'self'".into()).collect(),
            ]
            .concat(),
        ),
        ("worker-src", if_amp(&["blob:".into()])),
        // The page's empty icon, which saves a request for the site's, is an image to a policy.
        ("img-src", [vec!["data:".into()], images.map(source).collect(), sheet.clone()].concat()),
        ("font-src", sheet),
    ];
    let written =
        directives.into_iter().filter(|(_, sources)| !sources.is_empty()).map(|(name, sources)| {
            IndexSet::<String>::from_iter(sources)
                .iter()
                .fold(name.to_owned(), |line, source| line + " " + source)
        });
    written.collect::<Vec<_>>().join("; ")
}

/// The origin of an address, with nothing in it that could end a header or a server's string.
fn source(address: impl AsRef<str>) -> String {
    match url::split_origin(address.as_ref()).0 {
        "" => "'self'".into(),
        origin => origin
            .split(':')
            .map(|part| url::encode(part, url::IN_PATH))
            .collect::<Vec<_>>()
            .join(":"),
    }
}
