//! Reads, fixes and checks one file.

use super::Args;
use super::languages::Languages;
use crate::files::{self, Cause, FileError, Input, Reason, system};
use crate::lint::{self, Options, Report};
use crate::markup::charset::{Decoded, edited};
use crate::markup::template::{Dialect, is_other_language};
use crate::markup::{self, Content, Named, ReadError};
use crate::page::signs;
use crate::report::{Summary, diff};
use crate::wiring::Site;
use std::path::{Path, PathBuf};
use std::sync::RwLock;

pub struct Checker<'a> {
    pub args: &'a Args,
    pub options: Options,
    pub languages: Languages<'a>,
    /// The real paths of the files and folders that were named. `--fix` writes nothing outside them.
    pub named: Vec<PathBuf>,
    /// It keeps a file from being read while it is rewritten under another of its hard links.
    pub lock: RwLock<()>,
}

/// What one file adds to the output.
#[derive(Default)]
pub struct FileOutput {
    pub findings: String,
    pub summary: Summary,
    /// A diff, or standard input after `--fix`.
    pub stdout: Vec<u8>,
    pub is_changed: bool,
    /// Why its fixes were not written.
    pub write_error: Option<FileError>,
    /// Why it was not checked.
    pub warning: Option<String>,
}

impl FileOutput {
    fn unread(warning: impl ToString, summary: Summary) -> Self {
        Self { warning: Some(warning.to_string()), summary, ..Self::default() }
    }
}

