use super::arguments::at_least_one;
use super::output::{eprint, print, print_styled};
use super::{Error, ExitStatus};
use crate::diagnostic::Severity;
use crate::files::{self, Cause};
use crate::lint::{self, Options, RULES_OF_REFUSAL};
use crate::markup::{self, Content};
use crate::page::{Page, PageKind, Provenance};
use crate::report;
use crate::runtime::explore::{Exploration, explore};
use crate::spec::limits::MAX_OPERANDS;
use crate::text::Source;
use crate::text::wording::counted;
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
    pub fn run(self) -> Result<ExitStatus, Error> {
        let bytes = files::read(&self.file)?;
        let content = markup::read(&bytes, files::named(&self.file));
        let exploration = match content.map_err(|error| Cause::Content(error).at(&self.file))? {
            Content::Html(html) => self.explore(&Source::new(&html.text), Provenance::File)?,
            Content::Email(email) => {
                let first =
                    email.map_parts(|source| self.explore(source, Provenance::EmailPart)).next();
                first.ok_or_else(|| Error::NoAmpPart { path: files::display(&self.file) })??
            }
        };
        match self.format {
            Format::Human => {
                print_styled(&report::explore::human(&files::display(&self.file), &exploration))
            }
            Format::Json => print(report::explore::json(&exploration)),
        }?;
        Ok(ExitStatus::findings_if(
            exploration
                .problems
                .iter()
                .any(|problem| problem.diagnostic.severity == Severity::Error),
        ))
    }

    fn explore(&self, source: &Source, provenance: Provenance) -> Result<Exploration, Error> {
        let path = files::display(&self.file);
        let page = Page::read(source.text, provenance, MAX_OPERANDS);
        if page.kind == PageKind::NotAmp {
            return Err(Error::NotAmp { path });
        }
        let mut progress = Progress {
            due: std::io::stderr().is_terminal().then(|| Instant::now() + Progress::PERIOD),
            is_shown: false,
        };
        let exploration =
            explore(&page, source, self.max_states, move |states| progress.show(states));
        let mut exploration = exploration.map_err(|error| Error::PageState { path, error })?;
        // Code that AMP refuses is never run, so tapping cannot find it.
        let options = Options {
            max_operands: MAX_OPERANDS,
            rules: RULES_OF_REFUSAL.into(),
            site: None,
            lists_expressions: false,
        };
        exploration.add_first(lint::check_page(&page, source, &options).diagnostics);
        Ok(exploration)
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
