//! Writes files so that each is either old or new, and stays what it was: its links, owner, mode
//! and extended attributes are kept.

use super::{Cause, FileError};
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Fails for a folder, a pipe or a device, without opening it. A missing file passes.
pub fn require_regular(path: &Path) -> Result<(), FileError> {
    match fs::metadata(path) {
        Ok(existing) if !existing.is_file() => Err(Cause::NotRegular.at(path)),
        _ => Ok(()),
    }
}

pub fn is_writable(path: &Path) -> bool {
    fs::metadata(path)
        .is_ok_and(|existing| existing.is_file() && !existing.permissions().readonly())
}

/// Prepares every file first, so that a full disk or a read-only file changes none of them.
pub fn write_all<'a>(
    files: impl IntoIterator<Item = (PathBuf, &'a [u8])>,
) -> Result<(), FileError> {
    let prepared = files.into_iter().map(|(path, bytes)| Ok((prepare(&path, bytes)?, path, bytes)));
    for (plan, path, bytes) in prepared.collect::<Result<Vec<_>, FileError>>()? {
        let written = match plan {
            Plan::Rename { staged, target } => {
                staged.persist(target).map(drop).map_err(|error| error.error)
            }
            Plan::Overwrite(file) => overwrite(file, bytes),
        };
        written.map_err(|error| Cause::Write(error).at(&path))?;
    }
    Ok(())
}

pub fn remove(path: &Path) -> Result<(), FileError> {
    fs::remove_file(path).map_err(|error| Cause::Write(error).at(path))
}

/// Writes a file that must not exist yet.
pub fn create(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let written = stage(path, bytes)
        .and_then(|file| file.persist_noclobber(path).map_err(|error| error.error));
    written.map(drop).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Cause::Exists.at(path),
        _ => Cause::Write(error).at(path),
    })
}

enum Plan {
    Rename {
        staged: NamedTempFile,
        target: PathBuf,
    },
    /// For a file that a new one cannot stand in for, such as one with a second hard link.
    Overwrite(File),
}

fn prepare(path: &Path, bytes: &[u8]) -> Result<Plan, FileError> {
    let failure = |error| Cause::Write(error).at(path);
    require_regular(path)?;
    // Replace what a link points to, not the link.
    let Ok(target) = fs::canonicalize(path) else {
        return Ok(Plan::Rename {
            staged: stage(path, bytes).map_err(failure)?,
            target: path.into(),
        });
    };
    let existing = fs::metadata(&target).map_err(failure)?;
    // Opening it would not tell, since root may write to any file.
    if existing.permissions().readonly() {
        return Err(Cause::ReadOnly.at(path));
    }
    let file = File::options().read(true).write(true).open(&target).map_err(failure)?;
    match stage(&target, bytes) {
        Ok(staged) if imitate(staged.path(), &target, &existing).is_ok() => {
            Ok(Plan::Rename { staged, target })
        }
        Err(error) if error.kind() != ErrorKind::PermissionDenied => Err(failure(error)),
        _ => Ok(Plan::Overwrite(file)),
    }
}

/// Writes the bytes to a new file beside `target`.
fn stage(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = super::folder_of(target);
    fs::create_dir_all(folder)?;
    // A temporary file is private by default, and a web server has to read this one.
    let mut file = tempfile::Builder::new()
        .prefix(".ampgen-")
        .make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// Makes `staged` the same as `original` in all but its content, or fails.
fn imitate(staged: &Path, original: &Path, metadata: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, chown};
        if metadata.nlink() > 1 {
            return Err(ErrorKind::TooManyLinks.into());
        }
        chown(staged, Some(metadata.uid()), Some(metadata.gid()))?;
    }
    for name in xattr::list(original).into_iter().flatten() {
        xattr::set(staged, &name, &xattr::get(original, &name)?.unwrap_or_default())?;
    }
    fs::set_permissions(staged, metadata.permissions())
}

/// Puts the old content back if the new one cannot be written.
fn overwrite(mut file: File, bytes: &[u8]) -> io::Result<()> {
    let mut old = Vec::new();
    file.read_to_end(&mut old)?;
    let mut write = |content: &[u8]| {
        file.rewind()?;
        file.write_all(content)?;
        file.set_len(content.len() as u64)?;
        file.sync_all()
    };
    write(bytes).inspect_err(|_| drop(write(&old)))
}
