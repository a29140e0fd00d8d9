//! What a published page says about itself, and where it leads.

use super::Omission;
use crate::markup::html::{Document, Element, decode_text, text_of};
use crate::site::pages::embedded::{ELEMENT_ONLY, MARK};
use crate::text::wording::abridged;
use std::borrow::Cow;
use url::Url;

const LONGEST_TITLE: usize = 200;
/// A page that waits longer than this before it leaves is there to be read.
const LONGEST_REDIRECT_SECONDS: f64 = 30.0;

pub struct PublishedPage<'s> {
    document: Document<'s>,
    /// What a visitor without JavaScript gets in place of each `<noscript>`.
    fallbacks: Vec<Document<'s>>,
    url: Url,
    /// What its relative links start from.
    base: Url,
}

impl<'s> PublishedPage<'s> {
    pub fn read(html: &'s str, url: Url) -> Self {
        let document = Document::parse(html);
        let fallbacks = document.elements().filter(|element| element.is("noscript"));
        let fallbacks = fallbacks.map(|element| Document::parse(element.content().of(html)));
        let base = document.first("base").and_then(|base| url.join(&base.value("href")?).ok());
        Self { fallbacks: fallbacks.collect(), base: base.unwrap_or(url.clone()), url, document }
    }

    fn elements(&self) -> impl Iterator<Item = Element<'_, 's>> {
        self.document.elements().chain(self.fallbacks.iter().flat_map(Document::elements))
    }

    pub fn title(&self) -> Option<String> {
        let title = self.elements().find(|element| element.is("title") && !element.is_svg())?;
        tidy(&decode_text(title.inner_html()))
    }

    /// Why the page is not one to suggest, going by its content.
    pub fn omission(&self) -> Option<Omission> {
        let is_noindex = |meta: Element| {
            let name = meta.value("name").unwrap_or_default().trim().to_lowercase();
            (name == "robots" || name.ends_with("bot"))
                && says_noindex(&meta.value("content").unwrap_or_default())
        };
        let leaves_at_once = |(seconds, target): (f64, Url)| {
            seconds <= LONGEST_REDIRECT_SECONDS
                && (target.host(), super::address_of(target.path()))
                    != (self.url.host(), self.url.path())
        };
        // Generators give this title to a page that redirects by script.
        let is_titled_redirect =
            self.title().is_some_and(|title| title.trim_end_matches(['.', '…']) == "Redirecting");
        let is_page = |element: Element| element.is_any(&["html", "head", "title", "body", "h1"]);
        let mut refreshes = self.document.elements().filter_map(|meta| self.refresh(meta));
        if self.elements().any(|element| element.is("meta") && is_noindex(element)) {
            Some(Omission::NoindexTag)
        } else if is_titled_redirect || refreshes.any(leaves_at_once) {
            Some(Omission::Redirect)
        } else if self
            .document
            .elements()
            .any(|element| element.value(MARK).is_some_and(|it| it != ELEMENT_ONLY))
        {
            Some(Omission::NotFoundPage)
        } else {
            (!self.document.elements().any(is_page)).then_some(Omission::Fragment)
        }
    }

    /// The delay and the target of a `<meta http-equiv="refresh">` that has a target.
    fn refresh(&self, meta: Element) -> Option<(f64, Url)> {
        let name = meta.is("meta").then(|| meta.value("http-equiv"))??;
        let content = meta.value("content").filter(|_| name.eq_ignore_ascii_case("refresh"))?;
        let (seconds, target) = content.trim().split_once([';', ',', ' '])?;
        let target = match target.split_once('=') {
            Some((key, rest)) if key.trim_matches([' ', ';']).eq_ignore_ascii_case("url") => rest,
            _ => target,
        };
        let target = self.base.join(target.trim().trim_matches(['\'', '"'])).ok()?;
        Some((seconds.parse().ok()?, target))
    }

    /// The addresses that a visitor can get to from here, as they are written.
    pub fn links(&self) -> impl Iterator<Item = Cow<'s, str>> {
        self.elements().filter(|element| !element.is_in_template()).filter_map(|element| {
            if element.is_any(&["a", "area"]) {
                element.value("href")
            } else if element.is_any(&["frame", "iframe"]) {
                element.value("src")
            } else {
                self.refresh(element).map(|(_, target)| String::from(target).into())
            }
        })
    }

    /// The address that a relative link in it starts from.
    pub fn base(&self) -> &Url {
        &self.base
    }

    /// The address that the page gives as its own, unless that is relative to where the page is.
    pub fn canonical(&self) -> Option<Url> {
        let is_canonical = |link: &Element| link.value("rel").is_some_and(|rel| rel == "canonical");
        let href = self.elements().find(is_canonical)?.value("href")?;
        if href.starts_with('/') { self.base.join(&href).ok() } else { Url::parse(&href).ok() }
    }
}

/// Whether the rules in a robots tag or header keep a page out of search results.
pub fn says_noindex(rules: &str) -> bool {
    let rules = rules.to_lowercase();
    let words = rules.split(|c: char| c.is_whitespace() || ",;:".contains(c));
    let mut previous = "";
    words.filter(|word| !word.is_empty()).any(|word| {
        let is_value = std::mem::replace(&mut previous, word).starts_with("max-");
        word == "noindex" || (word == "none" && !is_value)
    })
}

/// The text of the first `<h1>` in the page's content, or else of its first of all.
pub fn heading(html: &str) -> Option<String> {
    let document = Document::parse(html);
    let is_in_content =
        |it: &Element| it.is("h1") && it.ancestors().any(|it| it.is_any(&["main", "article"]));
    let text =
        text_of(document.elements().find(is_in_content).or(document.first("h1"))?.inner_html());
    // Generators end a heading with a link to itself.
    tidy(text.trim_end().trim_end_matches('¶'))
}

fn tidy(text: &str) -> Option<String> {
    Some(abridged(text, LONGEST_TITLE)).filter(|text| !text.is_empty())
}
