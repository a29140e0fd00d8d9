//! All that the commands ask of the operating system. The binary asks it directly, and the npm
//! package by way of Node.js.

#[cfg_attr(feature = "cli", path = "native.rs")]
#[cfg_attr(not(feature = "cli"), path = "wasm.rs")]
mod calls;

pub use calls::*;

use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    File,
    Folder,
    Link,
    /// Neither a file, a folder nor a link: a pipe or a device, say.
    Other,
}

pub struct Status {
    pub kind: Kind,
    pub is_read_only: bool,
    pub hard_links: u64,
}

/// Who may read a new file.
#[derive(Clone, Copy, PartialEq)]
pub enum Readers {
    /// Whoever may read any new file in its folder.
    Usual,
    Owner,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stream {
    Out = 1,
    Error = 2,
}

/// What a path leads to, if anything.
pub fn kind(path: &Path) -> Option<Kind> {
    status(path).ok().map(|status| status.kind)
}

pub fn is_file(path: &Path) -> bool {
    kind(path) == Some(Kind::File)
}

pub fn is_folder(path: &Path) -> bool {
    kind(path) == Some(Kind::Folder)
}

pub fn exists(path: &Path) -> bool {
    kind(path).is_some()
}
