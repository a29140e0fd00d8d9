//! A file's unsaved text, in its project.

use crate::lint::Report;
use crate::markup::email::has_mime_headers;
use crate::markup::{Named, ReadError};
use crate::project::{
    ByteFormat, Disk, MAX_BYTES, Origin, PageInFile, Project, SourceFile, Verdict,
};
use std::path::Path;

#[derive(Clone, Copy)]
pub struct OpenFile<'a> {
    pub project: &'a Project,
    pub path: &'a Path,
    pub text: &'a str,
    pub origin: Origin,
    pub disk: &'a dyn Disk,
}

impl<'a> OpenFile<'a> {
    pub(super) fn source(&self) -> SourceFile<'a> {
        let Self { path, text, origin, disk, .. } = *self;
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        // The editor has decoded a page already. A message's parts have encodings of their own.
        let is_message = Named::by_extension(&extension) == Named::Email || has_mime_headers(text);
        let is_too_large = text.len() as u64 > MAX_BYTES;
        let form = if is_message || is_too_large { ByteFormat::Saved } else { ByteFormat::Text };
        SourceFile { path, bytes: text.as_bytes(), form, origin, disk }
    }

    pub fn check(&self) -> Result<Verdict, ReadError> {
        self.project.check(&self.source())
    }

    /// The findings. A file that is skipped, or cannot be read, has none.
    pub(super) fn report(&self) -> Report {
        self.check().map(Report::from).unwrap_or_default()
    }

    pub(super) fn for_each_page(&self, use_page: impl FnMut(&PageInFile)) {
        self.project.for_each_page(&self.source(), use_page);
    }

    /// The first answer that any of its pages gives.
    pub(super) fn find_in_pages<T>(
        &self,
        mut ask: impl FnMut(&PageInFile) -> Option<T>,
    ) -> Option<T> {
        let mut found = None;
        self.for_each_page(|page| found = found.take().or_else(|| ask(page)));
        found
    }
}
