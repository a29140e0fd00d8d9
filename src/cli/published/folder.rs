//! A published folder, and the files that its addresses lead to.

use crate::files::{self, FileError, Served, system};
use crate::markup::Named;
use crate::markup::charset::Decoded;
use crate::site::listing;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct PublishedFolder {
    pub path: PathBuf,
    pub real_path: PathBuf,
}

/// A file of the published site. Its paths are from the published folder, with forward slashes.
#[derive(Clone)]
pub struct PublishedFile {
    pub path: String,
    /// Where links lead. None if that is outside the folder.
    pub real_path: Option<String>,
}

impl PublishedFile {
    pub fn is_page(&self) -> bool {
        is_page(&self.path)
    }
}

pub fn is_page(path: &str) -> bool {
    files::named(path.as_ref()) == Named::Page
}

impl PublishedFolder {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let unreadable = |error| files::Cause::Read(error).at(path);
        // Listing it shows that it is a folder.
        system::list(path).map_err(unreadable)?;
        Ok(Self { path: path.into(), real_path: system::real_path(path).map_err(unreadable)? })
    }

    /// Every file in the folder that is neither hidden nor behind a link to a folder.
    pub fn files(&self) -> Result<BTreeSet<String>, FileError> {
        let from_here =
            |path: PathBuf| files::display(path.strip_prefix(&self.path).unwrap_or(&path));
        files::find(std::slice::from_ref(&self.path), &Served)
            .map(|found| Ok(from_here(found?.path)))
            .collect()
    }

    pub fn file(&self, path: &str) -> Option<PublishedFile> {
        let stays_inside =
            |part: &str| part != ".." && !(system::is_windows() && part.contains(['\\', ':']));
        let place = files::below(&self.path, path);
        if !path.split('/').all(stays_inside) || !system::is_file(&place) {
            return None;
        }
        let real = system::real_path(&place).ok()?;
        let real_path = real.strip_prefix(&self.real_path).ok().map(files::display);
        Some(PublishedFile { path: path.into(), real_path })
    }

    /// The file that a host would send for a decoded path from the base path.
    pub fn file_at(&self, address: &str) -> Option<PublishedFile> {
        listing::files_at(address).iter().find_map(|path| self.file(path))
    }

    pub fn text(&self, path: &str) -> Option<String> {
        let bytes = files::read(&files::below(&self.path, path)).ok()?;
        Some(Decoded::page(&bytes).text.into())
    }
}
