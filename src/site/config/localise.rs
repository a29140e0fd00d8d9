//! The settings for the 404 page of one language.

use super::translation::Translation;
use super::{Config, Language, Texts};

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
