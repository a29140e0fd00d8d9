//! The `[languages]` tables: what differs on the 404 page of each part of a site.

use super::text::{self, OwnTexts, TEXT};
use super::values::{BasePath, address, search_address};
use super::{Language, Link, Texts};
use crate::config::{ConfigResult, Table, Value};
use crate::diagnostic::Message;

const KEYS: &[&str] = &["folder", "title", "message", "home", "links", "search", "text"];

#[derive(Clone)]
pub struct Translation {
    pub lang: Language,
    /// This language's folder below the base path, with a slash at its end. It is empty for the base path itself.
    pub folder: String,
    pub(super) home: Option<String>,
    pub(super) links: Option<Vec<Link>>,
    pub(super) search: Option<String>,
    pub(super) texts: OwnTexts,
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
