use super::support::{ConfigFlag, OUT_FOLDER, Outcome, Verdict, at_least_one, print, remark};
use crate::site::config::Game;
use crate::site::game::Board;
use crate::site::pages::{PageId, SIGNATURE};
use crate::site::{self, Built};
use crate::text::wording::counted;
use crate::{files, report};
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
    /// Write only this page, such as 404 or tiny/tron; repeat for more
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
    pub fn run(self) -> Outcome {
        let config = self.config.load()?;
        let pages: Vec<PageId> = PageId::ALL
            .into_iter()
            .filter(|page| self.only.is_empty() || self.only.contains(page))
            .collect();
        let site = match site::build(&config, &pages, config.max_operands(self.max_operands)) {
            Ok(site) => site,
            Err(rejection) => {
                remark(&(report::site::rejection(&rejection) + "Nothing was written.\n"));
                return Ok(Verdict::Findings);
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
        let foreign: Vec<String> = changes
            .iter()
            .filter(|(_, state)| *state == OnDisk::Foreign)
            .map(|(built, _)| self.path(built).display().to_string())
            .collect();
        if !foreign.is_empty() && !self.force {
            let ways_out = "Choose other pages with `--only` or another folder with `--out`, or replace it with `--force`.";
            let example =
                if self.only.is_empty() { " For the 404 page alone: `--only 404`." } else { "" };
            return Err(format!(
                "ampgen did not write {}, so nothing was written\n{ways_out}{example}",
                foreign.join(", ")
            )
            .into());
        }
        files::write::write_all(
            changes.iter().map(|(built, _)| (self.path(built), built.html.as_bytes())),
        )?;
        print(report::site::pages(&site))?;
        remark(&format!(
            "Built {} in {}; {} changed.\n",
            counted(site.len(), "page"),
            self.out.display(),
            changes.len()
        ));
        let shows_board = pages.iter().any(|page| page.game(&config) == Some(Game::Tictactoe));
        if config.tictactoe.board() != Board::CLASSIC && !shows_board {
            remark(
                "No page built has your board: the 404 page gets it with `game = \"tictactoe\"`.\n",
            );
        }
        Ok(Verdict::Clean)
    }

    fn path(&self, built: &Built) -> PathBuf {
        built.page.path().split('/').fold(self.out.clone(), |path, part| path.join(part))
    }

    fn on_disk(&self, built: &Built) -> Outcome<OnDisk> {
        let path = self.path(built);
        Ok(match std::fs::read(&path) {
            Ok(bytes) if bytes == built.html.as_bytes() => OnDisk::Current,
            // The tiny pages have no room for a signature, so they are ours only while unchanged.
            Ok(bytes) if memchr::memmem::find(&bytes, SIGNATURE.as_bytes()).is_some() => {
                OnDisk::Stale
            }
            Ok(_) => OnDisk::Foreign,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                if path.is_symlink() {
                    OnDisk::Foreign
                } else {
                    OnDisk::Missing
                }
            }
            Err(error) => return Err(format!("cannot use {}: {error}", path.display()).into()),
        })
    }

    fn report_stale(&self, changes: &[(&Built, OnDisk)], pages: usize) -> Outcome {
        for (built, state) in changes {
            print(format!(
                "{} is {}\n",
                self.path(built).display(),
                if *state == OnDisk::Missing { "missing" } else { "stale" }
            ))?;
        }
        remark(&match changes.len() {
            0 => format!("{} up to date.\n", counted(pages, "page")),
            count => format!("{} out of date: run `ampgen build`.\n", counted(count, "page")),
        });
        Ok(Verdict::findings_if(!changes.is_empty()))
    }
}