impl Checker<'_> {
    pub fn check(&self, input: &Input) -> Result<FileOutput, FileError> {
        let path = &input.path;
        if self.writes(path) && matches!(input.reason, Reason::Named | Reason::Page) {
            files::write::require_regular(path)?;
        }
        let read = {
            let _reading = self.lock.read();
            files::read(path)
        };
        match input.reason {
            Reason::Named => self.check_named(input, &read?),
            Reason::Page => match self.check_bytes(input, &read?) {
                Err(error) if matches!(error.cause, Cause::Content(ReadError::NotMarkup(_))) => {
                    Ok(FileOutput::unread(error, Summary::not_text()))
                }
                other => other,
            },
            Reason::Source | Reason::OtherLanguage => Ok(self.check_source(input, read)),
        }
    }

    /// A file that cannot be read defines nothing, and is reported when it is checked.
    pub fn definitions(&self, Input { path, .. }: &Input) -> Site {
        let bytes =
            system::is_file(path).then(|| files::read(path).ok()).flatten().unwrap_or_default();
        let name = files::lowercase_name(path);
        lint::definitions(
            &Decoded::page(&bytes).text,
            self.languages.of(path, &name),
            self.options.max_operands,
        )
    }

    /// A named file is read whatever it is, but as HTML unless its language is known.
    fn check_named(&self, input: &Input, bytes: &[u8]) -> Result<FileOutput, FileError> {
        let name = files::lowercase_name(&input.path);
        let is_foreign = (is_other_language(files::extension_of(&name)) || name.ends_with(".json"))
            && self.languages.of(&input.path, &name).is_unknown();
        let text = is_foreign.then(|| Decoded::page(bytes).text);
        let Some(text) = text.filter(|text| signs::may_have_amp(text)) else {
            return self.check_bytes(input, bytes);
        };
        let warning = unknown_language(&input.path);
        // As HTML, each binding or handler with escaped quotes would be a false error.
        if text.contains(r#"]=\""#) || text.contains(r#" on=\""#) {
            return Ok(FileOutput::unread(warning, Summary::unread()));
        }
        let warning = Some(format!("{warning}, so it was read as HTML"));
        Ok(FileOutput { warning, ..self.check_bytes(input, bytes)? })
    }

    /// Most of a project's sources have nothing to do with AMP, so none can fail the run by itself.
    fn check_source(&self, input: &Input, read: Result<Vec<u8>, FileError>) -> FileOutput {
        let is_amp = |bytes: &[u8], has_signs: fn(&str) -> bool| {
            let text = Decoded::page(bytes).text;
            has_signs(&text) && !signs::is_amp_runtime(&text)
        };
        let unread = |reason: String| FileOutput::unread(reason, Summary::unread());
        let result = match read {
            Ok(bytes)
                if input.reason == Reason::OtherLanguage && is_amp(&bytes, signs::has_amp) =>
            {
                return unread(unknown_language(&input.path));
            }
            Ok(bytes) if input.reason == Reason::Source && is_amp(&bytes, signs::may_have_amp) => {
                self.check_bytes(input, &bytes)
            }
            Err(error) if is_amp(&files::read_start(&input.path), signs::has_amp) => Err(error),
            _ => return FileOutput::default(),
        };
        result.unwrap_or_else(|error| unread(error.to_string()))
    }

    fn writes(&self, path: &Path) -> bool {
        self.args.fix && !self.args.diff && !files::is_stdin(path)
    }

    /// Whether a link has led out of all that was named.
    fn is_outside(&self, path: &Path) -> bool {
        let is_inside = |real: PathBuf| self.named.iter().any(|named| real.starts_with(named));
        !files::is_stdin(path) && system::real_path(path).is_ok_and(|real| !is_inside(real))
    }

    fn check_bytes(&self, input: &Input, original: &[u8]) -> Result<FileOutput, FileError> {
        let Self { args, options, .. } = self;
        let path = &input.path;
        let shown = args.stdin_filename.as_ref().filter(|_| files::is_stdin(path)).unwrap_or(path);
        let name = files::lowercase_name(shown);
        let mut language = self.languages.of(shown, &name);
        let named = Named::by_extension(files::extension_of(&name));
        let read =
            |bytes| markup::read(bytes, named).map_err(|error| Cause::Content(error).at(shown));
        let content = read(original)?;
        if let Content::Html(html) = &content
            && language.dialect.is_none()
            && belongs_to_angular(path, &html.text)
        {
            language.file_name = ".component.html";
        }
        let edits = match &content {
            Content::Html(html) if args.fix || args.diff => {
                html.byte_edits(&lint::fix(html, language, options))
            }
            _ => Vec::new(),
        };
        let fixed = (!edits.is_empty() && !self.is_outside(path))
            .then(|| edited(original, 0..original.len(), &edits));
        let write_error = fixed.as_deref().filter(|_| self.writes(path)).and_then(|fixed| {
            let _writing = self.lock.write();
            files::write::write_all([(path.clone(), fixed)]).err()
        });
        let fixed = fixed.as_deref().filter(|_| write_error.is_none());
        let mut report = match fixed {
            Some(fixed) => lint::check(&read(fixed)?, language, options),
            None => lint::check(&content, language, options),
        };
        if let Content::Html(html) = &content
            && report.diagnostics.iter().any(|found| found.fix.is_some())
            && !files::is_stdin(path)
        {
            if self.is_outside(path) {
                let reason = "ampgen could rewrite it, but a link leads here from the folder that was named: name this file";
                report = lint::check_unwritable(html, language, reason, options);
            } else if !files::write::is_writable(path) {
                let reason = "ampgen could rewrite it, but the file is not a writable regular file";
                report = lint::check_unwritable(html, language, reason, options);
            }
        }
        if input.reason == Reason::Source && has_no_amp(&report) {
            return Ok(FileOutput::default());
        }
        let stdout = match fixed {
            Some(_) if args.diff => diff::unified(&files::path_in_diff(shown), original, &edits),
            _ if args.fix && !args.diff && files::is_stdin(path) => {
                fixed.unwrap_or(original).into()
            }
            _ => Vec::new(),
        };
        Ok(FileOutput {
            findings: args.format.file(|| files::display(shown), &report, args.has_colours),
            summary: Summary::of(&report),
            stdout,
            is_changed: fixed.is_some(),
            write_error,
            warning: None,
        })
    }
}

fn unknown_language(path: &Path) -> String {
    format!("{} seems to hold AMP, in a language that ampgen cannot read", files::display(path))
}

fn has_no_amp(report: &Report) -> bool {
    let counts = [report.expression_count, report.errors, report.warnings, report.not_checked];
    counts == [0; 4] && !report.has_amp_markup
}

/// A component's template can have bindings and nothing else that is Angular's, but its class is
/// beside it.
fn belongs_to_angular(path: &Path, text: &str) -> bool {
    signs::may_be_angular(text)
        && Dialect::for_file(&files::lowercase_name(path)).next().is_none()
        && signs::may_have_amp(text)
        && signs::is_angular(
            &String::from_utf8_lossy(&files::read_start(&path.with_extension("ts"))),
            "",
        )
}
