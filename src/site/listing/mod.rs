//! The list of a site's pages, from which the 404 page suggests.

pub mod base_path;
mod head;
pub mod sitemap;
mod titles;

pub use head::{Head, has_whole_head, heading};

use super::config::BasePath;
use crate::text::url;

/// Beside the generated 404 page.
pub const FILE_NAME: &str = "404.ampgen.json";

/// How a list that ampgen wrote begins.
pub const MARK: &str = r#"{"generator":"ampgen","#;

pub struct Entry {
    /// The page's address from the host's root, percent-encoded.
    pub url: String,
    /// Its file in the published folder, if it has one.
    pub file: Option<String>,
    pub title: Option<String>,
}

/// The address of a published file, from the base path.
pub fn address_of(file: &str) -> &str {
    let (folder, name) = file.split_at(file.rfind('/').map_or(0, |slash| slash + 1));
    if matches!(name, "index.html" | "index.htm") { folder } else { file }
}

/// The files that a host may answer an address with, given from the base path.
pub fn files_at(address: &str) -> [String; 3] {
    let stem = address.trim_end_matches('/');
    let index = format!("{stem}/index.html").trim_start_matches('/').into();
    [address.into(), index, format!("{stem}.html")]
}

/// Whether this is the address of a host's error page.
pub fn is_error_page(address: &str) -> bool {
    let name = address.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    matches!(name, "404" | "404.html" | "404.htm" | "403.html" | "500.html" | "50x.html")
}

/// `headings` gives the `<h1>` of each file whose title does not tell it from the others.
pub fn to_json(
    mut entries: Vec<Entry>,
    base: &BasePath,
    headings: impl FnOnce(Vec<&str>) -> Vec<Option<String>>,
) -> String {
    entries.sort_by(|a, b| a.url.cmp(&b.url));
    entries.dedup_by(|a, b| a.url == b.url);
    titles::drop_site_name(&mut entries);
    let is_untitled = |entry: &Entry| entry.title.is_none() && entry.file.is_some();
    let files = entries.iter().filter(|entry| is_untitled(entry));
    let found = headings(files.filter_map(|entry| entry.file.as_deref()).collect());
    for (entry, heading) in entries.iter_mut().filter(|entry| is_untitled(entry)).zip(found) {
        entry.title = heading;
    }
    let base =
        Some(base.url()).filter(|base| entries.iter().all(|entry| entry.url.starts_with(base)));
    let base = base.as_deref().unwrap_or("/");
    let pages = entries.iter().map(|entry| {
        let title =
            entry.title.clone().unwrap_or_else(|| titles::from_address(&url::decode(&entry.url)));
        serde_json::json!([url::decode(entry.url[base.len()..].trim_start_matches('/')), title])
            .to_string()
    });
    let pages = pages.collect::<Vec<_>>().join(",\n");
    format!("{MARK}\"base\":\"{base}\",\"pages\":[\n{pages}\n]}}\n")
}
