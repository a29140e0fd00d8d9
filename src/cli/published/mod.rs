//! Reads a published site: the folder that it is served from, and the pages that may be listed.

mod barriers;
mod folder;
mod listing;
mod patterns;
mod sitemaps;
mod survey;

pub use folder::PublishedFolder;
pub use listing::Listing;

use super::Error;
use crate::files::{self, system};
use crate::markup::charset::Decoded;
use crate::site::config::{BasePath, Config};
use crate::site::listing::base_path::{Clues, declared_base, links};
use crate::site::listing::{Hosts, Omission, PublishedPage, is_outdated, local_url};
use crate::site::pages::is_generated;
use crate::text::url::decode;
use barriers::Barriers;
use patterns::Patterns;
use sitemaps::Sitemaps;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use survey::{Contents, Survey};
use url::Url;

pub struct PublishedSite {
    pub folder: PublishedFolder,
    /// The site's files, from its folder and with forward slashes. Empty if only its sitemap is to be read.
    files: BTreeSet<String>,
    front_page: String,
    sitemap: Sitemaps,
    /// The config names the sitemap, so its pages are there even if they have no file.
    is_sitemap_named: bool,
}

impl PublishedSite {
    /// The site in `root`, with the sitemap at its top unless another is named.
    pub fn read(root: &Path, sitemap: Option<&Path>) -> Result<Self, Error> {
        let site = Self::of_sitemap(root, sitemap)?;
        Ok(Self { files: site.folder.files()?, ..site })
    }

    /// The site that a `sitemap` setting names, by its folder or by its sitemap. A sitemap may be kept
    /// apart from the site, whose files are then in the folder that the 404 page goes to, `out`.
    pub fn named_by(path: &Path, out: Option<&Path>) -> Result<Self, Error> {
        if system::is_folder(path) {
            return Self::read(path, None);
        }
        let holds_site = |folder: &&Path| {
            let front_page = files::read_start(&folder.join("index.html"));
            system::is_file(&folder.join("robots.txt"))
                || (!front_page.is_empty() && !is_generated(&Decoded::page(&front_page).text))
        };
        let own = files::folder_of(path);
        Self::of_sitemap([own].into_iter().chain(out).find(holds_site).unwrap_or(own), Some(path))
    }

    fn of_sitemap(root: &Path, named: Option<&Path>) -> Result<Self, Error> {
        let named = named.map(Sitemaps::named).transpose()?;
        let folder = PublishedFolder::open(root)?;
        let front_page = folder.file_at("").and_then(|file| folder.text(&file.real_path?));
        Ok(Self {
            files: BTreeSet::new(),
            front_page: front_page.unwrap_or_default(),
            is_sitemap_named: named.is_some(),
            sitemap: named.unwrap_or_else(|| Sitemaps::of_site(&folder)),
            folder,
        })
    }

    /// The paths of its HTML files, less the frames that version 0.2 wrote.
    pub fn pages(&self) -> impl Iterator<Item = &String> {
        self.files.iter().filter(|file| folder::is_page(file) && !file.ends_with(".ampgen.html"))
    }

    /// The lists in it that may name pages which the `current` one does not.
    pub fn outdated_lists(&self, current: &str) -> impl Iterator<Item = PathBuf> {
        let lists = self.files.iter().filter(|file| file.ends_with(".ampgen.json"));
        let paths = lists.map(|file| files::below(&self.folder.path, file));
        paths.filter(|path| files::read(path).is_ok_and(|list| is_outdated(&list, current)))
    }

