//! Reads a file or standard input, up to a limit.

use super::{Cause, FileError, is_stdin};
use crate::markup::charset::Decoded;
use crate::markup::email::has_mime_headers;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Far above real pages, and low enough that no file can exhaust memory.
pub const MAX_BYTES: u64 = 16 << 20;

pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    let read = if is_stdin(path) {
        io::stdin().take(MAX_BYTES + 1).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| {
            bytes.reserve(file.metadata()?.len().min(MAX_BYTES) as usize + 1);
            file.take(MAX_BYTES + 1).read_to_end(&mut bytes)
        })
    };
    match read {
        Err(error) => Err(Cause::Read(error).at(path)),
        Ok(length) if length as u64 > MAX_BYTES => Err(Cause::TooLarge.at(path)),
        Ok(_) => Ok(bytes),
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
    let mut start = Vec::new();
    if path.is_file() {
        _ = File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut start));
    }
    start
}

/// Mail clients save a message's source as `.txt`.
pub fn is_saved_message(path: &Path) -> bool {
    has_mime_headers(&Decoded::page(&read_start(path)).text)
}
