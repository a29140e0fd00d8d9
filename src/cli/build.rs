use super::arguments::{ConfigFlag, at_least_one};
use super::output::{eprint, print};
use super::{Error, ExitStatus, OUT_FOLDER};
use crate::diagnostic::Severity;
use crate::files::{self, Cause};
use crate::report::human;
use crate::site::config::{Config, Game};
use crate::site::game::Board;
use crate::site::pages::{PageId, is_generated};
use crate::site::{self, Built, Rejection};
use crate::text::wording::{counted, grouped};
use rayon::prelude::*;
use std::io::ErrorKind;
use std::path::PathBuf;

/// Write the games and the 404 page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ampgen build --only 404 --out public")]
pub struct Args {
    #[command(flatten)]
    config: ConfigFlag,
    /// The folder to write to
    #[arg(long, value_name = "DIR", default_value = OUT_FOLDER)]
    out: PathBuf,
    /// The largest expression allowed [default: 50]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    max_operands: Option<usize>,
    /// Write only this page, such as 404, tiny/tron or email; repeat for more
    #[arg(long, value_name = "PAGE", value_parser = PageId::from_name, value_delimiter = ',')]
    only: Vec<PageId>,
    /// Write nothing, and fail if the files differ
    #[arg(long)]
    check: bool,
    /// Also replace files that ampgen did not write
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum OnDisk {
    Current,
    Missing,
    Stale,
    /// Somebody else's.
    Foreign,
}

impl Args {
    pub fn run(self) -> Result<ExitStatus, Error> {
        let mut config = self.config.load()?;
        config.lint.max_operands = self.max_operands.unwrap_or(config.lint.max_operands);
        let is_chosen = |page: &PageId| self.only.iter().any(|chosen| chosen.name() == page.name());
        let pages: Vec<PageId> = if self.only.is_empty() {
            PageId::SITE.into()
        } else {
            PageId::all().filter(is_chosen).collect()
        };
        let site = match build(&pages, &config) {
            Ok(site) => site,
            Err(rejection) => {
                eprint(&(explain(&rejection) + "Nothing was written.\n"));
                return Ok(ExitStatus::Findings);
            }
        };
        let mut changes = Vec::new();
        for built in &site {
            changes.extend(
                Some((built, self.on_disk(built)?)).filter(|(_, state)| *state != OnDisk::Current),
            );
        }
        if self.check {
            return self.report_stale(&changes, site.len());
        }
        let foreign = changes.iter().filter(|(_, state)| *state == OnDisk::Foreign);
        let paths: Vec<String> =
            foreign.map(|(built, _)| self.path(built).display().to_string()).collect();
        if !paths.is_empty() && !self.force {
            return Err(Error::OwnersFiles { paths, builds_all: self.only.is_empty() });
        }
        files::write::write_all(
            changes.iter().map(|(built, _)| (self.path(built), built.content.as_bytes())),
        )?;
        print(table(&site))?;
        eprint(&format!(
            "Built {} in {}; {} changed.\n",
            counted(site.len(), "page"),
            self.out.display(),
            changes.len()
        ));
        let shows_board = pages.iter().any(|page| page.game(&config) == Some(Game::Tictactoe));
        if config.tictactoe.board != Board::CLASSIC && !shows_board {
            eprint(
                "No page built has your board: the 404 page gets it with `game = \"tictactoe\"`.\n",
            );
        }
        if pages.contains(&PageId::EmailMessage) && config.known_game_url().is_none() {
            eprint(&format!(
                "The email's fallback links to {}: set `game_url` under `[email]`.\n",
                config.game_url()
            ));
        }
        Ok(ExitStatus::Clean)
    }

    fn path(&self, built: &Built) -> PathBuf {
        built.page.path().split('/').fold(self.out.clone(), |path, part| path.join(part))
    }

    fn on_disk(&self, built: &Built) -> Result<OnDisk, Error> {
        let path = self.path(built);
        files::write::require_regular(&path)?;
        match files::read(&path) {
            Ok(bytes) if bytes == built.content.as_bytes() => Ok(OnDisk::Current),
            // The tiny pages have no room for the generator tag, so they are ours only while unchanged.
            Ok(bytes) if is_generated(&String::from_utf8_lossy(&bytes)) => Ok(OnDisk::Stale),
            Ok(_) => Ok(OnDisk::Foreign),
            Err(error) => match &error.cause {
                Cause::TooLarge => Ok(OnDisk::Foreign),
                Cause::Read(cause) if cause.kind() == ErrorKind::NotFound => {
                    Ok(if path.is_symlink() { OnDisk::Foreign } else { OnDisk::Missing })
                }
                _ => Err(error.into()),
            },
        }
    }

    fn report_stale(
        &self,
        changes: &[(&Built, OnDisk)],
        pages: usize,
    ) -> Result<ExitStatus, Error> {
        for (built, state) in changes {
            let state = if *state == OnDisk::Missing { "missing" } else { "stale" };
            print(format!("{} is {state}\n", self.path(built).display()))?;
        }
        eprint(&match changes.len() {
            0 => format!("{} up to date.\n", counted(pages, "page")),
            count => format!("{} out of date: run `ampgen build`.\n", counted(count, "page")),
        });
        Ok(ExitStatus::findings_if(!changes.is_empty()))
    }
}

pub fn build(pages: &[PageId], config: &Config) -> Result<Vec<Built>, Rejection> {
    site::assemble(
        pages.par_iter().with_max_len(1).map(|&page| site::build_page(page, config)).collect(),
    )
}

pub fn explain(rejection: &Rejection) -> String {
    let diagnostics =
        rejection.diagnostics().map(|(path, diagnostic)| human::styled(&path, diagnostic) + "\n");
    diagnostics.chain([human::unplaced(Severity::Error, &rejection.to_string())]).collect()
}

fn table(site: &[Built]) -> String {
    let width = site.iter().map(|built| built.page.path().len()).max().unwrap_or(0);
    let row = |built: &Built| {
        let largest = built.largest.map(|size| format!("largest expression {size}"));
        let notes = [largest.as_deref(), built.proof.as_deref(), built.page.record_to_beat()];
        let notes = notes.into_iter().flatten().collect::<Vec<_>>().join("; ");
        let row = format!(
            "{:width$}  {:>6} bytes  {notes}",
            built.page.path(),
            grouped(built.content.len())
        );
        row.trim_end().to_owned() + "\n"
    };
    site.iter().map(row).collect()
}
