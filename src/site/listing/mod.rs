//! The list of a site's pages, from which the 404 page suggests. It is public, so it has only
//! pages that the site itself tells visitors of.

pub mod base_path;
mod entry;
mod headers;
mod hosts;
mod htaccess;
mod omission;
mod page;
mod robots;
pub mod sitemap;
mod titles;

pub use entry::{Entry, address_of, addresses_of, files_at};
pub use headers::Headers;
pub use hosts::{Hosts, local_url};
pub use htaccess::Htaccess;
pub use omission::Omission;
pub use page::{PublishedPage, heading};
pub use robots::{Robots, sitemaps_in};

use super::config::BasePath;
use crate::text::url;

/// The name of the list of pages, which stands beside the generated 404 page.
pub const FILE_NAME: &str = "404.ampgen.json";

/// How a list that ampgen wrote begins.
pub const MARK: &str = r#"{"generator":"ampgen","#;

/// Pages that a host or a service worker shows in place of any other.
const FALLBACKS: &[&str] = &["200.html", "offline.html", "fallback.html"];

/// Whether a file or an address is named as 404 pages are.
pub fn is_named_404(path: &str) -> bool {
    let name = address_of(path).trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    name.split('.').next() == Some("404")
}

/// Whether a folder is named as `de` and `pt-BR` are.
pub fn is_language(folder: &str) -> bool {
    let code = folder.split(['-', '_']).next().unwrap_or_default();
    code.len() == 2 && code.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// Says if this path from the base path is that of an error page: the site's, or one language's.
/// Further down, `404` may be the number of a comic.
pub fn as_error_page(path: &str) -> Option<Omission> {
    let address = address_of(path).trim_end_matches('/');
    let (folder, name) = address.rsplit_once('/').unwrap_or(("", address));
    if !folder.is_empty() && (!is_language(folder) || folder.contains('/')) {
        None
    } else if is_named_404(name) {
        Some(Omission::NotFoundPage)
    } else {
        let stem = name.strip_suffix(".html").unwrap_or(name);
        let is_error = ["403.html", "500.html", "50x.html"].contains(&name);
        (is_error || FALLBACKS.contains(&name) || stem == "_not-found")
            .then_some(Omission::ErrorPage)
    }
}

/// Whether a list that is on disk may name pages that `current` does not. That is so for any list from
/// version 0.2, and for another one of the same site, whose base path is in the first line.
pub fn is_outdated(list: &[u8], current: &str) -> bool {
    let first_line = current.lines().next().unwrap_or_default();
    list.strip_prefix(MARK.as_bytes()).is_some_and(|rest| rest.starts_with(b"\"base\""))
        || (list.starts_with(first_line.as_bytes()) && list != current.as_bytes())
}

/// A path as the 404 page's script encodes it for a link.
pub fn encode(path: &str) -> String {
    url::encode(path, url::IN_URI).replace('?', "%3F").replace('#', "%23")
}

/// The list of pages as JSON. Each page is `[path, title]`, and then its address if that is not just its path, encoded.
/// `headings` gives the `<h1>` of each file whose title does not tell it from the others.
pub fn to_json(
    mut entries: Vec<Entry>,
    base: &BasePath,
    headings: impl FnOnce(Vec<&str>) -> Vec<Option<String>>,
) -> String {
    entries.sort_by(|a, b| a.url.cmp(&b.url));
    let site_names = titles::drop_site_name(&mut entries, &base.url());
    let is_untitled = |entry: &Entry| entry.title.is_none() && entry.file.is_some();
    let files = entries.iter().filter(|entry| is_untitled(entry));
    let found = headings(files.filter_map(|entry| entry.file.as_deref()).collect());
    for (entry, heading) in entries.iter_mut().filter(|entry| is_untitled(entry)).zip(found) {
        entry.title = heading.filter(|it| entry.url == base.url() || !site_names.contains(it));
    }
    let base =
        Some(base.url()).filter(|base| entries.iter().all(|entry| entry.url.starts_with(base)));
    let base = base.as_deref().unwrap_or("/");
    let pages = entries.into_iter().map(|Entry { url, title, .. }| {
        // Two slashes at the start would name another host.
        let address = url[base.len()..].trim_start_matches('/');
        let path = url::decode(address.split('?').next().unwrap_or_default());
        let title = title.unwrap_or_else(|| titles::from_address(&url));
        let mut fields = vec![&*path, &title];
        fields.extend((encode(&path) != address).then_some(address));
        serde_json::json!(fields).to_string()
    });
    let pages = pages.collect::<Vec<_>>().join(",\n");
    format!("{MARK}\"version\":2,\"base\":\"{base}\",\"pages\":[\n{pages}\n]}}\n")
}
