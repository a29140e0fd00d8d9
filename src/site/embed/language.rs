//! The language and the direction of an owner's page, which ampgen's parts follow.

use crate::markup::html::Document;
use crate::site::config::{Config, Language};

fn language(document: &Document) -> Option<Language> {
    Language::parse(&document.first("html")?.value("lang")?.trim().replace('_', "-"))
}

/// Whether the page says that it runs from right to left. None if it does not say.
fn is_right_to_left(document: &Document) -> Option<bool> {
    let dir = ["body", "html"].iter().find_map(|name| document.first(name)?.value("dir"))?;
    (!dir.eq_ignore_ascii_case("auto")).then(|| dir.eq_ignore_ascii_case("rtl"))
}

pub fn for_page(document: &Document, config: &Config) -> Config {
    let mut config = config.in_language(language(document).as_ref().unwrap_or(&config.site.lang));
    config.site.is_right_to_left = is_right_to_left(document).unwrap_or_default();
    config
}

/// What the owner should know of a page that is in another language than the config, or lacks its direction.
pub fn notes(document: &Document, config: &Config) -> Vec<String> {
    let Some(lang) = language(document) else { return Vec::new() };
    let own = config.in_language(&lang);
    let is_foreign = !config.site.lang.is(lang.0.split('-').next().unwrap_or_default());
    let link_texts =
        |config: &Config| Vec::from_iter(config.site.links.iter().map(|it| it.text.clone()));
    let shared_texts =
        config.text.table().chain([("message", config.text.message())]).filter(|(key, text)| {
            config.text.is_own(key)
                && (own.text.message() == *text || own.text.table().any(|it| it == (*key, *text)))
        });
    let mut keys = Vec::from_iter(shared_texts.map(|(key, _)| key));
    keys.extend(
        (!config.site.links.is_empty() && link_texts(config) == link_texts(&own))
            .then_some("links"),
    );
    let untranslated = (is_foreign && !keys.is_empty()).then(|| {
        format!(
            "it is in `{0}`, and these show as the config has them in `{1}`: {2}\nTranslate them under `[languages.{0}]`, or if they are in `{0}` already, set `lang` under `[site]`.",
            lang.0,
            config.site.lang.0,
            keys.join(", ")
        )
    });
    let direction = (lang.is_right_to_left() && is_right_to_left(document).is_none()).then(|| {
        format!("`{}` is written from right to left, but the page has no `dir=\"rtl\"`", lang.0)
    });
    untranslated.into_iter().chain(direction).collect()
}
