//! Finds the files in folders.

use super::{Cause, FileError, Reason, Selection, is_stdin};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

pub struct Input {
    pub path: PathBuf,
    pub reason: Reason,
}

/// The files that `paths` name, with folders walked in name order. Links are followed last, so that
/// a file is found once, and by its own name if it can be.
pub fn find(paths: &[PathBuf], selection: &Selection) -> Vec<Result<Input, FileError>> {
    let mut walk =
        Walk { selection, found: Vec::new(), links: VecDeque::new(), seen: FxHashSet::default() };
    for path in paths {
        if !is_stdin(path) && path.is_dir() {
            walk.folder(path);
        } else if selection.filters_named && !is_stdin(path) {
            if path.ancestors().skip(1).all(|folder| selection.enters(folder)) {
                walk.file(path.clone());
            }
        } else if walk.is_new(path) {
            walk.found.push(Ok(Input { path: path.clone(), reason: Reason::Named }));
        }
    }
    while let Some(link) = walk.links.pop_front() {
        if link.is_dir() {
            walk.folder(&link);
        } else if link.is_file() || !link.exists() {
            walk.file(link);
        }
    }
    walk.found
}

/// The files that `paths` name, and those in the folders among them whose names have this ending.
pub fn find_ending(paths: &[PathBuf], ending: &str) -> Result<Vec<PathBuf>, FileError> {
    let selection = Selection::default();
    let mut found = Vec::new();
    for path in paths {
        let is_entered = |entry: &DirEntry| entry.depth() == 0 || selection.enters(entry.path());
        for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_entered) {
            let entry = entry.map_err(|error| {
                let place = error.path().unwrap_or(path).to_owned();
                Cause::Read(error.into_io_error().unwrap_or(io::ErrorKind::Other.into())).at(&place)
            })?;
            let is_wanted =
                entry.depth() == 0 || super::lowercase_name(entry.path()).ends_with(ending);
            found.extend((is_wanted && !entry.path().is_dir()).then(|| entry.into_path()));
        }
    }
    let mut seen = FxHashSet::default();
    found.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    Ok(found)
}

/// Every file that a host would serve from `root`, as a path from there with forward slashes.
pub fn published(root: &Path) -> Result<Vec<String>, FileError> {
    std::fs::read_dir(root).map_err(|error| Cause::Read(error).at(root))?;
    let is_private = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() > 0 && (name.starts_with('.') || name == "node_modules")
    };
    // A broken link or a loop is no page.
    let entries = WalkDir::new(root).follow_links(true).into_iter();
    let files = entries.filter_entry(|entry| !is_private(entry)).flatten();
    let paths = files.filter(|entry| entry.file_type().is_file()).filter_map(|entry| {
        Some(
            entry.path().strip_prefix(root).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"),
        )
    });
    Ok(paths.collect())
}

struct Walk<'a> {
    selection: &'a Selection,
    found: Vec<Result<Input, FileError>>,
    links: VecDeque<PathBuf>,
    /// The real paths of the folders that were walked, and of the files found other than in those.
    seen: FxHashSet<PathBuf>,
}

impl Walk<'_> {
    fn file(&mut self, path: PathBuf) {
        if let Some(reason) = self.selection.reason(&path)
            && self.is_new(&path)
        {
            self.found.push(Ok(Input { path, reason }));
        }
    }

    fn folder(&mut self, root: &Path) {
        let real_root = root.canonicalize().unwrap_or_else(|_| root.into());
        let real = |entry: &DirEntry| {
            real_root.join(entry.path().strip_prefix(root).expect("it is below the root"))
        };
        let mut entries =
            WalkDir::new(root).sort_by(|a, b| a.file_name().cmp(b.file_name())).into_iter();
        while let Some(entry) = entries.next() {
            match entry {
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    self.found.push(Err(Cause::Read(io::Error::from(error)).at(&path)));
                }
                Ok(entry) => {
                    let is_skipped = entry.depth() > 0
                        && !entry.file_type().is_file()
                        && !self.selection.enters(entry.path());
                    if entry.depth() == 0 || entry.file_type().is_dir() {
                        if is_skipped || !self.seen.insert(real(&entry)) {
                            entries.skip_current_dir();
                        }
                    } else if entry.path_is_symlink() {
                        self.links.extend((!is_skipped).then(|| entry.into_path()));
                    } else if entry.file_type().is_file()
                        && let Some(reason) = self.selection.reason(entry.path())
                        && !self.seen.contains(&real(&entry))
                    {
                        self.found.push(Ok(Input { path: entry.into_path(), reason }));
                    }
                }
            }
        }
    }

    fn is_new(&mut self, file: &Path) -> bool {
        let real = file.canonicalize().unwrap_or_else(|_| file.into());
        let was_walked = real.parent().is_some_and(|folder| self.seen.contains(folder))
            && real.is_file()
            && self.selection.reason(file).is_some()
            && self.selection.reason(&real).is_some();
        !was_walked && self.seen.insert(real)
    }
}
