//! Finds files and turns their bytes into text.

pub mod write;

use crate::markup::charset::Decoded;
use crate::markup::email;

use crate::lint::{self, Options, Report};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Far above real pages, and low enough that no file can exhaust memory.
const MAX_BYTES: u64 = 16 << 20;

const EXTENSIONS: &[&str] = &["html", "htm", "amphtml", "eml"];
const SKIPPED_FOLDERS: &[&str] = &[".git", "node_modules"];

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The files that `paths` name, each once, with folders walked in name order.
pub fn find(paths: &[PathBuf]) -> Vec<Result<PathBuf, String>> {
    let mut found = Vec::new();
    for path in paths {
        if is_stdin(path) || !path.is_dir() {
            found.push(Ok(path.clone()));
            continue;
        }
        let walk = WalkDir::new(path)
            .follow_links(true)
            .sort_by(|a, b| a.file_name().cmp(b.file_name()))
            .into_iter();
        let is_wanted =
            |file: &Path| EXTENSIONS.iter().any(|extension| has_extension(file, extension));
        for entry in walk.filter_entry(|entry| {
            entry.depth() == 0 || !SKIPPED_FOLDERS.iter().any(|name| entry.file_name() == *name)
        }) {
            match entry {
                Ok(entry) if entry.file_type().is_file() && is_wanted(entry.path()) => {
                    found.push(Ok(entry.into_path()))
                }
                Ok(_) => {}
                // A link back up leads only to files already found, and a dead link to none.
                Err(error) => match (error.path(), error.io_error()) {
                    (Some(path), Some(cause))
                        if cause.kind() != io::ErrorKind::NotFound || is_wanted(path) =>
                    {
                        found.push(Err(failure(path, cause)))
                    }
                    _ => {}
                },
            }
        }
    }
    if paths.len() > 1 {
        let mut seen = rustc_hash::FxHashSet::default();
        found.retain(|entry| {
            entry
                .as_ref()
                .map_or(true, |path| seen.insert(path.strip_prefix(".").unwrap_or(path).to_owned()))
        });
    }
    found
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// A path as reports show it: with forward slashes, which annotations need on every system.
pub fn display(path: &Path) -> String {
    if is_stdin(path) {
        return "<stdin>".into();
    }
    path.strip_prefix(".")
        .ok()
        .filter(|rest| !rest.as_os_str().is_empty())
        .unwrap_or(path)
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

fn failure(path: &Path, cause: impl Display) -> String {
    format!("cannot read {}: {cause}", display(path))
}

pub fn read(path: &Path) -> Result<Vec<u8>, String> {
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
        Err(cause) => Err(failure(path, cause)),
        Ok(length) if length as u64 > MAX_BYTES => {
            Err(format!("{} is too large: the limit is {} MiB", display(path), MAX_BYTES >> 20))
        }
        Ok(_) => Ok(bytes),
    }
}

/// A config or JSON file, in UTF-8 or, with a byte order mark, UTF-16.
pub fn read_text(path: &Path) -> Result<String, String> {
    match encoding_rs::UTF_8.decode(&read(path)?) {
        (text, _, false) => Ok(text.into()),
        (text, _, true) => {
            let line = text.split('\u{fffd}').next().map_or(1, |before| before.split('\n').count());
            Err(format!("{}:{line}: this is not UTF-8; save the file as UTF-8", display(path)))
        }
    }
}

pub fn is_email(path: &Path, bytes: &[u8]) -> bool {
    has_extension(path, "eml") || (is_stdin(path) && email::has_headers(bytes))
}

/// Reads the HTML in a file or an email, and gives `read` the way from offsets to positions.
pub fn with_html<T>(
    path: &Path,
    bytes: &[u8],
    read: impl FnOnce(&str, &mut lint::Locate) -> T,
) -> Result<Option<T>, String> {
    if !is_email(path, bytes) {
        let text = Decoded::new(bytes).text;
        let mut locator = crate::text::Locator::new(text.as_bytes());
        return Ok(Some(read(&text, &mut |offset| locator.locate(offset))));
    }
    let part = email::amp_part(bytes).map_err(|reason| failure(path, reason))?;
    Ok(part.map(|email::Part { text, mut locator }| {
        read(&text, &mut |offset| locator.locate(&text, offset))
    }))
}

pub fn lint(path: &Path, bytes: &[u8], options: &Options) -> Result<Report, String> {
    let report = with_html(path, bytes, |html, locate| lint::check_located(html, options, locate))?;
    report.unwrap_or_else(|| Ok(Report::skipped())).map_err(|reason| failure(path, reason))
}

/// The file after `--fix`, if that changes it.
pub fn fixed(original: &[u8], options: &Options) -> Result<Option<Vec<u8>>, String> {
    // Each round only removes faults, so this bound is never the reason to stop.
    const MOST_ROUNDS: usize = 64;
    let mut fixed: Option<Vec<u8>> = None;
    for _ in 0..MOST_ROUNDS {
        let decoded = Decoded::new(fixed.as_deref().unwrap_or(original));
        let edits = lint::fix::edits(&decoded.text, options)?;
        if edits.is_empty() {
            break;
        }
        fixed = Some(decoded.edited(&edits));
    }
    Ok(fixed)
}
