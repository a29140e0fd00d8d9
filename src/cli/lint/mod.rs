use super::arguments::{ConfigFlag, at_least_one, one_of};
use super::output::{eprint, print, print_styled};
use super::{Error, ExitStatus, OUT_FOLDER};
use crate::diagnostic::Severity;
use crate::files::{self, Cause, FileError, Input};
use crate::lint::settings::Settings;
use crate::lint::{self, Options, Rule, find_rule};
use crate::markup::charset::edited;
use crate::markup::{self, Content, ReadError};
use crate::report::{Format, Summary, diff, human};
use crate::site::config::Config;
use crate::text::wording::counted;
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::RwLock;

/// Check the amp-bind in pages and emails
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ampgen lint --max-operands 250 --format github site/ emails/")]
pub struct Args {
    /// Files, folders, or - for standard input [default: out]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The largest expression allowed; today's AMP takes 250 [default: 50]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    max_operands: Option<usize>,
    /// How to print the findings
    #[arg(long, value_parser = one_of(Format::NAMES), default_value = "human")]
    format: Format,
    /// Switch a rule off; repeat for more
    #[arg(long, value_name = "RULE", value_parser = find_rule, value_delimiter = ',')]
    allow: Vec<&'static Rule>,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Pass when no file is AMP, as a commit hook should
    #[arg(long)]
    allow_empty: bool,
    /// Shrink expressions that are over the limit, and correct mistakes that have one meaning
    #[arg(long)]
    fix: bool,
    /// Print what --fix would change, and write nothing
    #[arg(long)]
    diff: bool,
    #[command(flatten)]
    config: ConfigFlag,
}

/// Files are checked this many at a time, which bounds memory and keeps the order.
const BATCH: usize = 512;

/// What one file adds to the output.
#[derive(Default)]
struct FileOutput {
    findings: String,
    summary: Summary,
    /// A diff, or standard input after `--fix`.
    stdout: Vec<u8>,
    is_changed: bool,
    /// Why its fixes were not written.
    write_error: Option<FileError>,
}

/// What all the files add up to.
#[derive(Default)]
struct Totals {
    summary: Summary,
    changed: usize,
    has_failure: bool,
    has_findings: bool,
}

impl Args {
    pub fn run(mut self) -> Result<ExitStatus, Error> {
        let mut settings = self.settings()?;
        settings.allowed.extend(&self.allow);
        let options = Options {
            lists_expressions: self.format == Format::Json,
            ..Options::new(self.max_operands.unwrap_or(settings.max_operands), &settings.allowed)
        };
        if self.paths.is_empty() {
            self.paths.push(
                Path::new(OUT_FOLDER)
                    .exists()
                    .then(|| OUT_FOLDER.into())
                    .ok_or(Error::NoOutFolder)?,
            );
        }

        let frame = self.format.frame(options.max_operands);
        let mut totals = Totals::default();
        self.emit(&frame.opening)?;
        let mut inputs = files::find(&self.paths).into_iter().peekable();
        let lock = RwLock::new(());
        while inputs.peek().is_some() {
            let batch: Vec<_> = inputs.by_ref().take(BATCH).collect();
            let results = batch
                .into_par_iter()
                .map(|input| input.and_then(|input| self.check(&input, &options, &lock)));
            self.emit_batch(results.collect(), frame.separator, &mut totals)?;
        }
        self.emit(frame.closing)?;
        self.conclude(&totals)?;

        let Totals { summary, changed, has_failure, .. } = totals;
        let fails_on_warnings =
            summary.warnings > 0 && (self.deny_warnings || settings.denies_warnings);
        match summary.files {
            _ if has_failure => Ok(ExitStatus::Error),
            0 if !self.allow_empty => Err(if summary.skipped + summary.not_text > 0 {
                Error::NoAmpFiles
            } else {
                Error::NoFiles
            }),
            _ => Ok(ExitStatus::findings_if(
                summary.errors > 0 || fails_on_warnings || (self.diff && changed > 0),
            )),
        }
    }

    /// A mistake in the generator's settings is only a warning. It may be a key of ours in the wrong table.
    fn settings(&self) -> Result<Settings, Error> {
        let toml = self.config.read()?;
        let settings =
            Settings::parse(&toml).map_err(|diagnostic| self.config.error(diagnostic))?;
        if let Err(mut diagnostic) = Config::parse(&toml) {
            diagnostic.severity = Severity::Warning;
            eprint(&self.config.error(diagnostic).render());
        }
        Ok(settings)
    }

