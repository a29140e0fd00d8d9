//! Reads, fixes and checks one file.

use crate::files::{self, Cause, FileError, Input, system};
use crate::lint::Shortfall;
use crate::markup::charset::edited;
use crate::project::{ByteFormat, Disk, Origin, Project, Skip, SourceFile, Verdict, bytes_to_read};
use crate::report::{Format, Summary, diff};
use crate::wiring::Definitions;
use std::path::{Path, PathBuf};
use std::sync::RwLock;

/// What is done with a file's fixes.
#[derive(Clone, Copy, PartialEq)]
pub enum Fixing {
    No,
    Write,
    Diff,
}

pub struct Checker<'a> {
    pub project: Project,
    pub fixing: Fixing,
    pub format: Format,
    pub has_colours: bool,
    pub stdin_name: Option<&'a Path>,
    /// The real path of the config's folder.
    pub config_folder: &'a Path,
    /// The real paths of the files and folders that were named. `--fix` writes nothing outside them.
    pub named: Vec<PathBuf>,
    /// Keeps a file from being read while it is rewritten under another of its hard links.
    pub lock: RwLock<()>,
}

/// What one file adds to the output.
#[derive(Default)]
pub struct FileOutput {
    pub findings: String,
    pub summary: Summary,
    /// Whether it was read as a page or a template, with or without AMP in it.
    pub is_read: bool,
    /// A diff, or standard input after `--fix`.
    pub stdout: Vec<u8>,
    pub is_changed: bool,
    /// Why its fixes were not written.
    pub write_error: Option<FileError>,
    /// The line that says why it was not fully checked.
    pub verbose_line: Option<String>,
    /// A warning that the file could not be read, or not in its own language. It needs no `--verbose`.
    pub warning: Option<String>,
}

/// The disk, as it is for one file.
struct FileOnDisk<'a> {
    checker: &'a Checker<'a>,
    is_stdin: bool,
    /// A fix is about to be written, which gives its own error for a read-only file.
    is_writing: bool,
}

impl Disk for FileOnDisk<'_> {
    fn path_from_config(&self, path: &Path) -> Option<PathBuf> {
        files::real_path_from(self.checker.config_folder, path)
    }

    fn start_of(&self, path: &Path) -> Vec<u8> {
        files::read_start(path)
    }

    fn why_unwritable(&self, path: &Path) -> Option<&'static str> {
        let is_named =
            |real: PathBuf| self.checker.named.iter().any(|named| real.starts_with(named));
        if self.is_stdin {
            None
        } else if system::real_path(path).is_ok_and(|real| !is_named(real)) {
            Some(
                "ampgen could rewrite it, but a link leads here from the folder that was named: name this file",
            )
        } else {
            (!self.is_writing && !files::write::is_writable(path))
                .then_some("ampgen could rewrite it, but the file is not a writable regular file")
        }
    }
}

