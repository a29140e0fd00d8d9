//! Compares what `build` and `embed` would write with what is on the disk.

use super::output::{eprint, print};
use super::{Error, ExitStatus};
use crate::files::{self, Cause, system};
use crate::site::listing;
use crate::site::pages::embedded::SCRIPT_MARK;
use crate::site::pages::is_generated;
use crate::text::wording::counted;
use flate2::Compression;
use flate2::read::GzEncoder;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub enum OnDisk {
    Current,
    Missing,
    Stale,
    /// A file that ampgen did not write.
    Foreign,
}

pub struct Output<'a> {
    pub path: PathBuf,
    pub content: &'a [u8],
    pub state: OnDisk,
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
                Cause::TooLarge { .. } => OnDisk::Foreign,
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

/// The endings of the compressed copies that a server sends in place of a file.
const GZIP: &str = "gz";
const OTHER_COMPRESSIONS: [&str; 2] = ["br", "zst"];

#[derive(Default)]
pub struct Update<'a> {
    pub outputs: Vec<Output<'a>>,
    /// Files of an earlier run that are no longer needed.
    pub leftovers: Vec<PathBuf>,
}

fn copy_of(path: &Path, ending: &str) -> Option<PathBuf> {
    Some(path.with_added_extension(ending)).filter(|copy| system::is_file(copy))
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    GzEncoder::new(bytes, Compression::best()).read_to_end(&mut packed).expect("it is in memory");
    packed
}

impl<'a> Update<'a> {
    /// Gives this content to each of ampgen's files that has none yet, or without any, removes it.
    pub fn replace_or_remove(
        &mut self,
        paths: impl Iterator<Item = PathBuf>,
        content: Option<&'a str>,
    ) {
        for path in paths {
            let mut planned = self.outputs.iter().map(|output| &output.path).chain(&self.leftovers);
            if planned.any(|known| *known == path) {
                continue;
            }
            match content.map(str::as_bytes) {
                Some(content) => self.outputs.push(Output { path, content, state: OnDisk::Stale }),
                None => self.leftovers.push(path),
            }
        }
    }

    fn changed(&self) -> impl Iterator<Item = &Output<'_>> {
        self.outputs.iter().filter(|output| output.state != OnDisk::Current)
    }

    /// Writes all that differ, or none, and says how many files changed. A gzipped copy is made
    /// anew. One in another format cannot be, so it is in the way unless `removes_copies`.
    pub fn write(&self, removes_copies: bool) -> Result<usize, Error> {
        let stale: Vec<PathBuf> = (self.changed())
            .flat_map(|output| OTHER_COMPRESSIONS.map(|ending| copy_of(&output.path, ending)))
            .flatten()
            .collect();
        if let Some(copy) = stale.first().filter(|_| !removes_copies) {
            return Err(Error::CompressedCopy { path: files::display(copy) });
        }
        let copies: Vec<(PathBuf, Vec<u8>)> = (self.changed())
            .filter_map(|output| Some((copy_of(&output.path, GZIP)?, gzipped(output.content))))
            .collect();
        let contents = self.changed().map(|output| (output.path.clone(), output.content));
        files::write::write_all(
            contents.chain(copies.iter().map(|(path, it)| (path.clone(), &**it))),
        )?;
        for (path, _) in &copies {
            eprint(&format!("Compressed {} again.\n", files::display(path)));
        }
        let endings = || OTHER_COMPRESSIONS.into_iter().chain([GZIP]);
        let of_leftovers =
            self.leftovers.iter().flat_map(|path| endings().filter_map(|it| copy_of(path, it)));
        let unwanted: Vec<PathBuf> =
            of_leftovers.chain(stale).chain(self.leftovers.clone()).collect();
        unwanted.iter().try_for_each(|path| files::write::remove(path))?;
        Ok(self.changed().count() + copies.len() + unwanted.len())
    }

    /// The result of `--check`. `noun` is what the outputs are called.
    pub fn check(&self, noun: &str, command: &str) -> Result<ExitStatus, Error> {
        for output in self.changed() {
            let state = if output.state == OnDisk::Missing { "missing" } else { "stale" };
            print(format!("{} is {state}\n", output.path.display()))?;
        }
        for path in &self.leftovers {
            print(format!("{} is no longer needed\n", path.display()))?;
        }
        let count = self.changed().count() + self.leftovers.len();
        eprint(&match count {
            0 => format!("{} up to date.\n", counted(self.outputs.len(), noun)),
            count => format!("{} out of date: run `ampgen {command}`.\n", counted(count, noun)),
        });
        Ok(ExitStatus::findings_if(count > 0))
    }
}
