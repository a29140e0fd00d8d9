//! Finds the files in folders, one at a time.

use super::system::{self, Kind};
use super::{Cause, FileError, is_stdin};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Which files a walk takes.
pub trait Filter {
    /// Why a file is taken.
    type Reason;
    /// The reason to take a file that the user has named. None if it has to pass the filter too.
    fn named(&self) -> Option<Self::Reason>;
    fn enters(&self, folder: &Path) -> bool;
    fn reason(&self, file: &Path) -> Option<Self::Reason>;

    /// The reason to take a file, if a walk would enter every folder of its path.
    fn reason_if_reached(&self, file: &Path) -> Option<Self::Reason> {
        self.reason(file).filter(|_| file.ancestors().skip(1).all(|folder| self.enters(folder)))
    }
}

pub struct Found<Reason> {
    pub path: PathBuf,
    pub reason: Reason,
}

/// The files that `paths` name, with folders walked in name order. Links are followed last, so that
/// a file is found once, and by its own name if it can be.
pub fn find<'a, F: Filter>(paths: &'a [PathBuf], filter: &'a F) -> Walk<'a, F> {
    Walk {
        filter,
        named: paths.iter(),
        open: Vec::new(),
        links: VecDeque::new(),
        folders: FxHashSet::default(),
        files: FxHashSet::default(),
    }
}

pub struct Walk<'a, F> {
    filter: &'a F,
    named: std::slice::Iter<'a, PathBuf>,
    open: Vec<Folder>,
    links: VecDeque<PathBuf>,
    /// The real paths of the folders that were walked.
    folders: FxHashSet<PathBuf>,
    /// The real paths of the files that were found other than in a folder.
    files: FxHashSet<PathBuf>,
}

struct Folder {
    path: PathBuf,
    real: PathBuf,
    entries: std::vec::IntoIter<(OsString, Kind)>,
}

type Step<F> = Option<Result<Found<<F as Filter>::Reason>, FileError>>;

fn real_or_own(path: &Path) -> PathBuf {
    system::real_path(path).unwrap_or_else(|_| path.into())
}

impl<F: Filter> Iterator for Walk<'_, F> {
    type Item = Result<Found<F::Reason>, FileError>;

    fn next(&mut self) -> Step<F> {
        loop {
            let found = if !self.open.is_empty() {
                self.next_entry()
            } else if let Some(path) = self.named.next() {
                self.start_at(path)
            } else {
                let link = self.links.pop_front()?;
                match system::kind(&link) {
                    Some(Kind::Folder) => self.enter(real_or_own(&link), link),
                    Some(Kind::File) | None => self.lone_file(self.filter.reason(&link), link),
                    _ => None,
                }
            };
            if found.is_some() {
                return found;
            }
        }
    }
}

impl<F: Filter> Walk<'_, F> {
    fn start_at(&mut self, path: &Path) -> Step<F> {
        if !is_stdin(path) && system::is_folder(path) {
            return self.enter(real_or_own(path), path.into());
        }
        let reason = self.filter.named().or_else(|| self.filter.reason_if_reached(path));
        self.lone_file(reason, path.into())
    }

    fn enter(&mut self, real: PathBuf, path: PathBuf) -> Step<F> {
        if self.folders.insert(real.clone()) {
            let mut entries = match system::list(&path) {
                Ok(entries) => entries,
                Err(error) => return Some(Err(Cause::Read(error).at(&path))),
            };
            entries.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
            self.open.push(Folder { path, real, entries: entries.into_iter() });
        }
        None
    }

    fn next_entry(&mut self) -> Step<F> {
        let folder = self.open.last_mut()?;
        let Some((name, kind)) = folder.entries.next() else {
            self.open.pop();
            return None;
        };
        let path = folder.path.join(&name);
        match kind {
            Kind::File
                if self.files.is_empty() || !self.files.contains(&folder.real.join(&name)) =>
            {
                return self.filter.reason(&path).map(|reason| Ok(Found { path, reason }));
            }
            Kind::Folder if self.filter.enters(&path) => {
                let real = folder.real.join(name);
                return self.enter(real, path);
            }
            Kind::Link if self.filter.enters(&path) => self.links.push_back(path),
            _ => {}
        }
        None
    }

    fn lone_file(&mut self, reason: Option<F::Reason>, path: PathBuf) -> Step<F> {
        let reason = reason?;
        let real = real_or_own(&path);
        let was_walked = real.parent().is_some_and(|folder| self.folders.contains(folder))
            && system::is_file(&real)
            && self.filter.reason(&path).is_some()
            && self.filter.reason(&real).is_some();
        (!was_walked && self.files.insert(real)).then_some(Ok(Found { path, reason }))
    }
}
