//! Why a file cannot be used.

use super::path::display;
use crate::markup::ReadError;
use std::path::{Path, PathBuf};
use std::{fmt, io};

#[derive(Debug)]
pub struct FileError {
    path: PathBuf,
    pub cause: Cause,
}

#[derive(Debug)]
pub enum Cause {
    Read(io::Error),
    Write(io::Error),
    /// A write failed part-way, and `copy` has what the file should hold.
    Damaged {
        error: io::Error,
        copy: PathBuf,
    },
    Content(ReadError),
    TooLarge {
        limit: u64,
    },
    NotUtf8 {
        line: usize,
    },
    NotRegular,
    ReadOnly,
    Exists,
}

impl From<ReadError> for Cause {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::TooLarge { limit } => Self::TooLarge { limit },
            error => Self::Content(error),
        }
    }
}

impl Cause {
    pub fn at(self, path: &Path) -> FileError {
        FileError { path: path.into(), cause: self }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = display(&self.path);
        match &self.cause {
            Cause::Read(error) => write!(formatter, "cannot read {path}: {error}"),
            Cause::Content(error) => write!(formatter, "cannot read {path}: {error}"),
            Cause::Write(error) => write!(formatter, "cannot write {path}: {error}"),
            Cause::Damaged { error, copy } => write!(
                formatter,
                "cannot write {path}: {error}; it may be damaged, and {} has its whole content",
                display(copy)
            ),
            Cause::TooLarge { limit } => {
                write!(formatter, "{path} is too large: the limit is {} MiB", limit >> 20)
            }
            Cause::NotUtf8 { line } => {
                write!(formatter, "{path}:{line}: this is not UTF-8; save the file as UTF-8")
            }
            Cause::NotRegular => write!(formatter, "cannot write {path}: it is not a regular file"),
            Cause::ReadOnly => write!(formatter, "cannot write {path}: it is read-only"),
            Cause::Exists => write!(formatter, "{path} already exists, and was left as it is"),
        }
    }
}
