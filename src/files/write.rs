//! Writes files so that each is either old or new, never half written.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Writes every file beside its place first, so that a full disk changes none of them.
pub fn write_all<'a>(files: impl IntoIterator<Item = (PathBuf, &'a [u8])>) -> Result<(), String> {
    let staged = files.into_iter().map(|(path, bytes)| {
        // Replace what a link points to, not the link.
        let target = fs::canonicalize(&path).unwrap_or_else(|_| path.clone());
        stage(&target, bytes).map(|file| (file, target)).map_err(|cause| failure(&path, &cause))
    });
    for (file, target) in staged.collect::<Result<Vec<_>, _>>()? {
        file.persist(&target).map_err(|error| failure(&target, &error.error))?;
    }
    Ok(())
}

/// Writes a file that must not exist yet.
pub fn create(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let written = stage(path, bytes)
        .and_then(|file| file.persist_noclobber(path).map_err(|error| error.error));
    written.map(drop).map_err(|cause| match cause.kind() {
        io::ErrorKind::AlreadyExists => {
            format!("{} already exists, and was left as it is", path.display())
        }
        _ => failure(path, &cause),
    })
}

fn stage(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder =
        target.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let existing = fs::metadata(target).ok();
    if existing.as_ref().is_some_and(fs::Metadata::is_dir) {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    // A temporary file is private by default, and a web server has to read this one.
    let mut file = tempfile::Builder::new()
        .prefix(".ampgen-")
        .make_in(folder, |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file().sync_all()?;
    Ok(file)
}

fn failure(path: &Path, cause: &io::Error) -> String {
    format!("cannot write {}: {cause}", path.display())
}