impl Checker<'_> {
    fn read(&self, input: &Input) -> Result<Vec<u8>, FileError> {
        let _reading = self.lock.read();
        match bytes_to_read(&files::lowercase_name(&input.path), input.reason) {
            0 => Ok(Vec::new()),
            limit => files::read_part(&input.path, limit),
        }
    }

    /// What a file defines for the others. One that cannot be read defines nothing, and is reported when it is checked.
    pub fn definitions(&self, input: &Input) -> Definitions {
        let bytes = system::is_file(&input.path)
            .then(|| self.read(input).ok())
            .flatten()
            .unwrap_or_default();
        let disk = FileOnDisk { checker: self, is_stdin: false, is_writing: false };
        let file = SourceFile {
            path: &input.path,
            bytes: &bytes,
            form: ByteFormat::Saved,
            origin: input.reason,
            disk: &disk,
        };
        self.project.definitions(&file)
    }

    pub fn check(&self, input: &Input) -> Result<FileOutput, FileError> {
        let is_stdin = files::is_stdin(&input.path);
        let is_writing = self.fixing == Fixing::Write && !is_stdin;
        if is_writing && input.reason == Origin::Named {
            files::write::require_regular(&input.path)?;
        }
        let original = match self.read(input) {
            // A link to nothing, among files that have nothing to do with AMP, is no failure.
            Err(error)
                if input.reason != Origin::Named
                    && files::named(&input.path) == crate::markup::Named::Nothing =>
            {
                let is_missing = !system::exists(&input.path);
                return Ok(FileOutput {
                    warning: (!is_missing).then(|| error.to_string()),
                    ..FileOutput::default()
                });
            }
            read => read?,
        };
        let path = self.stdin_name.filter(|_| is_stdin).unwrap_or(&input.path);
        let unreadable = |error| Cause::from(error).at(path);
        let disk = FileOnDisk { checker: self, is_stdin, is_writing };
        let file = SourceFile {
            path,
            bytes: &original,
            form: ByteFormat::Saved,
            origin: input.reason,
            disk: &disk,
        };
        let edits = if self.fixing == Fixing::No {
            Vec::new()
        } else {
            self.project.fix(&file).map_err(unreadable)?
        };
        let fixed = (!edits.is_empty()).then(|| edited(&original, 0..original.len(), &edits));
        let write_error = fixed.as_deref().filter(|_| is_writing).and_then(|fixed| {
            let _writing = self.lock.write();
            files::write::write_all([(input.path.clone(), fixed)]).err()
        });
        let fixed = fixed.as_deref().filter(|_| write_error.is_none());

        let disk = FileOnDisk { is_writing: false, ..disk };
        let bytes = fixed.unwrap_or(&original);
        let verdict =
            self.project.check(&SourceFile { bytes, disk: &disk, ..file }).map_err(unreadable)?;
        let stdout = match self.fixing {
            Fixing::Diff if fixed.is_some() => {
                diff::unified(&files::path_in_diff(path), &original, &edits)
            }
            Fixing::Write if is_stdin => bytes.into(),
            _ => Vec::new(),
        };
        Ok(FileOutput {
            stdout,
            is_changed: fixed.is_some(),
            write_error,
            ..self.describe(input, path, verdict)
        })
    }

    fn describe(&self, input: &Input, path: &Path, verdict: Verdict) -> FileOutput {
        let shown = || files::display(path);
        match verdict {
            Verdict::Checked(report) => {
                let reasons =
                    report.shortfalls().iter().map(ToString::to_string).collect::<Vec<_>>();
                let how = if report.has_checked_any() { "partly checked" } else { "not checked" };
                let is_misread =
                    report.shortfalls().iter().any(|it| it.reason == Shortfall::ReadAsHtml);
                FileOutput {
                    findings: self.format.file(shown, &report, self.has_colours),
                    summary: Summary::of(&report),
                    is_read: true,
                    verbose_line: (!reasons.is_empty())
                        .then(|| format!("{}: {how}: {}\n", shown(), reasons.join("; "))),
                    warning: is_misread.then(|| {
                        format!("{}, so it was read as HTML", in_other_language(&shown()))
                    }),
                    ..FileOutput::default()
                }
            }
            Verdict::Skipped(skip) => {
                let mut summary = Summary::default();
                summary.not_checked = skip.may_hide_amp().into();
                summary.other_pages = (skip == Skip::OtherPage).into();
                // A page keeps its entry in the JSON report when only a guess leaves it unchecked.
                let is_read = matches!(skip, Skip::Angular | Skip::AmpRuntime | Skip::NoAmp)
                    && (input.reason == Origin::Named
                        || files::named(path) == crate::markup::Named::Page);
                let findings = is_read.then(|| self.format.file(shown, &skip.into(), false));
                FileOutput {
                    findings: findings.unwrap_or_default(),
                    summary,
                    is_read,
                    verbose_line: skip
                        .may_hide_amp()
                        .then(|| format!("{}: not checked: {skip}\n", shown())),
                    warning: match skip {
                        Skip::UnknownLanguage => Some(in_other_language(&shown())),
                        Skip::Unreadable(error) => Some(Cause::from(error).at(path).to_string()),
                        _ => None,
                    },
                    ..FileOutput::default()
                }
            }
        }
    }
}

fn in_other_language(path: &str) -> String {
    format!("{path} seems to hold AMP, in a language that ampgen cannot read")
}
