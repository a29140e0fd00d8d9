//! Reads a sitemap from the disk, with all those that it is the index of.

use super::PublishedFolder;
use crate::cli::Error;
use crate::files;
use crate::site::listing::sitemap::{self, MAX_BYTES, Sitemap};
use crate::text::url::decode;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};
use url::Url;

#[derive(Default)]
pub struct Sitemaps {
    pub pages: Vec<Url>,
    /// Why some could not be read.
    pub errors: Vec<Error>,
}

impl Sitemaps {
    pub fn read(path: &Path) -> Self {
        let mut all = Self::default();
        let mut pending = vec![PathBuf::from(path)];
        let mut seen =
            FxHashSet::from_iter(path.file_name().map(|name| files::display(name.as_ref())));
        let folder = PublishedFolder::open(files::folder_of(path));
        while let Some(path) = pending.pop() {
            match (parse(&path), &folder) {
                (Ok(Sitemap::Pages(pages)), _) => all.pages.extend(pages),
                (Ok(Sitemap::Index(parts)), Ok(folder)) => {
                    for part in parts.iter().rev() {
                        match find_part(folder, part, &path) {
                            Some(file) if seen.contains(&file) => {}
                            Some(file) => {
                                pending.push(files::below(&folder.path, &file));
                                seen.insert(file);
                            }
                            None => all.errors.push(Error::MissingSitemap {
                                index: files::display(&path),
                                url: part.path().into(),
                            }),
                        }
                    }
                }
                (Ok(Sitemap::Index(_)), Err(_)) => {}
                (Err(error), _) => all.errors.push(error),
            }
        }
        all.errors.extend(folder.err().map(Error::File));
        all
    }

    /// The pages, for a sitemap that the owner has named and so counts on.
    pub fn whole(self) -> Result<Vec<Url>, Error> {
        self.errors.into_iter().next().map_or(Ok(self.pages), Err)
    }
}

fn parse(path: &Path) -> Result<Sitemap, Error> {
    sitemap::parse(&files::read_up_to(path, MAX_BYTES)?)
        .map_err(|error| Error::Sitemap { path: files::display(path), error })
}

/// A part's address begins with the base path, which the folder lacks, so each of its ends is tried.
fn find_part(folder: &PublishedFolder, part: &Url, index: &Path) -> Option<String> {
    let address = decode(part.path());
    let ends = address.match_indices('/').map(|(slash, _)| &address[slash + 1..]);
    let mut found = ends.filter_map(|end| folder.file(end)?.real_path);
    found.find(|file| files::display(&files::below(&folder.path, file)) != files::display(index))
}
