//! Gives each rule a page for its findings to link to. The manual has no address, so the page is a file in the user's cache.

use super::uri;
use crate::files::{self, system};
use crate::lint::find_rule;
use lsp_types::Uri;
use rustc_hash::FxHashMap;
use std::path::PathBuf;

#[derive(Default)]
pub struct RulePages(FxHashMap<&'static str, Option<Uri>>);

impl RulePages {
    /// None if there is no cache to write to.
    pub fn address(&mut self, rule: &'static str) -> Option<Uri> {
        self.0.entry(rule).or_insert_with(|| write(rule)).clone()
    }
}

fn write(rule: &str) -> Option<Uri> {
    let text = find_rule(rule).ok()?.documentation();
    let path = files::below(&cache_folder()?, &format!("ampgen/rules/{rule}.md"));
    if !files::read(&path).is_ok_and(|bytes| bytes == text.as_bytes()) {
        files::write::write_all([(path.clone(), text.as_bytes())]).ok()?;
    }
    Some(uri::from_path(&path))
}

fn cache_folder() -> Option<PathBuf> {
    let folder = |name: &str| {
        Some(system::path(&system::variable(name)?)).filter(|it| system::is_absolute(it))
    };
    folder("XDG_CACHE_HOME")
        .or_else(|| folder("LOCALAPPDATA"))
        .or_else(|| Some(folder("HOME")?.join(".cache")))
}
