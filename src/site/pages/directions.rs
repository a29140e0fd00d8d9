//! What helps a lost visitor on: suggested pages, a search box, and links that report the address.

use super::prose::Prose;
use super::{render, squeeze};
use crate::site::config::placeholders::{OF_VISIT, speaks_of_visit};
use crate::site::config::{Config, Texts, fill};
use askama::Template;
use askama::filters::Safe;

#[derive(Template)]
#[template(path = "directions.html")]
struct Directions<'a> {
    text: &'a Texts,
    prose: Prose,
    list: Option<&'a str>,
    search: Option<&'a str>,
}

#[derive(Template)]
#[template(path = "links.html")]
struct Links<'a> {
    links: Vec<ShownLink<'a>>,
    is_own_page: bool,
}

struct ShownLink<'a> {
    text: Safe<String>,
    href: String,
    /// The address with its placeholders, if it has any.
    pattern: Option<&'a str>,
}

/// The markup of the search and the suggestions. `list` is the address of the site's list of pages, if there is one.
pub fn html(config: &Config, list: Option<&str>) -> String {
    let search = config.not_found.search.as_deref();
    render(&Directions { text: &config.text, prose: Prose::of(config), list, search })
}

/// The markup of the site's links. Without a script, those that speak of the visit are left out.
pub fn links(config: &Config, has_script: bool, is_own_page: bool) -> String {
    let shown = config.site.links.iter().filter(|link| has_script || !link.speaks_of_visit());
    let links = shown.map(|link| ShownLink {
        text: Prose::of(config).with_visit(&link.text),
        href: fill(&link.url, &OF_VISIT.map(|name| (name, ""))),
        pattern: Some(&*link.url).filter(|url| speaks_of_visit(url)),
    });
    render(&Links { links: links.collect(), is_own_page })
}

/// The settings that work only with the script.
pub fn needs_script(config: &Config) -> Vec<&'static str> {
    let reasons = [
        ("`sitemap`", config.not_found.sitemap.is_some()),
        ("`search`", config.not_found.search.is_some()),
        ("the `message` with a placeholder", speaks_of_visit(config.text.message())),
        ("a link with a placeholder", config.site.links.iter().any(|link| link.speaks_of_visit())),
    ];
    reasons.into_iter().filter_map(|(reason, holds)| holds.then_some(reason)).collect()
}

/// The modules that fill in the markup, for a script that then calls `fillIn`.
pub const MODULES: [&str; 9] = templates![
    "scripts/directions/address.js",
    "scripts/directions/typos.js",
    "scripts/directions/spelling.js",
    "scripts/directions/words.js",
    "scripts/directions/junk.js",
    "scripts/directions/languages.js",
    "scripts/directions/match.js",
    "scripts/directions/labels.js",
    "scripts/directions/fill.js"
];

pub fn script() -> String {
    squeeze::modules(&[&MODULES[..], &templates!["scripts/directions/main.js"]].concat())
}
