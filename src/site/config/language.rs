//! Language tags, and the translations that come with ampgen.

use crate::config::{self, ConfigResult, Value};
use crate::text::wording::quoted;
use rustc_hash::FxHashMap;

macro_rules! bundles {
    ($($tag:literal),*) => {
        &[$(($tag, include_str!(concat!("../../../templates/languages/", $tag, ".toml")))),*]
    };
}

pub const BUNDLES: &[(&str, &str)] =
    bundles!["de", "es", "fr", "it", "pt", "nl", "ru", "ja", "zh", "ar"];

/// A BCP 47 tag.
#[derive(Clone)]
pub struct Language(pub String);

impl Default for Language {
    fn default() -> Self {
        Self("en".into())
    }
}

impl Language {
    pub fn parse(tag: &str) -> Option<Self> {
        let mut parts = tag.split('-');
        let is_language = |part: &str| {
            matches!(part.len(), 2 | 3) && part.bytes().all(|byte| byte.is_ascii_alphabetic())
        };
        let is_subtag = |part: &str| {
            matches!(part.len(), 1..=8) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        (parts.next().is_some_and(is_language) && parts.all(is_subtag)).then(|| Self(tag.into()))
    }

    pub fn read(value: Value) -> ConfigResult<Self> {
        Self::read_tag(value.string()?, value)
    }

    /// Parses a language tag, and reports an error at `place`.
    pub fn read_tag(tag: &str, place: Value) -> ConfigResult<Self> {
        Self::parse(tag).ok_or_else(|| {
            place
                .error(format!("{} is not a language tag", quoted(tag)))
                .help("write one such as \"de\" or \"pt-BR\"")
        })
    }

    /// Whether `tag` is this language, or a wider one, as `pt` is for `pt-BR`.
    pub fn is(&self, tag: &str) -> bool {
        self.0.split_at_checked(tag.len()).is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(tag) && (rest.is_empty() || rest.starts_with('-'))
        })
    }

    pub fn is_right_to_left(&self) -> bool {
        const LANGUAGES: &[&str] =
            &["ar", "arc", "ckb", "dv", "fa", "he", "ks", "ps", "sd", "syr", "ug", "ur", "yi"];
        let tag = self.0.to_ascii_lowercase();
        match tag.split('-').nth(1).filter(|script| script.len() == 4) {
            Some(script) => ["arab", "hebr", "thaa", "nkoo", "adlm", "syrc"].contains(&script),
            None => LANGUAGES.iter().any(|language| self.is(language)),
        }
    }

    fn bundle(&self) -> Option<&'static str> {
        // The bundled Chinese is in simplified characters.
        let is_traditional = ["zh-Hant", "zh-TW", "zh-HK", "zh-MO"].iter().any(|tag| self.is(tag));
        BUNDLES.iter().find(|(tag, _)| self.is(tag) && !is_traditional).map(|(_, toml)| *toml)
    }

    /// Whether ampgen has every text in it.
    pub fn is_bundled(&self) -> bool {
        self.is("en") || self.bundle().is_some()
    }

    /// ampgen's own texts in this language, by key. English has none, as it is the default.
    pub fn bundled_texts(&self) -> FxHashMap<String, String> {
        let texts = config::read(self.bundle().unwrap_or_default(), &[], |table| {
            let entries = table.entries().into_iter();
            entries.map(|(key, value)| Ok((key.into(), value.string()?.into()))).collect()
        });
        texts.expect("each bundle is a table of strings")
    }
}
