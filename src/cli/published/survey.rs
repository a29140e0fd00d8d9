//! Decides which of a site's pages are listed. A sitemap, a link or `include` gives a lead to a
//! page, and the page is listed unless something bars it.

use super::barriers::Barriers;
use super::folder::{PublishedFile, PublishedFolder};
use super::listing::Listing;
use super::patterns::Patterns;
use crate::site::config::BasePath;
use crate::site::listing::{self, Entry, Hosts, Omission, PublishedPage, local_url};
use crate::text::url::decode;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use url::Url;

pub struct Survey<'a> {
    pub folder: &'a PublishedFolder,
    pub base: &'a BasePath,
    pub hosts: Hosts,
    pub barriers: Barriers,
    pub include: Patterns,
    pub exclude: Patterns,
}

/// An address that may be listed.
pub struct Lead {
    /// From the host's root, percent-encoded.
    path: String,
    query: Option<String>,
    file: Option<PublishedFile>,
    /// Why this lead is not enough to list the page.
    pub weakness: Option<Omission>,
}

/// What each page that has been read says of itself: its title, or why it is not listed.
pub type Contents = FxHashMap<String, Result<Option<String>, Omission>>;

impl Lead {
    fn url(&self) -> String {
        self.query.iter().fold(self.path.clone(), |path, query| path + "?" + query)
    }

    /// The real path of its file, if that is a page in the folder.
    fn page(&self) -> Option<&String> {
        self.file.as_ref().filter(|file| file.is_page())?.real_path.as_ref()
    }

    pub fn has_file(&self) -> bool {
        self.file.is_some()
    }
}

