//! Reads a file or standard input, up to a limit.

use super::{Cause, FileError, is_stdin, system};
use crate::project::MAX_BYTES;
use std::path::Path;

pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    read_up_to(path, MAX_BYTES)
}

pub fn read_up_to(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let bytes = read_part(path, limit + 1)?;
    if bytes.len() as u64 > limit { Err(Cause::TooLarge { limit }.at(path)) } else { Ok(bytes) }
}

/// Reads at most `limit` bytes of a file, however long it is.
pub fn read_part(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    system::read(Some(path).filter(|path| !is_stdin(path)), limit)
        .map_err(|it| Cause::Read(it).at(path))
}

/// A config or JSON file, in UTF-8 or, with a byte-order mark, UTF-16.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    match encoding_rs::UTF_8.decode(&read(path)?) {
        (text, _, false) => Ok(text.into()),
        (text, _, true) => {
            let line = text.split('\u{fffd}').next().map_or(1, |before| before.split('\n').count());
            Err(Cause::NotUtf8 { line }.at(path))
        }
    }
}

/// Enough of a regular file to tell what it is, or nothing if it cannot be read.
pub fn read_start(path: &Path) -> Vec<u8> {
    const START_BYTES: u64 = 64 << 10;
    system::is_file(path)
        .then(|| system::read(Some(path), START_BYTES).ok())
        .flatten()
        .unwrap_or_default()
}
