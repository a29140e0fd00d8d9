//! Reads a published site: its pages, its sitemaps and the folder that it is served from.

use super::Error;
use super::on_disk::below;
use crate::files::{self, Served, system};
use crate::markup::Named;
use crate::markup::charset::Decoded;
use crate::site::config::BasePath;
use crate::site::listing::base_path::{Clues, links};
use crate::site::listing::sitemap::{self, Sitemap};
use crate::site::listing::{self, Entry, Head};
use crate::text::url;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct Published {
    root: PathBuf,
    /// From the root, with forward slashes.
    files: BTreeSet<String>,
}

/// The list for a `sitemap` setting, which may also name the published folder.
pub fn list_at(path: &Path, base: &BasePath) -> Result<String, Error> {
    if system::is_folder(path) {
        let site = Published::read(path)?;
        return Ok(site.to_json(site.entries(base), base));
    }
    let urls = read_sitemap(path)?;
    let site = Published::at(files::folder_of(path));
    Ok(site.to_json(site.entries_at(urls, base), base))
}

/// The paths of the pages in a sitemap, or in those that it is the index of.
pub fn read_sitemap(path: &Path) -> Result<Vec<String>, Error> {
    let parse = |path: &Path| {
        sitemap::parse(&files::read_text(path)?)
            .map_err(|error| Error::Sitemap { path: files::display(path), error })
    };
    let parts = match parse(path)? {
        Sitemap::Pages(urls) => return Ok(urls),
        Sitemap::Index(parts) => parts,
    };
    let mut urls = Vec::new();
    for part in parts {
        // The address begins with the base path, which the folder lacks.
        let address = url::decode(&part);
        let rests = address.match_indices('/').map(|(slash, _)| &address[slash + 1..]);
        let mut places =
            rests.filter(|rest| is_inside(rest)).map(|rest| below(files::folder_of(path), rest));
        let file = places.find(|file| {
            system::is_file(file) && system::real_path(file).ok() != system::real_path(path).ok()
        });
        let missing = || Error::MissingSitemap { index: files::display(path), url: part.clone() };
        if let Sitemap::Pages(pages) = parse(&file.ok_or_else(missing)?)? {
            urls.extend(pages);
        }
    }
    Ok(urls)
}

/// Whether a path from an address stays in the folder that it is joined to.
pub fn is_inside(path: &str) -> bool {
    !path.split('/').any(|part| part == ".." || part.contains(['\\', ':']))
}

impl Published {
    /// Without looking at what is in it.
    fn at(root: &Path) -> Self {
        Self { root: root.into(), files: BTreeSet::new() }
    }

    pub fn read(root: &Path) -> Result<Self, Error> {
        let mut site = Self::at(root);
        for found in files::find(&[root.into()], &Served) {
            site.files.extend(found?.path.strip_prefix(root).ok().map(files::display));
        }
        Ok(site)
    }

    fn pages(&self) -> impl Iterator<Item = &String> {
        self.files.iter().filter(|file| files::named(file.as_ref()) == Named::Page)
    }

    fn html(&self, file: &str) -> String {
        let bytes = files::read(&below(&self.root, file)).unwrap_or_default();
        Decoded::page(&bytes).text.into()
    }

    /// The pages in the site's own sitemap, if it has one that can be read.
    pub fn own_sitemap(&self) -> Vec<String> {
        read_sitemap(&self.root.join("sitemap.xml")).unwrap_or_default()
    }

    /// By the links in `pages`, in a few others and in the sitemap.
    pub fn base_path<'a>(&self, pages: impl Iterator<Item = &'a [u8]>) -> Option<BasePath> {
        const SAMPLE: usize = 10;
        let own: Vec<String> = pages.flat_map(|page| links(&Decoded::page(page).text)).collect();
        // A 404 page may hold the links of an earlier run.
        let others = self.pages().filter(|file| {
            *file != "index.html" && !file.contains("404") && !file.contains(".ampgen.")
        });
        let others = others.take(SAMPLE).flat_map(|file| links(&self.html(file)));
        let clues = Clues { own, others: others.collect(), home: self.html("index.html") };
        clues.base_path(|file| self.files.contains(file), || self.own_sitemap())
    }

    /// Every page in the folder that a visitor may be sent to.
    pub fn entries(&self, base: &BasePath) -> Vec<Entry> {
        let pages: Vec<&String> = self.pages().collect();
        let entry =
            |file: &String| self.entry(base.url_of(listing::address_of(file)), Some(file.clone()));
        pages.into_par_iter().filter_map(entry).collect()
    }

    /// The pages at these addresses, with what their files say where they are in the folder.
    pub fn entries_at(&self, urls: Vec<String>, base: &BasePath) -> Vec<Entry> {
        let file_of = |address: &str| {
            let address = url::decode(address);
            let path = address.strip_prefix(&base.0).filter(|path| is_inside(path))?;
            let is_page = |file: &String| {
                files::named(file.as_ref()) == Named::Page
                    && system::is_file(&below(&self.root, file))
            };
            listing::files_at(path).into_iter().find(is_page)
        };
        urls.into_par_iter()
            .filter_map(|url| {
                let file = file_of(&url);
                self.entry(url, file)
            })
            .collect()
    }

    fn entry(&self, url: String, file: Option<String>) -> Option<Entry> {
        let head = file.as_ref().map(|file| match files::read_start(&below(&self.root, file)) {
            start if listing::has_whole_head(&start) => Head::read(&Decoded::page(&start).text),
            _ => Head::read(&self.html(file)),
        });
        let is_listed =
            head.as_ref().is_none_or(|head| head.is_listed) && !listing::is_error_page(&url);
        is_listed.then(|| Entry { url, file, title: head.and_then(|head| head.title) })
    }

    pub fn to_json(&self, entries: Vec<Entry>, base: &BasePath) -> String {
        listing::to_json(entries, base, |files| {
            files.into_par_iter().map(|file| listing::heading(&self.html(file))).collect()
        })
    }
}