impl Survey<'_> {
    fn url_of(&self, path: &str) -> String {
        self.base.url() + &listing::encode(path)
    }

    fn lead(&self, path: &str, query: Option<&str>) -> Lead {
        let decoded = decode(path);
        // A host sends `/blog` on to `/blog/`.
        let is_front = decoded == self.base.0.trim_end_matches('/');
        let inner = decoded.strip_prefix(&self.base.0).or(is_front.then_some(""));
        let file = inner.and_then(|inner| self.folder.file_at(inner));
        let path = inner.filter(|_| file.is_some()).map_or(path.into(), |inner| self.url_of(inner));
        Lead { path, query: query.map(Into::into), file, weakness: None }
    }

    pub fn leads_from_sitemap(&self, pages: &[Url]) -> Vec<Lead> {
        let lead = |url: &Url| match self.hosts.has(url) {
            true => self.lead(url.path(), url.query()),
            false => Lead {
                path: url.as_str().into(),
                query: None,
                file: None,
                weakness: Some(Omission::OtherHost),
            },
        };
        pages.par_iter().map(lead).collect()
    }

    /// A lead for each of these files, which counts only if `include` matches it.
    pub fn leads_from_files(&self, pages: Vec<&String>) -> Vec<Lead> {
        let lead = |path: &String| {
            let path_of_page = self.url_of(listing::address_of(path));
            let lead = Lead {
                path: path_of_page,
                query: None,
                file: self.folder.file(path),
                weakness: None,
            };
            let is_included = self.include.match_any(&self.spellings(&lead), self.base);
            Lead { weakness: (!is_included).then_some(Omission::Unlinked), ..lead }
        };
        pages.into_par_iter().map(lead).collect()
    }

    /// Follows links from the front page, through every page that a visitor can open.
    pub fn leads_from_links(&self, contents: &mut Contents) -> Vec<Lead> {
        /// Pages are read this many at a time, so that few links wait to be compared.
        const BATCH: usize = 256;
        let mut leads = Vec::new();
        let mut pending = vec![self.base.url()];
        let mut seen = FxHashSet::from_iter(pending.clone());
        let mut followed = FxHashSet::default();
        while !pending.is_empty() {
            let batch = pending.split_off(pending.len().saturating_sub(BATCH));
            let found = batch.par_iter().map(|path| self.lead_from_link(path));
            let found: Vec<Lead> = found
                .filter(|lead| lead.file.as_ref().is_some_and(PublishedFile::is_page))
                .collect();
            let open =
                found.iter().filter(|lead| self.omission_by_server(lead) != Some(Omission::Login));
            let new: Vec<&Lead> = open
                .filter(|lead| lead.page().is_some_and(|it| followed.insert(it.clone())))
                .collect();
            let read = |lead: &&Lead| self.read(lead, |page| self.new_links(page, &seen));
            for (file, content, links) in new.par_iter().filter_map(read).collect::<Vec<_>>() {
                contents.insert(file, content);
                pending.extend(links.into_iter().filter(|path| seen.insert(path.clone())));
            }
            leads.extend(found);
        }
        leads
    }

    /// A link that names the index of a folder is listed as that folder. Any other keeps its spelling.
    fn lead_from_link(&self, path: &str) -> Lead {
        let lead = self.lead(path, None);
        match lead.file.as_ref().map(|file| (&file.path, listing::address_of(&file.path))) {
            Some((file, folder)) if file != folder && lead.path == self.url_of(file) => {
                Lead { path: self.url_of(folder), ..lead }
            }
            _ => lead,
        }
    }

    /// The paths on this site that a page links to, less those that are `seen`.
    fn new_links(&self, page: &PublishedPage, seen: &FxHashSet<String>) -> Vec<String> {
        let written = page.links().filter(|link| !link.starts_with('#') && !seen.contains(&**link));
        let mut paths = Vec::new();
        for link in written {
            let full = || page.base().join(&link).ok().filter(|url| self.hosts.has(url));
            let plain = joined(page.base().path(), &link).filter(|_| self.hosts.has(page.base()));
            let path = plain.or_else(|| Some(full()?.path().into()));
            paths.extend(path.filter(|path| !seen.contains(path)));
        }
        paths
    }

    /// A page's real path and its entry for [`Contents`], with what `more` finds in it.
    fn read<T: Default>(
        &self,
        lead: &Lead,
        more: impl FnOnce(&PublishedPage) -> T,
    ) -> Option<(String, Result<Option<String>, Omission>, T)> {
        let (real_path, path) = (lead.page()?.clone(), &lead.file.as_ref()?.path);
        let Some(html) = self.folder.text(path) else {
            return Some((real_path, Err(Omission::Unreadable), T::default()));
        };
        let page = PublishedPage::read(&html, local_url(&self.url_of(listing::address_of(path))));
        Some((real_path, page.omission().map_or_else(|| Ok(page.title()), Err), more(&page)))
    }

    /// Every decoded path from the host's root that the lead's page answers to.
    fn spellings(&self, lead: &Lead) -> Vec<String> {
        let of_file = lead.file.iter().flat_map(|file| listing::addresses_of(&file.path));
        let of_file = of_file.map(|address| self.base.0.clone() + &address);
        of_file.chain([decode(&lead.path).into(), decode(&lead.url()).into()]).collect()
    }

    /// What the server's own files say of the lead's page. A login comes first.
    fn omission_by_server(&self, lead: &Lead) -> Option<Omission> {
        let decoded = decode(&lead.path);
        let paths = match &lead.file {
            Some(file) => [Some(&*file.path), file.real_path.as_deref()],
            None => [decoded.strip_prefix(&self.base.0), None],
        };
        let by_htaccess =
            paths.into_iter().flatten().map(|it| self.barriers.omission_by_htaccess(it));
        let spellings = self.spellings(lead);
        let by_headers = spellings.iter().map(|path| self.barriers.omission_by_headers(path));
        by_htaccess.chain(by_headers).flatten().min()
    }

    /// What keeps a lead out of the list, short of reading its page.
    fn omission(&self, lead: &Lead) -> Option<Omission> {
        let spellings = self.spellings(lead);
        // A host may send a visitor on to the file's own address, so that has to be allowed too.
        let paths = lead.file.iter().flat_map(|file| [Some(&file.path), file.real_path.as_ref()]);
        let own = paths.flatten().map(|path| self.base.0.clone() + listing::address_of(path));
        let mut addresses = own.chain([decode(&lead.url()).into()]);
        if lead.weakness == Some(Omission::OtherHost) {
            lead.weakness
        } else if let Some(error_page) =
            decode(&lead.path).strip_prefix(&self.base.0).and_then(listing::as_error_page)
        {
            Some(error_page)
        } else if self.exclude.match_any(&spellings, self.base) {
            Some(Omission::Excluded)
        } else if lead.file.as_ref().is_some_and(|file| file.real_path.is_none()) {
            Some(Omission::OutsideRoot)
        } else if addresses.any(|address| self.barriers.robots_disallow(&address)) {
            Some(Omission::Disallowed)
        } else {
            self.omission_by_server(lead).or(lead.weakness)
        }
    }

    /// Lists each page once: at its file's own address if a lead gives that, else as the site spells it.
    pub fn conclude(&self, leads: &[Lead], mut contents: Contents) -> Listing {
        let omissions: Vec<Option<Omission>> =
            leads.par_iter().map(|it| self.omission(it)).collect();
        let mut best: BTreeMap<String, (_, &Lead)> = BTreeMap::new();
        for (lead, omission) in leads.iter().zip(omissions) {
            let file = lead.file.as_ref().filter(|_| lead.query.is_none());
            let name =
                file.map_or(lead.url(), |it| it.real_path.clone().unwrap_or(it.path.clone()));
            let is_own =
                file.is_some_and(|it| lead.path == self.url_of(listing::address_of(&it.path)));
            let rank = (omission, !is_own, &lead.path);
            let known = best.entry(name).or_insert((rank, lead));
            if rank < known.0 {
                *known = (rank, lead);
            }
        }

        let open = best.values().filter(|((omission, ..), _)| omission.is_none());
        let unread: FxHashMap<&String, &Lead> = open
            .filter_map(|(_, lead)| {
                Some((lead.page().filter(|it| !contents.contains_key(*it))?, *lead))
            })
            .collect();
        let read = unread.into_par_iter().filter_map(|(_, lead)| self.read(lead, |_| ()));
        contents.par_extend(read.map(|(file, content, ())| (file, content)));

        let mut listing = Listing { unused_patterns: self.exclude.unused(), ..Listing::default() };
        for (name, ((omission, ..), lead)) in best {
            let content = || lead.page().map_or(Ok(None), |file| contents[file].clone());
            match omission.map_or_else(content, Err) {
                // With a query, one file is many pages, and its title is none of theirs.
                Ok(_) if lead.query.is_some() => {
                    listing.entries.push(Entry { url: lead.url(), file: None, title: None });
                }
                Ok(title) => {
                    listing.entries.push(Entry {
                        url: lead.url(),
                        file: lead.page().cloned(),
                        title,
                    });
                }
                Err(Omission::NotFoundPage) => {}
                Err(omission) => listing.left_out.push((name, omission)),
            }
        }
        listing
    }
}

/// The path that a link such as `../a/b.html` leads to from `base`. A large site has millions of
/// those, and they need no parser. None for any other link.
fn joined(base: &str, mut link: &str) -> Option<String> {
    let mut folder = base.rsplit_once('/')?.0;
    while let Some(rest) = link.strip_prefix("../") {
        (folder, link) = (folder.rsplit_once('/').map_or("", |(outer, _)| outer), rest);
    }
    let is_plain = link.starts_with(|c: char| c.is_ascii_alphanumeric())
        && link.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/-_.".contains(&byte))
        && !link.contains("/.");
    is_plain.then(|| [folder, "/", link].concat())
}

#[cfg(test)]
#[test]
fn a_plain_link_is_joined_as_a_browser_joins_it() {
    for base in ["/", "/a.html", "/a/", "/a/b/c.html"] {
        for link in ["d", "d/e.html", "../d/", "../../../d", "d//e"] {
            assert_eq!(joined(base, link).unwrap(), local_url(base).join(link).unwrap().path());
        }
        for other in ["", "/d", "./d", "d/../e", "..", "d?e", "d#e", "tel:1", "é", "d\\e"] {
            assert_eq!(joined(base, other), None, "{other}");
        }
    }
}
