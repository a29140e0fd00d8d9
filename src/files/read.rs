//! Reads a file or standard input, up to a limit.

use super::{Cause, FileError, is_stdin, system};
use crate::markup::charset::Decoded;
use crate::markup::email::has_mime_headers;
use std::path::Path;

/// Far above real pages, and low enough that no file can exhaust memory.
pub const MAX_BYTES: u64 = 16 << 20;

pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    read_up_to(path, MAX_BYTES)
}

pub fn read_up_to(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    match system::read(Some(path).filter(|path| !is_stdin(path)), limit + 1) {
        Err(error) => Err(Cause::Read(error).at(path)),
        Ok(bytes) if bytes.len() as u64 > limit => Err(Cause::TooLarge { limit }.at(path)),
        Ok(bytes) => Ok(bytes),
    }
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

/// Mail clients save a message's source as `.txt`.
pub fn is_saved_message(path: &Path) -> bool {
    has_mime_headers(&Decoded::page(&read_start(path)).text)
}
