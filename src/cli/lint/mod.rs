mod file;

use super::arguments::{ConfigFlag, at_least_one, one_of};
use super::output::{eprint, print, print_styled, warn};
use super::{Error, ExitStatus};
use crate::config::OUT_FOLDER;
use crate::diagnostic::Severity;
use crate::files::system::{self, Stream};
use crate::files::{self, FileError, Selection};
use crate::lint::settings::Settings;
use crate::lint::{Options, Rule, find_rule, find_warnings};
use crate::markup::template::Dialect;
use crate::project::Project;
use crate::report::{Format, Summary};
use crate::site::config::Config;
use crate::text::wording::counted;
use crate::wiring::Definitions;
use file::{Checker, FileOutput, Fixing};
use rayon::prelude::*;
use std::path::PathBuf;
use std::sync::RwLock;

/// Check the amp-bind in pages, emails, templates and programs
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
    /// Switch on a rule that is off by default, or `all`; repeat for more
    #[arg(long, value_name = "RULE", value_parser = find_warnings, value_delimiter = ',')]
    warn: Vec<Rules>,
    /// These files are all there is: check each partial against what the others define
    #[arg(long)]
    whole_site: bool,
    /// The template language, or `none` [default: by each file's name and content]
    #[arg(long, value_name = "NAME", value_parser = Dialect::named)]
    dialect: Option<&'static Dialect>,
    /// Also read these files in a folder; repeat for more
    #[arg(long, value_name = "GLOB")]
    include: Vec<String>,
    /// Pass over these files in a folder; repeat for more
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Pass over named files as in a folder, as a commit hook should
    #[arg(long)]
    force_exclude: bool,
    /// The name that standard input goes by
    #[arg(long, value_name = "NAME")]
    stdin_filename: Option<PathBuf>,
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
    /// Name each file with signs of AMP that was not fully checked, with the reason
    #[arg(long)]
    verbose: bool,
    #[command(flatten)]
    config: ConfigFlag,
    #[arg(skip)]
    has_colours: bool,
}

type Rules = Vec<&'static Rule>;

/// Files are checked this many at a time, which bounds memory and keeps the order.
const BATCH: usize = 512;

/// What all the files add up to.
#[derive(Default)]
struct Totals {
    summary: Summary,
    /// How many files were read as pages or templates, with or without AMP in them.
    read: usize,
    changed: usize,
    has_failure: bool,
    has_findings: bool,
}

