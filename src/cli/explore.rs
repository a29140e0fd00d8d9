use super::arguments::at_least_one;
use super::output::{eprint, print, print_styled};
use super::page_file::{parse_scenario, with_page};
use super::{Error, ExitStatus};
use crate::diagnostic::Severity;
use crate::explore::{Exploration, Problem, explore};
use crate::files;
use crate::lint::{self, Options};
use crate::page::Provenance;
use crate::report;
use crate::runtime::{CannedNetwork, DEFAULT_WIDTH, OwnedPage};
use crate::spec::limits::MAX_OPERANDS;
use crate::text::Source;
use crate::text::wording::counted;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Tap, type and submit through every reachable state of a page, and report what goes wrong
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ampgen explore out/tictactoe.html")]
pub struct Args {
    /// An AMP page or email, or - for standard input
    file: PathBuf,
    /// A scenario file whose responses answer the page's requests
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// The window's width in pixels, for media queries [default: the scenario's, or 800]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    width: Option<u32>,
    /// Stop after this many states
    #[arg(long, value_name = "N", default_value = "50000", value_parser = at_least_one)]
    max_states: usize,
    /// How to print the result
    #[arg(long, value_enum, default_value = "human")]
    format: ExploreFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ExploreFormat {
    Human,
    Json,
    Scenario,
}

impl Args {
    pub fn run(self) -> Result<ExitStatus, Error> {
        let (network, width) = self.setting()?;
        let width = self.width.unwrap_or(width);
        let exploration = with_page(&self.file, Provenance::File, |page, source| {
            self.explore(page, source, &network, width)
        })?;
        let path = files::display(&self.file);
        match self.format {
            ExploreFormat::Human => print_styled(&report::explore::human(&path, &exploration)),
            ExploreFormat::Json => print(report::explore::json(&exploration)),
            ExploreFormat::Scenario => {
                print(report::explore::scenario(&path, &network, width, &exploration))
            }
        }?;
        let is_error = |problem: &Problem| problem.diagnostic.severity == Severity::Error;
        Ok(ExitStatus::findings_if(exploration.problems.iter().any(is_error)))
    }

    /// The scenario's responses and width.
    fn setting(&self) -> Result<(CannedNetwork, u32), Error> {
        let Some(path) = &self.scenario else {
            return Ok((CannedNetwork::default(), DEFAULT_WIDTH));
        };
        let scenario = parse_scenario(path, &files::read_text(path)?)
            .map_err(|diagnostic| Error::Config { path: files::display(path), diagnostic })?;
        Ok((scenario.all_responses(), scenario.width))
    }

    fn explore(
        &self,
        page: &OwnedPage,
        source: &Source,
        network: &CannedNetwork,
        width: u32,
    ) -> Exploration {
        let mut progress = Progress {
            due: std::io::stderr().is_terminal().then(|| Instant::now() + Progress::PERIOD),
            is_shown: false,
        };
        let mut exploration =
            explore(page, source, network, width, self.max_states, move |states| {
                progress.show(states)
            });
        // Code that AMP refuses is never run, so the search cannot find it.
        let options = Options {
            describes_fixes: false,
            ..Options::of_rules(MAX_OPERANDS, |rule| rule.finds_refused_code)
        };
        exploration.add_first(lint::check_page(page.get(), source, &options).diagnostics);
        exploration
    }
}

/// A line on the terminal that appears only if the search takes a while, and goes with it.
struct Progress {
    due: Option<Instant>,
    is_shown: bool,
}

impl Progress {
    const PERIOD: Duration = Duration::from_millis(300);

    fn show(&mut self, states: usize) {
        if self.due.is_some_and(|due| Instant::now() > due) {
            eprint(&format!("\rExploring: {}", counted(states, "state")));
            self.due = Some(Instant::now() + Self::PERIOD);
            self.is_shown = true;
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_shown {
            eprint(&format!("\r{:40}\r", ""));
        }
    }
}
