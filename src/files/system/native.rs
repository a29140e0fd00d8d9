//! The system's calls, from the standard library.

use super::{Kind, Readers, Status, Stream};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, FileType};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

fn kind_of(file_type: FileType) -> Kind {
    let kinds = [
        (file_type.is_file(), Kind::File),
        (file_type.is_dir(), Kind::Folder),
        (file_type.is_symlink(), Kind::Link),
    ];
    kinds.into_iter().find_map(|(is, kind)| is.then_some(kind)).unwrap_or(Kind::Other)
}

pub fn is_windows() -> bool {
    cfg!(windows)
}

/// A path as the user has written it.
pub fn path(written: &OsStr) -> PathBuf {
    written.into()
}

pub fn is_absolute(path: &Path) -> bool {
    path.is_absolute()
}

pub fn temporary_folder() -> PathBuf {
    std::env::temp_dir()
}

pub fn variable(name: &str) -> Option<OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

/// The status of what the path leads to.
pub fn status(path: &Path) -> io::Result<Status> {
    let metadata = fs::metadata(path)?;
    #[cfg(unix)]
    let hard_links = std::os::unix::fs::MetadataExt::nlink(&metadata);
    #[cfg(not(unix))]
    let hard_links = 1;
    Ok(Status {
        kind: kind_of(metadata.file_type()),
        is_read_only: metadata.permissions().readonly(),
        hard_links,
    })
}

pub fn is_link(path: &Path) -> bool {
    path.is_symlink()
}

pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// The name and kind of each entry in a folder, in no order.
pub fn list(folder: &Path) -> io::Result<Vec<(OsString, Kind)>> {
    fs::read_dir(folder)?
        .map(|entry| entry.and_then(|entry| Ok((entry.file_name(), kind_of(entry.file_type()?)))))
        .collect()
}

/// Reads at most `limit` bytes of a file or, without a path, of standard input.
pub fn read(path: Option<&Path>, limit: u64) -> io::Result<Vec<u8>> {
    // Most files fit in this, and asking for a file's size takes a call of its own.
    let mut bytes = Vec::with_capacity(32 << 10);
    match path {
        Some(path) => File::open(path)?.take(limit).read_to_end(&mut bytes),
        None => io::stdin().take(limit).read_to_end(&mut bytes),
    }?;
    Ok(bytes)
}

pub fn make_folders(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// Creates an empty file, and fails if it exists.
pub fn create(path: &Path, readers: Readers) -> io::Result<()> {
    let mut options = File::options();
    if readers == Readers::Owner {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options.write(true).create_new(true).open(path).map(drop)
}

/// Fails if the file may not be written.
pub fn try_open(path: &Path) -> io::Result<()> {
    File::options().write(true).open(path).map(drop)
}

/// Replaces the content of a file that exists, and waits for the disk.
pub fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

/// Gives `copy` the owner, mode and extended attributes of `original`.
#[cfg(unix)]
pub fn copy_metadata(original: &Path, copy: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, chown};
    let metadata = fs::metadata(original)?;
    chown(copy, Some(metadata.uid()), Some(metadata.gid()))?;
    let names: Vec<OsString> = xattr::list(original).into_iter().flatten().collect();
    // A folder can hand an access list down to each new file.
    for name in xattr::list(copy).into_iter().flatten().filter(|name| !names.contains(name)) {
        xattr::remove(copy, name)?;
    }
    for name in names {
        xattr::set(copy, &name, &xattr::get(original, &name)?.unwrap_or_default())?;
    }
    fs::set_permissions(copy, metadata.permissions())
}

/// Fails, since the standard library cannot copy a Windows access list.
#[cfg(not(unix))]
pub fn copy_metadata(_original: &Path, _copy: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// Whether styles that are printed there are kept.
pub fn has_colours(stream: Stream) -> bool {
    let choice = match stream {
        Stream::Out => anstream::AutoStream::choice(&io::stdout()),
        Stream::Error => anstream::AutoStream::choice(&io::stderr()),
    };
    choice != anstream::ColorChoice::Never
}

/// Writes to a stream. With `has_styles`, the styles in `bytes` are kept only on a terminal.
pub fn print(stream: Stream, bytes: &[u8], has_styles: bool) -> io::Result<()> {
    let write = |out: &mut dyn Write| out.write_all(bytes).and_then(|()| out.flush());
    match (stream, has_styles) {
        (Stream::Out, false) => write(&mut io::stdout().lock()),
        (Stream::Out, true) => write(&mut anstream::stdout().lock()),
        (Stream::Error, _) => write(&mut anstream::stderr().lock()),
    }
}