    /// Guesses the base path from the links in `pages`, in a few other pages and in the sitemap.
    pub fn base_path<'a>(&self, pages: impl Iterator<Item = &'a [u8]>) -> Option<BasePath> {
        const SAMPLE: usize = 10;
        // A 404 page may hold the links of an earlier run.
        let others = self.pages().filter(|file| *file != "index.html" && !file.contains("404"));
        let others = others.take(SAMPLE).filter_map(|file| self.folder.text(file));
        let pages = Vec::from_iter(pages.map(|page| Decoded::page(page).text));
        let clues = Clues {
            own: pages.iter().flat_map(|page| links(page)).collect(),
            base: pages.iter().find_map(|page| declared_base(page)),
            others: others.flat_map(|html| links(&html)).collect(),
            home: &self.front_page,
            sitemap: self.sitemap.pages.iter().map(|url| url.path().into()).collect(),
        };
        clues.base_path(|file| self.files.contains(file))
    }

    /// The site's hosts, going by the front page's canonical link, GitHub's `CNAME` file and the sitemap,
    /// or else by the full addresses with which the front page names the site's files.
    fn hosts(&self, base: &BasePath) -> Hosts {
        let canonical = PublishedPage::read(&self.front_page, local_url(&base.url())).canonical();
        let cname = self.folder.text("CNAME").unwrap_or_default();
        let mut hosts = Hosts::of(canonical.iter().filter_map(Url::host_str).chain([cname.trim()]));
        hosts.add_host_of(&self.sitemap.pages, &base.url());
        if hosts.is_empty() {
            let names_file = |url: &Url| {
                let path = decode(url.path());
                let inner = path.strip_prefix(&base.0).filter(|inner| !inner.is_empty());
                inner.is_some_and(|inner| self.folder.file_at(inner).is_some())
            };
            let links = BTreeSet::from_iter(links(&self.front_page));
            let urls: Vec<Url> =
                links.iter().filter_map(|link| Url::parse(link).ok()).filter(names_file).collect();
            // Another site may have an `/about/` too, so one such address says nothing.
            let is_repeated =
                |url: &&Url| urls.iter().filter(|it| it.host() == url.host()).nth(1).is_some();
            hosts.add_host_of(&Vec::from_iter(urls.iter().filter(is_repeated).cloned()), "");
        }
        hosts
    }

    /// The pages that the 404 page may suggest. `error_pages` are files that are not among them.
    pub fn list(&self, config: &Config, error_pages: &[&str]) -> Result<Listing, Error> {
        let base = &config.site.base_path;
        let hosts = self.hosts(base);
        let survey = Survey {
            folder: &self.folder,
            base,
            barriers: Barriers::read(&self.folder, base, &hosts)?,
            hosts,
            include: Patterns::new(&config.not_found.include, false).map_err(Error::Glob)?,
            exclude: Patterns::new(&config.not_found.exclude, true).map_err(Error::Glob)?,
        };
        let pages: Vec<&String> =
            self.pages().filter(|it| !error_pages.contains(&it.as_str())).collect();
        let mut contents = Contents::default();
        let mut leads = survey.leads_from_sitemap(&self.sitemap.pages);
        // A folder with at most a front page is that of a site that a server renders.
        if !self.is_sitemap_named && pages.len() > 1 {
            for lead in leads.iter_mut().filter(|lead| !lead.has_file()) {
                lead.weakness.get_or_insert(Omission::NoFile);
            }
        }
        if !pages.is_empty() {
            leads.extend(survey.leads_from_links(&mut contents));
            leads.extend(survey.leads_from_files(pages));
        }
        contents.extend(error_pages.iter().map(|&file| (file.into(), Err(Omission::NotFoundPage))));

        let mut listing = survey.conclude(&leads, contents);
        listing.warnings.extend(self.sitemap.errors.iter().map(Error::to_string));
        listing.warnings.extend(self.sitemap.warnings.iter().cloned());
        let root = files::display(&self.folder.path);
        let is_unlinked = |(_, omission): &(String, Omission)| *omission == Omission::Unlinked;
        if self.front_page.is_empty() && listing.left_out.iter().any(is_unlinked) {
            listing.warnings.push(format!("{root} has no index.html to follow links from"));
        } else if leads.is_empty() && self.sitemap.errors.is_empty() {
            listing
                .warnings
                .push(format!("{root} has no page to suggest; is it the published folder?"));
        }
        Ok(listing)
    }
}
