//! Compares what `build` and `embed` would write with what is on the disk.

use super::output::{eprint, print};
use super::{Error, ExitStatus};
use crate::files::{self, Cause, system};
use crate::site::listing;
use crate::site::pages::embedded::SCRIPT_MARK;
use crate::site::pages::is_generated;
use crate::text::wording::counted;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub enum OnDisk {
    Current,
    Missing,
    Stale,
    /// Somebody else's.
    Foreign,
}

pub struct Output<'a> {
    pub path: PathBuf,
    pub content: &'a [u8],
    pub state: OnDisk,
}

/// The file at `path`, which has forward slashes, in `folder`.
pub fn below(folder: &Path, path: &str) -> PathBuf {
    path.split('/').fold(folder.into(), |path: PathBuf, part| path.join(part))
}

impl<'a> Output<'a> {
    pub fn new(path: PathBuf, content: &'a [u8]) -> Result<Self, Error> {
        files::write::require_regular(&path)?;
        let state = match files::read(&path) {
            Ok(bytes) if bytes == content => OnDisk::Current,
            // The tiny pages have no room for the generator tag, so they are ours only while unchanged.
            Ok(bytes) if is_ours(&String::from_utf8_lossy(&bytes)) => OnDisk::Stale,
            Ok(_) => OnDisk::Foreign,
            Err(error) => match &error.cause {
                Cause::TooLarge => OnDisk::Foreign,
                Cause::Read(cause) if cause.kind() == ErrorKind::NotFound => {
                    if system::is_link(&path) { OnDisk::Foreign } else { OnDisk::Missing }
                }
                _ => return Err(error.into()),
            },
        };
        Ok(Self { path, content, state })
    }
}

fn is_ours(text: &str) -> bool {
    text.starts_with(listing::MARK) || text.starts_with(SCRIPT_MARK) || is_generated(text)
}

/// Writes all that differ, or none. Says how many did.
pub fn write(outputs: &[Output]) -> Result<usize, Error> {
    let changed = || outputs.iter().filter(|output| output.state != OnDisk::Current);
    files::write::write_all(changed().map(|output| (output.path.clone(), output.content)))?;
    Ok(changed().count())
}

/// The result of `--check`. `noun` is what the outputs are called.
pub fn check(outputs: &[Output], noun: &str, command: &str) -> Result<ExitStatus, Error> {
    let changed: Vec<_> = outputs.iter().filter(|output| output.state != OnDisk::Current).collect();
    for output in &changed {
        let state = if output.state == OnDisk::Missing { "missing" } else { "stale" };
        print(format!("{} is {state}\n", output.path.display()))?;
    }
    eprint(&match changed.len() {
        0 => format!("{} up to date.\n", counted(outputs.len(), noun)),
        count => format!("{} out of date: run `ampgen {command}`.\n", counted(count, noun)),
    });
    Ok(ExitStatus::findings_if(!changed.is_empty()))
}
