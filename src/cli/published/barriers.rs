//! What a site keeps from search engines or behind a login, by the files that say so.

use super::folder::PublishedFolder;
use crate::files::{self, FileError, system};
use crate::site::config::BasePath;
use crate::site::listing::{Headers, Hosts, Htaccess, Omission, Robots};
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

pub struct Barriers {
    /// The published folder, and each one above it that is served too: `www` for `www/blog` at `/blog/`.
    levels: Vec<FolderRules>,
    /// Each folder's `.htaccess`, read when it is first needed.
    htaccess: Mutex<FxHashMap<PathBuf, Arc<Htaccess>>>,
}

struct FolderRules {
    folder: PathBuf,
    /// The path that it is served at, without its last slash.
    prefix: String,
    robots: Robots,
    headers: Headers,
}

/// The text of a file, which is empty if there is none.
fn optional_text(path: &Path) -> Result<String, FileError> {
    let bytes = if system::is_file(path) { files::read(path)? } else { Vec::new() };
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into())
}

/// The text of a host's config, which may stand in the project's folder, above the published one.
fn nearest_text(folder: &Path, name: &str) -> Result<String, FileError> {
    let nearest = folder.ancestors().map(|it| it.join(name)).find(|it| system::is_file(it));
    nearest.map_or(Ok(String::new()), |path| optional_text(&path))
}

impl Barriers {
    pub fn read(root: &PublishedFolder, base: &BasePath, hosts: &Hosts) -> Result<Self, FileError> {
        let mut levels = Vec::new();
        let mut prefix = base.0.trim_end_matches('/');
        for folder in root.real_path.ancestors() {
            let mut headers = Headers::default();
            headers.read_headers(&optional_text(&folder.join("_headers"))?, hosts);
            headers.read_redirects(&optional_text(&folder.join("_redirects"))?, hosts);
            headers.read_netlify_toml(&nearest_text(folder, "netlify.toml")?, hosts);
            headers.read_azure_config(&nearest_text(folder, "staticwebapp.config.json")?, hosts);
            levels.push(FolderRules {
                folder: folder.into(),
                prefix: prefix.into(),
                robots: Robots::parse(&optional_text(&folder.join("robots.txt"))?),
                headers,
            });
            match prefix.rsplit_once('/') {
                Some((outer, name)) if folder.ends_with(name) => prefix = outer,
                _ => break,
            }
        }
        Ok(Self { levels, htaccess: Mutex::default() })
    }

    /// What `judge` says of a decoded address from the host's root. Below a base path, rules may be
    /// written with it or without, so both are tried, unless the second would bar the whole site.
    fn with_and_without_base<T>(
        &self,
        address: &str,
        judge: impl Fn(&FolderRules, &str) -> Option<T>,
    ) -> Option<T> {
        self.levels.iter().find_map(|level| {
            let relative = address.strip_prefix(&level.prefix).filter(|_| !level.prefix.is_empty());
            judge(level, address)
                .or_else(|| judge(level, relative.filter(|_| judge(level, "/").is_none())?))
        })
    }

    pub fn robots_disallow(&self, address: &str) -> bool {
        self.with_and_without_base(address, |level, it| level.robots.disallows(it).then_some(()))
            .is_some()
    }

    pub fn omission_by_headers(&self, path: &str) -> Option<Omission> {
        self.with_and_without_base(path, |level, path| level.headers.omission(path))
    }

    /// What the `.htaccess` files say of the file at this path from the published folder.
    pub fn omission_by_htaccess(&self, file: &str) -> Option<Omission> {
        let root = &self.levels[0].folder;
        let inner = file.match_indices('/').map(|(slash, _)| files::below(root, &file[..slash]));
        let folders = self.levels.iter().rev().map(|level| level.folder.clone()).chain(inner);
        let all: Vec<Arc<Htaccess>> = folders.map(|folder| self.htaccess_in(folder)).collect();
        Htaccess::omission(
            all.iter().map(|file| &**file),
            &format!("{}/{file}", self.levels[0].prefix),
        )
    }

    fn htaccess_in(&self, folder: PathBuf) -> Arc<Htaccess> {
        let mut known = self.htaccess.lock().unwrap_or_else(PoisonError::into_inner);
        let read = |folder: &PathBuf| match optional_text(&folder.join(".htaccess")) {
            Ok(text) => Arc::new(Htaccess::parse(&text)),
            Err(_) => Arc::new(Htaccess::closed()),
        };
        known.entry(folder).or_insert_with_key(read).clone()
    }
}
