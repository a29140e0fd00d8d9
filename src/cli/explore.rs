use super::support::{Outcome, Verdict, at_least_one, print, print_styled, remark};
use crate::expr::RUNTIME_LIMIT;
use crate::lint::Locate;
use crate::markup::html::Nesting;
use crate::page::{Extent, Page};
use crate::runtime::explore::explore;
use crate::text::wording::counted;
use crate::{files, report};
use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Tap through every reachable state of a page, and report what goes wrong
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ampgen explore out/tictactoe.html")]
pub struct Args {
    /// An AMP page or email, or - for standard input
    file: PathBuf,
    /// Stop after this many states
    #[arg(long, value_name = "N", default_value = "50000", value_parser = at_least_one)]
    max_states: usize,
    /// How to print the result
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
}

impl Args {
    pub fn run(self) -> Outcome {
        let path = files::display(&self.file);
        let explored = files::with_html(&self.file, &files::read(&self.file)?, |html, locate| {
            self.explore(&path, html, locate)
        })?;
        explored.unwrap_or_else(|| Err(format!("{path} has no AMP part").into()))
    }

    fn explore(&self, path: &str, html: &str, locate: &mut Locate) -> Outcome {
        let page = Page::read(html, Nesting::All, RUNTIME_LIMIT)?;
        if page.extent == Extent::NotAmp {
            return Err(format!("{path} is not an AMP page").into());
        }
        let mut progress = Progress {
            due: std::io::stderr().is_terminal().then(|| Instant::now() + Progress::PERIOD),
            is_shown: false,
        };
        let exploration = explore(&page, self.max_states, move |states| progress.show(states));
        let exploration =
            exploration.map_err(|error| format!("cannot load the state of {path}: {error}"))?;
        match self.format {
            Format::Human => {
                print_styled(&report::explore::human(path, &page, &exploration, locate))
            }
            Format::Json => print(report::explore::json(&page, &exploration, locate)),
        }?;
        Ok(Verdict::findings_if(exploration.problems.iter().any(|problem| problem.is_error)))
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
            remark(&format!("\rExploring: {}", counted(states, "state")));
            (self.due, self.is_shown) = (Some(Instant::now() + Self::PERIOD), true);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_shown {
            remark(&format!("\r{:40}\r", ""));
        }
    }
}