impl Args {
    pub fn run(mut self) -> Result<ExitStatus, Error> {
        let mut settings = self.settings()?;
        settings.allowed.extend(&self.allow);
        settings.warned.extend(self.warn.concat());
        let options = Options {
            lists_expressions: self.format == Format::Json,
            describes_fixes: self.format != Format::Short,
            ..Options::new(
                self.max_operands.unwrap_or(settings.max_operands),
                &settings.allowed,
                &settings.warned,
            )
        };
        settings.include.append(&mut self.include);
        settings.exclude.append(&mut self.exclude);
        let base = self.config.folder();
        let selection =
            Selection::new(&settings.include, &settings.exclude, &base, self.force_exclude)
                .map_err(Error::Glob)?;
        let project =
            Project::new(options, self.dialect).with_files(settings.files).map_err(Error::Glob)?;
        if self.paths.is_empty() && self.stdin_filename.is_some() {
            self.paths.push("-".into());
        } else if self.paths.is_empty() {
            self.paths.push(
                system::exists(OUT_FOLDER.as_ref())
                    .then(|| OUT_FOLDER.into())
                    .ok_or(Error::NoOutFolder)?,
            );
        }

        self.has_colours = self.format == Format::Human && system::has_colours(self.stream());
        let frame = self.format.frame(project.options.max_operands);
        let mut totals = Totals::default();
        self.emit(&frame.opening)?;
        let inputs = || files::find(&self.paths, &selection);
        let mut checker = Checker {
            project,
            fixing: match (self.diff, self.fix) {
                (true, _) => Fixing::Diff,
                (_, true) => Fixing::Write,
                _ => Fixing::No,
            },
            format: self.format,
            has_colours: self.has_colours,
            stdin_name: self.stdin_filename.as_deref(),
            config_folder: &base,
            named: self.paths.iter().filter_map(|path| system::real_path(path).ok()).collect(),
            lock: RwLock::new(()),
        };
        if self.whole_site {
            let definitions =
                inputs().flatten().par_bridge().map(|input| checker.definitions(&input));
            checker.project.options.site =
                Some(definitions.reduce(Definitions::default, Definitions::merged));
        }
        let mut inputs = inputs();
        let mut next_batch = || inputs.by_ref().take(BATCH).collect::<Vec<_>>();
        let (mut batch, mut results) = (next_batch(), Vec::new());
        while !batch.is_empty() || !results.is_empty() {
            let check = |input: Result<_, _>| input.and_then(|input| checker.check(&input));
            // One thread prints the last batch and finds the next, and then helps with this one.
            let next;
            (next, results) = rayon::join(
                || self.emit_batch(results, frame.separator, &mut totals).map(|()| next_batch()),
                || batch.into_par_iter().with_max_len(4).map(check).collect(),
            );
            batch = next?;
        }
        self.emit(frame.closing)?;
        self.conclude(&totals)?;

        let Totals { summary, read, changed, has_failure, .. } = totals;
        let fails_on_warnings =
            summary.warnings > 0 && (self.deny_warnings || settings.denies_warnings);
        match read {
            _ if has_failure => Ok(ExitStatus::Error),
            0 if !self.allow_empty => Err(if summary.not_checked > 0 {
                Error::NothingChecked
            } else if summary.other_pages > 0 {
                Error::NoAmpFiles
            } else {
                Error::NoFiles
            }),
            _ => Ok(ExitStatus::findings_if(
                summary.errors > 0 || fails_on_warnings || (self.diff && changed > 0),
            )),
        }
    }

    /// Reads lint's settings from the config.
    /// A mistake in the generator's is only a warning: it may be a key of ours in the wrong table.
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
            totals.read += usize::from(output.is_read);
            match (output.verbose_line.filter(|_| self.verbose), output.warning) {
                (Some(line), _) => eprint(&line),
                (None, Some(warning)) => warn(&warning),
                (None, None) => {}
            }
            print(output.stdout)?;
        }
        self.emit(&findings)?;
        totals.has_failure |= !failures.is_empty();
        failures.into_iter().for_each(|error| eprint(&Error::File(error).render()));
        Ok(())
    }

    /// Where findings are printed: on stderr when stdout carries a diff or a document.
    fn stream(&self) -> Stream {
        let is_taken =
            self.diff || (self.fix && self.paths.iter().any(|path| files::is_stdin(path)));
        if is_taken { Stream::Error } else { Stream::Out }
    }

    fn emit(&self, text: &str) -> Result<(), Error> {
        if self.stream() == Stream::Error {
            eprint(text);
            Ok(())
        } else if self.has_colours {
            print_styled(text)
        } else {
            print(text)
        }
    }

    fn conclude(&self, Totals { summary, changed, .. }: &Totals) -> Result<(), Error> {
        let fixes = match (self.diff, self.fix) {
            (true, _) => format!("Would fix {}. After that: ", counted(*changed, "file")),
            (_, true) => format!("Fixed {}. Now: ", counted(*changed, "file")),
            _ => String::new(),
        };
        let has_more = !self.verbose && summary.partly_checked + summary.not_checked > 0;
        let line =
            format!("{fixes}{summary}{}\n", if has_more { "; `--verbose` says why" } else { "" });
        if self.format == Format::Human {
            return self.emit(&line);
        }
        eprint(&line);
        Ok(())
    }
}
