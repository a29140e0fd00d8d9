use super::arguments::one_of;
use super::output::{eprint, print, print_styled};
use super::page_file::{parse_scenario, with_page};
use super::{Error, ExitStatus};
use crate::diagnostic::{Diagnostic, Message, Severity};
use crate::files;
use crate::markup::Named;
use crate::markup::template::Dialect;
use crate::page::Provenance;
use crate::report::human;
use crate::report::test::{FileResult, TestFormat};
use crate::scenario::{self, FILE_ENDING, INVALID, Verdict};
use crate::text::Source;
use rayon::prelude::*;
use std::path::{Path, PathBuf};

/// Play *.amptest.toml files on a simulation of AMP
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ampgen test emails/ --format junit")]
pub struct Args {
    /// Scenario files, or folders to search for them
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Run only the tests whose name has this text
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// How to print the result
    #[arg(long, default_value = "human", value_parser = one_of(TestFormat::NAMES))]
    format: TestFormat,
}

impl Args {
    pub fn run(self) -> Result<ExitStatus, Error> {
        let found = files::find(&self.paths, &files::Ending(FILE_ENDING));
        let paths = found.map(|found| Ok(found?.path)).collect::<Result<Vec<_>, Error>>()?;
        if let Some(page) = paths.iter().find(|path| files::named(path) != Named::Nothing) {
            return Err(Error::NotScenario { path: files::display(page) });
        }
        let filter = self.filter.as_deref().unwrap_or_default();
        let results = paths.par_iter().map(|path| {
            Ok(FileResult { path: files::display(path), verdicts: play(path, filter)? })
        });
        let mut results: Vec<FileResult> = results.collect::<Result<_, Error>>()?;
        results.retain(|file| !file.verdicts.is_empty());
        if results.is_empty() {
            return Err(Error::NoTests { filter: self.filter.filter(|_| !paths.is_empty()) });
        }
        let report = self.format.render(&results);
        let is_human = matches!(self.format, TestFormat::Human);
        if is_human { print_styled(&report) } else { print(report) }?;
        let mut status = ExitStatus::Clean;
        for file in &results {
            for failure in file.verdicts.iter().filter_map(|verdict| verdict.failure.as_ref()) {
                if failure.rule == INVALID && !is_human {
                    eprint(&human::styled(&file.path, failure));
                }
                status = status.max(if failure.rule == INVALID {
                    ExitStatus::Error
                } else {
                    ExitStatus::Findings
                });
            }
        }
        Ok(status)
    }
}

/// Plays the tests of one scenario file.
/// A file that cannot be played counts as one failed test, so that a report shows it.
fn play(path: &Path, filter: &str) -> Result<Vec<Verdict>, Error> {
    let toml = files::read_text(path)?;
    let source = Source::new(&toml);
    let verdicts = parse_scenario(path, &toml).and_then(|mut scenario| {
        scenario.tests.retain(|test| test.name.contains(filter));
        if scenario.tests.is_empty() {
            return Ok(Vec::new());
        }
        let page = files::resolve(path, &scenario.page);
        let played = with_page(&page, Provenance::Finished, |read, html| {
            scenario::check_runtime(read)?;
            let mut verdicts = scenario::play(&scenario, &source, read, html);
            for failure in verdicts.iter_mut().filter_map(|verdict| verdict.failure.as_mut()) {
                failure.help.extend(template_help(&page));
            }
            Ok(verdicts)
        });
        played.unwrap_or_else(|error| Err(error.to_string())).map_err(|complaint: String| {
            let message =
                Message::new(scenario.page_span, complaint).maybe_help(template_help(&page));
            Diagnostic::new(INVALID, Severity::Error, message, &source).into()
        })
    });
    Ok(verdicts.unwrap_or_else(|failure| {
        vec![Verdict { name: "the file".into(), failure: Some(*failure) }]
    }))
}

fn template_help(page: &Path) -> Option<String> {
    Dialect::for_file(&files::lowercase_name(page)).next()?;
    Some(format!(
        "{} is played as it is: if it is a template, render it first",
        files::display(page)
    ))
}
