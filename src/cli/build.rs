use super::arguments::{ConfigFlag, at_least_one};
use super::on_disk::{OnDisk, Output, Update};
use super::output::{eprint, print, warn};
use super::published::PublishedSite;
use super::{Error, ExitStatus};
use crate::config::OUT_FOLDER;
use crate::diagnostic::Severity;
use crate::files::{below, read_start};
use crate::report::human;
use crate::site::config::{Config, Game};
use crate::site::game::Board;
use crate::site::pages::PageId;
use crate::site::{self, Built, Rejection, listing};
use crate::text::wording::{counted, grouped};
use indexmap::IndexSet;
use rayon::prelude::*;
use std::path::{Path, PathBuf};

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
    /// Name each page that is left out of the 404 page's list, with the reason
    #[arg(long)]
    verbose: bool,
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
        let list = if pages.contains(&PageId::NotFound) {
            list(&config, &self.config, Some(&self.out), self.verbose)?
        } else {
            None
        };
        let contents = site.iter().map(|built| (&*built.path, &built.content));
        let outputs = contents
            .chain(list.iter().map(|list| (listing::FILE_NAME, list)))
            .map(|(path, content)| Output::new(below(&self.out, path), content.as_bytes()))
            .collect::<Result<Vec<_>, _>>()?;
        let mut update = Update { outputs, leftovers: Vec::new() };
        // A list is public even when no page uses it any more.
        let old_list = Some(below(&self.out, listing::FILE_NAME)).filter(|path| {
            pages.contains(&PageId::NotFound)
                && read_start(path).starts_with(listing::MARK.as_bytes())
        });
        update.replace_or_remove(old_list.into_iter(), None);
        if self.check {
            return update.check("page", "build");
        }
        let foreign = update.outputs.iter().filter(|output| output.state == OnDisk::Foreign);
        let paths: Vec<String> = foreign.map(|output| output.path.display().to_string()).collect();
        if !paths.is_empty() && !self.force {
            return Err(Error::OwnersFiles { paths, builds_all: self.only.is_empty() });
        }
        let changed = update.write(self.force)?;
        print(table(&site))?;
        let built = counted(site.len(), "page");
        eprint(&format!("Built {built} in {}; {changed} changed.\n", self.out.display()));
        advise(&pages, &config);
        Ok(ExitStatus::Clean)
    }
}

/// Says what the owner may not expect of these pages.
pub fn advise(pages: &[PageId], config: &Config) {
    let plan = site::plan(pages, config);
    for same_language in plan.chunk_by(|(_, one), (_, next)| one.site.lang.0 == next.site.lang.0) {
        let render =
            |config: &Config| same_language.iter().map(|(page, _)| page.render(config)).collect();
        if let Some(warning) = site::untranslated(&same_language[0].1, render) {
            warn(&warning);
        }
    }
    let settings: IndexSet<_> =
        plan.iter().flat_map(|(page, config)| page.beyond_amp(config)).collect();
    if !settings.is_empty() {
        let settings = Vec::from_iter(settings).join(", ");
        eprint(&format!(
            "A page with any of these is not marked as AMP, though its game still runs: {settings}.\n"
        ));
    }
    let shows_board = pages.iter().any(|page| page.game(config) == Some(Game::Tictactoe));
    if config.tictactoe.board != Board::CLASSIC && !shows_board {
        eprint("No page built has your board: the 404 page gets it with `game = \"tictactoe\"`.\n");
    }
    if pages.contains(&PageId::EmailMessage) && config.known_game_url().is_none() {
        eprint(&format!(
            "The email's fallback links to {}: set `game_url` under `[email]`.\n",
            config.game_url()
        ));
    }
}

/// Lists the pages for the 404 page to suggest, if the config asks for that.
pub fn list(
    config: &Config,
    file: &ConfigFlag,
    out: Option<&Path>,
    is_verbose: bool,
) -> Result<Option<String>, Error> {
    let Some(path) = &config.not_found.sitemap else { return Ok(None) };
    let site = PublishedSite::named_by(&file.resolve(path), out)?;
    let listing = site.list(config, &[])?;
    listing.report(is_verbose);
    Ok(Some(listing.to_json(&site.folder, &config.site.base_path)))
}

pub fn build(pages: &[PageId], config: &Config) -> Result<Vec<Built>, Rejection> {
    let plan = site::plan(pages, config).into_par_iter().with_max_len(1);
    site::assemble(plan.map(|(page, config)| site::build_page(page, &config)).collect())
}

pub fn explain(rejection: &Rejection) -> String {
    let diagnostics =
        rejection.diagnostics().map(|(path, diagnostic)| human::styled(&path, diagnostic) + "\n");
    diagnostics.chain([human::unplaced(Severity::Error, &rejection.to_string())]).collect()
}

fn table(site: &[Built]) -> String {
    let width = site.iter().map(|built| built.path.len()).max().unwrap_or(0);
    let row = |built: &Built| {
        let largest = built.largest.map(|size| format!("largest expression {size}"));
        let notes = [largest.as_deref(), built.proof.as_deref(), built.page.record_to_beat()];
        let notes = notes.into_iter().flatten().collect::<Vec<_>>().join("; ");
        let row =
            format!("{:width$}  {:>6} bytes  {notes}", built.path, grouped(built.content.len()));
        row.trim_end().to_owned() + "\n"
    };
    site.iter().map(row).collect()
}
