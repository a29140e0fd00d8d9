//! Writes files so that a kill loses nothing, and each stays what it was: its links, owner, mode
//! and extended attributes are kept.

use super::system::{self, Kind, Readers};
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

/// Writes the files. All are prepared first, so that a full disk or a read-only file changes none of them.
pub fn write_all<'a>(
    files: impl IntoIterator<Item = (PathBuf, &'a [u8])>,
) -> Result<(), FileError> {
    let prepared = files.into_iter().map(|(path, bytes)| Ok((prepare(&path, bytes)?, path, bytes)));
    for (plan, path, bytes) in prepared.collect::<Result<Vec<_>, FileError>>()? {
        match plan {
            Plan::Rename { staged, target } => {
                staged.move_to(&target).map_err(|error| Cause::Write(error).at(&path))?;
            }
            Plan::Overwrite { copy } => overwrite(&path, bytes, copy)?,
        }
    }
    Ok(())
}

pub fn remove(path: &Path) -> Result<(), FileError> {
    system::remove(path).map_err(|error| Cause::Write(error).at(path))
}

/// Writes a file that must not exist yet.
pub fn create(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let written = Staged::beside(path, bytes, Readers::Usual).and_then(|staged| {
        system::create(path, Readers::Usual).and_then(|()| staged.move_to(path))
    });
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
    /// Writes in place, for a file that a new one cannot stand in for, such as one with a second hard link.
    /// The `copy` of the new content stays until the file is whole again.
    Overwrite {
        copy: Staged,
    },
}

fn prepare(path: &Path, bytes: &[u8]) -> Result<Plan, FileError> {
    let failure = |error| Cause::Write(error).at(path);
    require_regular(path)?;
    // Replace what a link points to, not the link.
    let Ok(target) = system::real_path(path) else {
        return Ok(Plan::Rename {
            staged: Staged::beside(path, bytes, Readers::Usual).map_err(failure)?,
            target: path.into(),
        });
    };
    let existing = system::status(&target).map_err(failure)?;
    // Opening it would not tell, since root may write to any file.
    if existing.is_read_only {
        return Err(Cause::ReadOnly.at(path));
    }
    system::try_open(&target).map_err(failure)?;
    // The content may be private, so nobody else can read it before it has the file's own mode.
    match Staged::beside(&target, bytes, Readers::Owner) {
        Ok(staged)
            if existing.hard_links < 2 && system::copy_metadata(&target, &staged.0).is_ok() =>
        {
            Ok(Plan::Rename { staged, target })
        }
        Ok(copy) => Ok(Plan::Overwrite { copy }),
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            let elsewhere = system::temporary_folder().join(target.file_name().unwrap_or_default());
            let copy = Staged::beside(&elsewhere, bytes, Readers::Owner).map_err(failure)?;
            Ok(Plan::Overwrite { copy })
        }
        Err(error) => Err(failure(error)),
    }
}

/// A hidden file, which is removed unless it is moved into place or kept.
struct Staged(PathBuf);

impl Staged {
    fn beside(target: &Path, bytes: &[u8], readers: Readers) -> io::Result<Self> {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let folder = super::folder_of(target);
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        // The whole name has to fit in 255 bytes.
        let name = &name[..name.floor_char_boundary(200)];
        system::make_folders(folder)?;
        loop {
            let number = COUNT.fetch_add(1, Ordering::Relaxed);
            let path = folder.join(format!(".ampgen-{number}-{name}.tmp"));
            match system::create(&path, readers) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
                created => created?,
            }
            let staged = Self(path);
            return system::overwrite(&staged.0, bytes).map(|()| staged);
        }
    }

    fn move_to(self, target: &Path) -> io::Result<()> {
        system::rename(&self.0, target)?;
        // Another run may take the name now.
        self.keep();
        Ok(())
    }

    fn keep(mut self) -> PathBuf {
        std::mem::take(&mut self.0)
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        if !self.0.as_os_str().is_empty() {
            system::remove(&self.0).ok();
        }
    }
}

/// Writes a file in place, and puts the old content back on failure. If that fails too, `copy` is kept.
fn overwrite(path: &Path, bytes: &[u8], copy: Staged) -> Result<(), FileError> {
    let old = system::read(Some(path), u32::MAX.into()).map_err(|it| Cause::Read(it).at(path))?;
    system::overwrite(path, bytes).map_err(|error| match system::overwrite(path, &old) {
        Ok(()) => Cause::Write(error).at(path),
        Err(_) => Cause::Damaged { error, copy: copy.keep() }.at(path),
    })
}
