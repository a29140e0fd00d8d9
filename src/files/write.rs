//! Writes files so that each is either old or new, and stays what it was: its links, owner, mode
//! and extended attributes are kept.

use super::system::{self, Kind};
use super::{Cause, FileError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

/// Fails for a folder, a pipe or a device, without opening it. A missing file passes.
pub fn require_regular(path: &Path) -> Result<(), FileError> {
    if system::kind(path).is_none_or(|kind| kind == Kind::File) {
        Ok(())
    } else {
        Err(Cause::NotRegular.at(path))
    }
}

pub fn is_writable(path: &Path) -> bool {
    system::status(path).is_ok_and(|status| status.kind == Kind::File && !status.is_read_only)
}

/// Prepares every file first, so that a full disk or a read-only file changes none of them.
pub fn write_all<'a>(
    files: impl IntoIterator<Item = (PathBuf, &'a [u8])>,
) -> Result<(), FileError> {
    let prepared = files.into_iter().map(|(path, bytes)| Ok((prepare(&path, bytes)?, path, bytes)));
    for (plan, path, bytes) in prepared.collect::<Result<Vec<_>, FileError>>()? {
        let written = match plan {
            Plan::Rename { staged, target } => staged.move_to(&target),
            Plan::Overwrite => overwrite(&path, bytes),
        };
        written.map_err(|error| Cause::Write(error).at(&path))?;
    }
    Ok(())
}

pub fn remove(path: &Path) -> Result<(), FileError> {
    system::remove(path).map_err(|error| Cause::Write(error).at(path))
}

/// Writes a file that must not exist yet.
pub fn create(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let written = Staged::beside(path, bytes)
        .and_then(|staged| system::create(path).and_then(|()| staged.move_to(path)));
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Cause::Exists.at(path),
        _ => Cause::Write(error).at(path),
    })
}

enum Plan {
    Rename {
        staged: Staged,
        target: PathBuf,
    },
    /// For a file that a new one cannot stand in for, such as one with a second hard link.
    Overwrite,
}

fn prepare(path: &Path, bytes: &[u8]) -> Result<Plan, FileError> {
    let failure = |error| Cause::Write(error).at(path);
    require_regular(path)?;
    // Replace what a link points to, not the link.
    let Ok(target) = system::real_path(path) else {
        return Ok(Plan::Rename {
            staged: Staged::beside(path, bytes).map_err(failure)?,
            target: path.into(),
        });
    };
    let existing = system::status(&target).map_err(failure)?;
    // Opening it would not tell, since root may write to any file.
    if existing.is_read_only {
        return Err(Cause::ReadOnly.at(path));
    }
    system::try_open(&target).map_err(failure)?;
    match Staged::beside(&target, bytes) {
        Ok(staged) if existing.hard_links < 2 && system::imitate(&staged.0, &target).is_ok() => {
            Ok(Plan::Rename { staged, target })
        }
        Err(error) if error.kind() != ErrorKind::PermissionDenied => Err(failure(error)),
        _ => Ok(Plan::Overwrite),
    }
}

/// A hidden file, which is removed unless it is moved into place.
struct Staged(PathBuf);

impl Staged {
    fn beside(target: &Path, bytes: &[u8]) -> io::Result<Self> {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let folder = super::folder_of(target);
        system::make_folders(folder)?;
        loop {
            let path = folder.join(format!(".ampgen-{}", COUNT.fetch_add(1, Ordering::Relaxed)));
            match system::create(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
                created => created?,
            }
            let staged = Self(path);
            return system::overwrite(&staged.0, bytes).map(|()| staged);
        }
    }

    fn move_to(mut self, target: &Path) -> io::Result<()> {
        system::rename(&self.0, target)?;
        // Another run may take the name now.
        self.0.clear();
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        if !self.0.as_os_str().is_empty() {
            system::remove(&self.0).ok();
        }
    }
}

/// Puts the old content back if the new one cannot be written.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = system::read(Some(path), u32::MAX.into())?;
    system::overwrite(path, bytes).inspect_err(|_| drop(system::overwrite(path, &old)))
}