    /// `lock` keeps a file from being read while it is rewritten under another of its hard links.
    fn check(
        &self,
        input: &Input,
        options: &Options,
        lock: &RwLock<()>,
    ) -> Result<FileOutput, FileError> {
        let path = &input.path;
        let writes = self.fix && !self.diff && !files::is_stdin(path);
        if writes {
            files::write::require_regular(path)?;
        }
        let original = {
            let _reading = lock.read();
            files::read(path)?
        };
        let read = |bytes| {
            markup::read(bytes, files::named(path)).map_err(|error| Cause::Content(error).at(path))
        };
        let content = match read(&original) {
            Err(error)
                if !input.is_named
                    && matches!(error.cause, Cause::Content(ReadError::NotMarkup(_))) =>
            {
                eprint(&human::unplaced(Severity::Warning, &error.to_string()));
                return Ok(FileOutput { summary: Summary::not_text(), ..FileOutput::default() });
            }
            other => other?,
        };
        let edits = match &content {
            Content::Html(html) if self.fix || self.diff => {
                html.byte_edits(&lint::fix(html, options))
            }
            _ => Vec::new(),
        };
        let fixed = (!edits.is_empty()).then(|| edited(&original, 0..original.len(), &edits));
        let write_error = fixed.as_deref().filter(|_| writes).and_then(|fixed| {
            let _writing = lock.write();
            files::write::write_all([(path.clone(), fixed)]).err()
        });
        let fixed = fixed.as_deref().filter(|_| write_error.is_none());
        let report = match fixed {
            Some(fixed) => lint::check(&read(fixed)?, options),
            None => lint::check(&content, options),
        };
        let offers_fix = report.diagnostics.iter().any(|found| found.fix.is_some());
        let report = match &content {
            Content::Html(html)
                if offers_fix && !files::is_stdin(path) && !files::write::is_writable(path) =>
            {
                lint::check_read_only(html, options)
            }
            _ => report,
        };
        let stdout = match fixed {
            Some(_) if self.diff => diff::unified(&files::path_in_diff(path), &original, &edits),
            _ if self.fix && !self.diff && files::is_stdin(path) => {
                fixed.unwrap_or(&original).into()
            }
            _ => Vec::new(),
        };
        let findings = self.format.file(&files::display(path), &report);
        Ok(FileOutput {
            findings,
            summary: Summary::of(&report),
            stdout,
            is_changed: fixed.is_some(),
            write_error,
        })
    }

    fn emit_batch(
        &self,
        results: Vec<Result<FileOutput, FileError>>,
        separator: &str,
        totals: &mut Totals,
    ) -> Result<(), Error> {
        let mut findings = String::new();
        let mut failures = Vec::new();
        for result in results {
            let Ok(output) = result.map_err(|error| failures.push(error)) else { continue };
            if !output.findings.is_empty() && std::mem::replace(&mut totals.has_findings, true) {
                findings += separator;
            }
            findings += &output.findings;
            totals.summary.add(output.summary);
            totals.changed += usize::from(output.is_changed);
            failures.extend(output.write_error);
            print(output.stdout)?;
        }
        self.emit(&findings)?;
        totals.has_failure |= !failures.is_empty();
        failures.into_iter().for_each(|error| eprint(&Error::File(error).render()));
        Ok(())
    }

    /// Findings go to stderr when stdout carries a diff or a document.
    fn emit(&self, text: &str) -> Result<(), Error> {
        if self.diff || (self.fix && self.paths.iter().any(|path| files::is_stdin(path))) {
            eprint(text);
            Ok(())
        } else if self.format == Format::Human {
            print_styled(text)
        } else {
            print(text)
        }
    }

    fn conclude(&self, Totals { summary, changed, .. }: &Totals) -> Result<(), Error> {
        let line = match (self.diff, self.fix) {
            (true, _) => {
                format!("Would fix {}. After that: {summary}\n", counted(*changed, "file"))
            }
            (_, true) => format!("Fixed {}. Now: {summary}\n", counted(*changed, "file")),
            _ => format!("{summary}\n"),
        };
        if self.format == Format::Human {
            return self.emit(&line);
        }
        eprint(&line);
        Ok(())
    }
}
