//! Works out the folder that a built site is served from. A link to `/shop/css/site.css` in a site
//! that has `css/site.css` says that it is `/shop/`.

use super::{PublishedPage, files_at, local_url};
use crate::markup::html::Document;
use crate::site::config::BasePath;
use crate::site::pages::embedded::MARK;
use crate::text::url;
use std::cmp::Reverse;
use std::collections::BTreeMap;

pub struct Clues<'a> {
    /// The links in the pages that the base path is wanted for.
    pub own: Vec<String>,
    /// The `<base href>` of the first of those pages that has one.
    pub base: Option<String>,
    /// The links in a few other pages of the site.
    pub others: Vec<String>,
    /// The front page.
    pub home: &'a str,
    /// The paths in the sitemap.
    pub sitemap: Vec<String>,
}

impl Clues<'_> {
    /// The base path that the clues point to. `exists` says whether the site has a file.
    pub fn base_path(self, exists: impl Fn(&str) -> bool + Copy) -> Option<BasePath> {
        let Self { own, base, others, home, sitemap } = self;
        let in_home = links(home);
        let home = PublishedPage::read(home, local_url("/"));
        let all = others.iter().chain(&in_home).chain(&own);
        let rooted: Vec<&String> =
            all.filter(|link| link.starts_with('/') && !link.starts_with("//")).collect();
        // One link from another page may be a stray, and a full address may be another site's.
        let is_sound = |base: &BasePath| {
            let below = |link: &str| link.starts_with(&base.url());
            rooted.iter().filter(|link| below(link)).count() > 1
                || own.iter().any(|link| below(link))
        };
        // A `<base>` may name a folder within the site, and then the page's relative links name no file at its root.
        let is_root = |_: &&String| {
            own.iter().any(|link| {
                !link.starts_with('/') && exists(url::path(link).trim_start_matches("./"))
            })
        };
        base.as_ref()
            .filter(is_root)
            .and_then(|it| by_home(it))
            .or_else(|| by_links(rooted.iter().copied(), exists).filter(is_sound))
            .or_else(|| by_home(base.as_ref()?))
            .or_else(|| by_home(home.canonical().filter(|_| home.omission().is_none())?.path()))
            .or_else(|| by_links(&sitemap, exists))
            .or_else(|| by_home(sitemap.first().filter(|_| sitemap.len() == 1)?))
            .or_else(|| by_links(&own, exists))
            .or_else(|| by_shared_folder(&rooted))
    }
}

/// The addresses that a page refers to.
pub fn links(html: &str) -> Vec<String> {
    let document = Document::parse(html);
    let own = document.elements().filter(|element| !element.has(MARK) && !element.is("base"));
    let links = own.flat_map(|element| [element.value("href"), element.value("src")]);
    links.flatten().map(|link| link.trim().into()).collect()
}

/// What the page's relative links start from, if it says.
pub fn declared_base(html: &str) -> Option<String> {
    Some(Document::parse(html).first("base")?.value("href")?.trim().into())
}

/// The base path that most of `links` speak for.
fn by_links<'a>(
    links: impl IntoIterator<Item = &'a String>,
    exists: impl Fn(&str) -> bool,
) -> Option<BasePath> {
    const DEEPEST: usize = 8;
    let is_file = |rest: &str| !rest.is_empty() && files_at(rest).iter().any(|file| exists(file));
    let mut votes: BTreeMap<String, usize> = BTreeMap::new();
    for link in links {
        let path = url::decode(url::path(link));
        let mut ends = path.match_indices('/').map(|(slash, _)| slash + 1).take(DEEPEST);
        if let Some(end) = ends.find(|&end| path.starts_with('/') && is_file(&path[end..])) {
            *votes.entry(path[..end].into()).or_default() += 1;
        }
    }
    let (path, _) = votes.into_iter().max_by_key(|(path, votes)| (*votes, Reverse(path.len())))?;
    by_home(&path)
}

/// The base path, given the address of the front page.
fn by_home(home: &str) -> Option<BasePath> {
    let path = url::decode(url::path(home));
    let folders = super::address_of(path.strip_prefix('/')?).split('/');
    Some(BasePath::of_folders(folders.filter(|folder| !folder.is_empty())))
}

/// A folder that pages link to again and again, and never beyond, is the site's home.
fn by_shared_folder(links: &[&String]) -> Option<BasePath> {
    let home = links.iter().min_by_key(|link| link.len()).filter(|link| link.ends_with('/'))?;
    let is_home = links.len() > 1 && links.iter().all(|link| link.starts_with(&***home));
    by_home(home).filter(|_| is_home)
}
