//! A file as it is handed to a project.

use std::path::{Path, PathBuf};

/// The largest file that is checked: far above real pages, and low enough that none can exhaust memory.
pub const MAX_BYTES: u64 = 16 << 20;

#[derive(Clone, Copy)]
pub struct SourceFile<'a> {
    /// The file's path, whose name says what language it is in. It may be empty.
    pub path: &'a Path,
    pub bytes: &'a [u8],
    pub form: ByteFormat,
    pub origin: Origin,
    pub disk: &'a dyn Disk,
}

/// What a file's bytes are.
#[derive(Clone, Copy, PartialEq)]
pub enum ByteFormat {
    /// As it was saved, in any charset. It may be a message, or no text at all.
    Saved,
    /// Markup or a program in UTF-8, whatever charset it declares.
    Text,
    Message,
}

/// How a file came to be checked.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Named,
    /// A walk found it, and a glob asks for it.
    Included,
    /// It is open in an editor, as any file may be.
    Opened,
    /// A walk found it. Most such files have nothing to do with AMP.
    Found,
}

/// What only the disk knows about a file.
pub trait Disk {
    /// Its real path from the folder of the config.
    fn path_from_config(&self, _path: &Path) -> Option<PathBuf> {
        None
    }

    /// How another file begins. Empty if there is none.
    fn start_of(&self, _path: &Path) -> Vec<u8> {
        Vec::new()
    }

    /// The help that says why a fix cannot be written to it.
    fn why_unwritable(&self, _path: &Path) -> Option<&'static str> {
        None
    }
}

struct NoDisk;

impl Disk for NoDisk {}

impl<'a> SourceFile<'a> {
    /// A file that a program has handed over.
    pub fn in_memory(path: &'a Path, bytes: &'a [u8], form: ByteFormat) -> Self {
        Self { path, bytes, form, origin: Origin::Named, disk: &NoDisk }
    }

    /// The file's name, in lower case.
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
    }
}
