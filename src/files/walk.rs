//! Finds the files to lint.

use super::{Cause, FileError, is_stdin, named};
use crate::markup::Named;
use crate::markup::charset::Decoded;
use crate::markup::email::has_mime_headers;
use rustc_hash::FxHashSet;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

const SKIPPED_FOLDERS: &[&str] = &[".git", "node_modules"];

pub struct Input {
    pub path: PathBuf,
    /// The user named it, and not just a folder that holds it.
    pub is_named: bool,
}

/// The files that `paths` name, with folders walked in name order. Links are followed last, so that
/// a file is found once, and by its own name if it can be.
pub fn find(paths: &[PathBuf]) -> Vec<Result<Input, FileError>> {
    let mut walk = Walk::default();
    for path in paths {
        if !is_stdin(path) && path.is_dir() {
            walk.folder(path);
        } else if walk.is_new(path) {
            walk.found.push(Ok(Input { path: path.clone(), is_named: true }));
        }
    }
    while let Some(link) = walk.links.pop_front() {
        if link.is_dir() {
            walk.folder(&link);
        } else if (link.is_file() || !link.exists()) && is_wanted(&link) && walk.is_new(&link) {
            walk.found.push(Ok(Input { path: link, is_named: false }));
        }
    }
    walk.found
}

#[derive(Default)]
struct Walk {
    found: Vec<Result<Input, FileError>>,
    links: VecDeque<PathBuf>,
    /// The real paths of the folders that were walked, and of the files found other than in those.
    seen: FxHashSet<PathBuf>,
}

impl Walk {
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
                        && SKIPPED_FOLDERS.iter().any(|name| entry.file_name() == *name);
                    if entry.depth() == 0 || entry.file_type().is_dir() {
                        if is_skipped || !self.seen.insert(real(&entry)) {
                            entries.skip_current_dir();
                        }
                    } else if entry.path_is_symlink() {
                        self.links.extend((!is_skipped).then(|| entry.into_path()));
                    } else if entry.file_type().is_file()
                        && is_wanted(entry.path())
                        && !self.seen.contains(&real(&entry))
                    {
                        self.found.push(Ok(Input { path: entry.into_path(), is_named: false }));
                    }
                }
            }
        }
    }

    fn is_new(&mut self, file: &Path) -> bool {
        let real = file.canonicalize().unwrap_or_else(|_| file.into());
        let was_walked = real.parent().is_some_and(|folder| self.seen.contains(folder))
            && real.is_file()
            && is_wanted(&real);
        !was_walked && self.seen.insert(real)
    }
}

fn is_wanted(file: &Path) -> bool {
    let is_text = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    named(file) != Named::Nothing || (is_text && is_saved_message(file))
}

/// Mail clients save a message's source as `.txt`.
fn is_saved_message(file: &Path) -> bool {
    const HEADER_BYTES: u64 = 64 << 10;
    let mut start = Vec::new();
    let is_read =
        File::open(file).and_then(|file| file.take(HEADER_BYTES).read_to_end(&mut start)).is_ok();
    is_read && has_mime_headers(&Decoded::page(&start).text)
}
