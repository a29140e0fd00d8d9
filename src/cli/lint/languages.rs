//! What the flags and the config say about each file's language.

use crate::files::Globs;
use crate::lint::settings::FileSettings;
use crate::markup::template::{Dialect, Language};
use std::path::Path;

pub struct Languages<'a> {
    by_glob: Vec<(Globs, &'a FileSettings)>,
    /// From `--dialect`, which wins over the config.
    forced: Option<&'static Dialect>,
}

impl<'a> Languages<'a> {
    pub fn new(
        files: &'a [FileSettings],
        base: &Path,
        forced: Option<&'static Dialect>,
    ) -> Result<Self, crate::files::InvalidGlob> {
        let with_glob = |settings: &'a FileSettings| {
            Ok((Globs::new(std::slice::from_ref(&settings.glob), base)?, settings))
        };
        Ok(Self { by_glob: files.iter().map(with_glob).collect::<Result<_, _>>()?, forced })
    }

    /// Where several globs match, each key is taken from the last that has it.
    pub fn of<'n>(&'n self, path: &Path, file_name: &'n str) -> Language<'n> {
        let mut language = Language { file_name, ..Language::default() };
        for (_, settings) in self.by_glob.iter().filter(|(glob, _)| glob.matches(path)) {
            let delimiters =
                settings.delimiters.as_ref().map(|pair| pair.each_ref().map(|mark| &**mark));
            language.dialect = settings.dialect.or(language.dialect);
            language.delimiters = delimiters.or(language.delimiters);
            language.is_email = settings.is_email.unwrap_or(language.is_email);
        }
        Language { dialect: self.forced.or(language.dialect), ..language }
    }
}
