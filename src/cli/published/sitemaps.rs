//! Reads a sitemap from the disk, with all those that it is the index of.

use super::folder::PublishedFolder;
use crate::cli::error::Error;
use crate::files;
use crate::site::listing::sitemap::{self, MAX_BYTES, Sitemap};
use crate::site::listing::sitemaps_in;
use crate::text::url::decode;
use crate::text::wording::{counted, quoted};
use rustc_hash::FxHashSet;
use std::path::Path;
use url::Url;

#[derive(Default)]
pub struct Sitemaps {
    pub pages: Vec<Url>,
    /// An error for each sitemap that could not be read.
    pub errors: Vec<Error>,
    /// What was passed over in the sitemaps that were read.
    pub warnings: Vec<String>,
}

impl Sitemaps {
    /// Reads the sitemap at the root of a site, or else those that its robots.txt names.
    pub fn of_site(root: &PublishedFolder) -> Self {
        if let Some(file) = ["sitemap.xml", "sitemap.xml.gz"].iter().find_map(|it| root.file(it)) {
            return Self::read(root, vec![file.path]);
        }
        let robots = root.text("robots.txt").unwrap_or_default();
        let named = Sitemap::of(sitemaps_in(&robots)).urls;
        Self::read(root, named.iter().filter_map(|url| find(root, url, "")).collect())
    }

    /// Reads a sitemap that the owner has named, and so counts on in full.
    pub fn named(path: &Path) -> Result<Self, Error> {
        let first = parse(path)?;
        let folder = PublishedFolder::open(files::folder_of(path))?;
        let name = files::display(path.file_name().unwrap_or_default().as_ref());
        let mut all = Self::default();
        let parts = all.add(first, &folder, &name);
        all.follow(&folder, parts, FxHashSet::from_iter([name]));
        if all.errors.is_empty() { Ok(all) } else { Err(all.errors.remove(0)) }
    }

    fn read(folder: &PublishedFolder, names: Vec<String>) -> Self {
        let mut all = Self::default();
        all.follow(folder, names, FxHashSet::default());
        all
    }

    fn follow(
        &mut self,
        folder: &PublishedFolder,
        names: Vec<String>,
        mut seen: FxHashSet<String>,
    ) {
        let mut pending = std::collections::VecDeque::from(names);
        while let Some(name) = pending.pop_front() {
            if seen.insert(name.clone()) {
                match parse(&files::below(&folder.path, &name)) {
                    Ok(sitemap) => pending.extend(self.add(sitemap, folder, &name)),
                    Err(error) => self.errors.push(error),
                }
            }
        }
    }

    /// Takes the pages of the sitemap called `name`, and gives the files of its parts.
    fn add(&mut self, sitemap: Sitemap, folder: &PublishedFolder, name: &str) -> Vec<String> {
        let shown = || files::display(&files::below(&folder.path, name));
        if let Some(first) = sitemap.strays.first() {
            let places = counted(sitemap.strays.len(), "place");
            self.warnings.push(format!(
                "{} has {places} with no full address, such as {}",
                shown(),
                quoted(first)
            ));
        }
        if !sitemap.is_index {
            self.pages.extend(sitemap.urls);
            return Vec::new();
        }
        let mut parts = Vec::new();
        for url in &sitemap.urls {
            match find(folder, url, name) {
                Some(part) => parts.push(part),
                None => self
                    .errors
                    .push(Error::MissingSitemap { index: shown(), url: url.path().into() }),
            }
        }
        parts
    }
}

fn parse(path: &Path) -> Result<Sitemap, Error> {
    sitemap::parse(&files::read_up_to(path, MAX_BYTES)?)
        .map_err(|error| Error::Sitemap { path: files::display(path), error })
}

/// The file of a sitemap, other than the `index` that names it. Its address begins with the base
/// path, which the folder lacks, so each of its ends is tried.
fn find(folder: &PublishedFolder, url: &Url, index: &str) -> Option<String> {
    let address = decode(url.path());
    let ends = address.match_indices('/').map(|(slash, _)| &address[slash + 1..]);
    ends.filter_map(|end| folder.file(end)?.real_path).find(|file| file != index)
}
