//! The `[languages]` tables: what differs on the 404 page of each part of a site.

use super::text::{self, OwnTexts};
use super::values::{BasePath, address, search_address};
use super::{Config, Language, Link, TEXT, Texts};
use crate::config::{ConfigResult, Table, Value};
use crate::diagnostic::Message;

const KEYS: &[&str] = &["folder", "title", "message", "home", "links", "search", "text"];

#[derive(Clone)]
pub struct Translation {
    pub lang: Language,
    /// Below the base path, with a slash at its end. It is empty for the base path itself.
    pub folder: String,
    home: Option<String>,
    links: Option<Vec<Link>>,
    search: Option<String>,
    texts: OwnTexts,
}

pub fn read(root: Table, warnings: &mut Vec<Message>) -> ConfigResult<Vec<Translation>> {
    let mut translations: Vec<Translation> = Vec::new();
    for (tag, value) in root.get("languages", Value::table)?.map(Table::entries).unwrap_or_default()
    {
        let table = value.table()?.allowing(KEYS)?;
        let mut texts = OwnTexts::default();
        text::read(table, &["title", "message"], &mut texts, warnings)?;
        text::read(table.section(TEXT)?, Texts::KEYS, &mut texts, warnings)?;
        let folder = table.get("folder", BasePath::read)?.unwrap_or(BasePath::of_folders([tag]));
        if translations.iter().any(|other| other.folder.eq_ignore_ascii_case(&folder.0[1..])) {
            return Err(value
                .error(format!("another language is in {} already", folder.0))
                .help("give each its own `folder`"));
        }
        translations.push(Translation {
            lang: Language::read_tag(tag, value)?,
            folder: folder.0[1..].into(),
            home: table.get("home", address)?,
            links: table.get("links", |links| Link::read_all(links, warnings))?,
            search: table.get("search", search_address)?,
            texts,
        });
    }
    Ok(translations)
}

impl Config {
    /// The settings for a page in `lang`.
    pub fn in_language(&self, lang: &Language) -> Self {
        let tables = self.translations.iter().filter(|table| lang.is(&table.lang.0));
        let mut config = match tables.max_by_key(|table| table.lang.0.len()) {
            Some(table) => self.translated(table),
            None => self.clone(),
        };
        config.set_language(lang);
        config
    }

    pub fn translated(&self, table: &Translation) -> Self {
        let mut config = self.clone();
        // The site's own texts are in its own language, but its name is the same in all.
        let is_own_language = table.lang.is(&self.site.lang.0) || self.site.lang.is(&table.lang.0);
        config.text.own.retain(|key, _| is_own_language || *key == "title");
        config.text.own.extend(table.texts.clone());
        config.set_language(&table.lang);
        let site = &mut config.site;
        site.folder.clone_from(&table.folder);
        site.home = table.home.clone().unwrap_or_else(|| site.base_path.url_of(&table.folder));
        site.links = table.links.as_ref().unwrap_or(&site.links).clone();
        config.not_found.search = table.search.clone().or(config.not_found.search);
        config
    }

    fn set_language(&mut self, lang: &Language) {
        if !lang.is(&self.site.lang.0) {
            self.site.is_right_to_left = lang.is_right_to_left();
        }
        self.site.lang = lang.clone();
        self.text = Texts::new(std::mem::take(&mut self.text.own), lang);
    }
}
