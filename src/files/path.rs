//! Paths: how they are joined, told apart and shown.

use super::system;
use crate::markup::Named;
use std::path::{Path, PathBuf};

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The folder that a file is in, which is `.` for a bare name.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file at `path`, which has forward slashes, in `folder`.
pub fn below(folder: &Path, path: &str) -> PathBuf {
    path.split('/').fold(folder.into(), |path: PathBuf, part| path.join(part))
}

/// The path that is `written` in the file at `origin`, such as a config.
pub fn resolve(origin: &Path, written: &str) -> PathBuf {
    let path = system::path(written.as_ref());
    if system::is_absolute(&path) { path } else { origin.with_file_name("").join(path) }
}

pub fn named(path: &Path) -> Named {
    Named::by_extension(extension_of(&lowercase_name(path)))
}

fn extension_of(name: &str) -> &str {
    name.bytes().rposition(|byte| byte == b'.').map_or("", |dot| &name[dot + 1..])
}

pub fn lowercase_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// A path as reports show it: with forward slashes, which annotations need on every system.
pub fn display(path: &Path) -> String {
    if is_stdin(path) {
        return "<stdin>".into();
    }
    let shown =
        path.strip_prefix(".").ok().filter(|rest| !rest.as_os_str().is_empty()).unwrap_or(path);
    shown.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// A path as a diff names it. `patch` and `git apply` refuse links and absolute paths, so this is
/// the real file, from the current folder if it is below that.
pub fn path_in_diff(path: &Path) -> Vec<u8> {
    let below_here = || real_path_from(&system::real_path(".".as_ref()).ok()?, path);
    match below_here().filter(|_| !is_stdin(path)) {
        Some(real) => {
            real.iter().map(|part| part.as_encoded_bytes()).collect::<Vec<_>>().join(&b'/')
        }
        None => display(path).into_bytes(),
    }
}

/// The real path of a file from a folder that it is below. The folder's path must be real too.
pub fn real_path_from(folder: &Path, file: &Path) -> Option<PathBuf> {
    Some(system::real_path(file).ok()?.strip_prefix(folder).ok()?.into())
}
