use super::arguments::{ConfigFlag, base_path, one_of};
use super::on_disk::{self, OnDisk, Output, below};
use super::output::{eprint, warn};
use super::published::{Published, read_sitemap};
use super::{Error, ExitStatus};
use crate::files::{self, Cause, system};
use crate::markup::{self, Named};
use crate::site::config::{BasePath, Config, Game};
use crate::site::embed::{self, Embedding};
use crate::site::listing::Entry;
use crate::text::wording::counted;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

/// Put a game and "did you mean" into your own built 404 page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ampgen embed public/404.html --game memory")]
pub struct Args {
    /// Pages that your site generator has built
    #[arg(value_name = "PAGE", required = true)]
    pages: Vec<PathBuf>,
    /// The published folder [default: that of the first page]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// The game [default: the config's, or tictactoe-solo]
    #[arg(long, value_parser = one_of(Game::NAMES))]
    game: Option<Game>,
    /// Where that folder is served [default: the config's, or by the site's links]
    #[arg(long, value_name = "PATH", value_parser = base_path)]
    base_path: Option<BasePath>,
    #[command(flatten)]
    config: ConfigFlag,
    /// Write nothing, and fail if the files differ
    #[arg(long)]
    check: bool,
}

struct OwnPage<'a> {
    path: &'a Path,
    /// Its path from the root, with forward slashes.
    in_site: String,
    current: Vec<u8>,
    original: Vec<u8>,
}

impl Args {
    pub fn run(self) -> Result<ExitStatus, Error> {
        let mut config = self.config.load()?;
        config.not_found.game = self.game.unwrap_or(config.not_found.game);
        let root = self.root.as_deref().unwrap_or(files::folder_of(&self.pages[0]));
        let mut pages = self
            .pages
            .iter()
            .map(|path| OwnPage::read(path, root))
            .collect::<Result<Vec<_>, _>>()?;
        let mut seen = FxHashSet::default();
        pages.retain(|page| seen.insert(page.in_site.clone()));

        let site = Published::read(root)?;
        config.site.base_path = self.base_path(&config, &site, &pages);
        let entries = self.entries(&config, &site, &pages)?;
        let listed = entries.len();
        let list = (listed > 0).then(|| site.to_json(entries, &config.site.base_path));
        let embeddings = pages.iter().map(|page| {
            embed::embed(&page.original, &page.in_site, list.as_deref(), &config)
                .map_err(|refusal| Error::Embed { path: files::display(page.path), refusal })
        });
        let embeddings = embeddings.collect::<Result<Vec<_>, _>>()?;

        let (outputs, leftovers) = compare(root, &pages, &embeddings)?;
        if self.check {
            return on_disk::check(&outputs, "file", "embed");
        }
        let changed = on_disk::write(&outputs)? + leftovers.len();
        leftovers.iter().try_for_each(|path| files::write::remove(path))?;
        for (page, embedding) in pages.iter().zip(&embeddings) {
            for note in embedding.notes.iter().chain(&page.compressed_copy_note(embedding)) {
                warn(&format!("{}: {note}", files::display(page.path)));
            }
        }
        if listed == 0 {
            let root = files::display(root);
            warn(&format!("{root} has no page to suggest; is `--root` the published folder?"));
        }
        let has_list = |embedding: &Embedding| embedding.has_list;
        eprint(&format!(
            "Put {} in {}, for a site at {} with {} to suggest; {} changed.\n",
            config.not_found.game.name(),
            counted(pages.len(), "page"),
            config.site.base_path.0,
            counted(if embeddings.iter().any(has_list) { listed } else { 0 }, "page"),
            counted(changed, "file")
        ));
        Ok(ExitStatus::Clean)
    }

    fn base_path(&self, config: &Config, site: &Published, pages: &[OwnPage]) -> BasePath {
        if let Some(given) = &self.base_path {
            return given.clone();
        }
        let configured = &config.site.base_path;
        match site.base_path(pages.iter().map(|page| &*page.original)) {
            Some(found) if !config.site.is_base_path_given => return found,
            None if !config.site.is_base_path_given => eprint(
                "No link shows where the site is served. If that is not /, pass `--base-path`.\n",
            ),
            Some(found) if found != *configured => warn(&format!(
                "`base_path` is {}, but the site's links say that it is served at {}",
                configured.0, found.0
            )),
            _ => {}
        }
        configured.clone()
    }

    /// The folder's pages, and those that only a sitemap knows of.
    fn entries(
        &self,
        config: &Config,
        site: &Published,
        pages: &[OwnPage],
    ) -> Result<Vec<Entry>, Error> {
        let base = &config.site.base_path;
        let is_other =
            |entry: &Entry| pages.iter().all(|page| entry.file.as_ref() != Some(&page.in_site));
        let mut entries = site.entries(base);
        entries.retain(is_other);
        let urls = match config.not_found.sitemap.as_ref().map(|path| self.config.resolve(path)) {
            Some(path) if !system::is_folder(&path) => read_sitemap(&path)?,
            // A folder with at most a front page is that of a site that a server renders.
            _ if entries.len() < 2 => site.own_sitemap(),
            _ => Vec::new(),
        };
        entries
            .extend(site.entries_at(urls, base).into_iter().filter(|entry| entry.file.is_none()));
        Ok(entries)
    }
}

impl<'a> OwnPage<'a> {
    fn read(path: &'a Path, root: &Path) -> Result<Self, Error> {
        let real = |path: &Path, shown| {
            system::real_path(path).map_err(|error| Cause::Read(error).at(shown))
        };
        files::write::require_regular(path)?;
        // A path of `-` is a file here, not standard input.
        let current = files::read(&real(path, path)?)?;
        markup::read(&current, Named::Page).map_err(|error| Cause::Content(error).at(path))?;
        // The page itself may be a link to somewhere else.
        let place = real(files::folder_of(path), path)?.join(path.file_name().unwrap_or_default());
        let outside =
            |_| Error::OutsideRoot { path: files::display(path), root: files::display(root) };
        let in_site = files::display(place.strip_prefix(real(root, root)?).map_err(outside)?);
        Ok(Self { path, in_site, original: embed::original(&current), current })
    }

    /// A server that finds such a copy sends it instead.
    fn compressed_copy_note(&self, embedding: &Embedding) -> Option<String> {
        let mut copies =
            ["gz", "br", "zst"].into_iter().map(|end| self.path.with_added_extension(end));
        let copy = copies.find(|copy| system::exists(copy) && embedding.page != self.current)?;
        Some(format!("{} is now out of date, so compress the page again", files::display(&copy)))
    }
}

/// The files to write, each page after its companions, and those of an earlier run to remove.
fn compare<'a>(
    root: &Path,
    pages: &[OwnPage],
    embeddings: &'a [Embedding],
) -> Result<(Vec<Output<'a>>, Vec<PathBuf>), Error> {
    let mut outputs = Vec::new();
    let mut leftovers = Vec::new();
    for (page, embedding) in pages.iter().zip(embeddings) {
        for (companion, content) in &embedding.companions {
            let path = below(root, &companion.beside(&page.in_site));
            let output = Output::new(path, content.as_deref().unwrap_or_default().as_bytes())?;
            match (content, output.state) {
                (Some(_), OnDisk::Foreign) => {
                    return Err(Error::InTheWay { path: files::display(&output.path) });
                }
                (Some(_), _) => outputs.push(output),
                (None, OnDisk::Stale) => leftovers.push(output.path),
                (None, _) => {}
            }
        }
        let state = if embedding.page == page.current { OnDisk::Current } else { OnDisk::Stale };
        outputs.push(Output { path: page.path.into(), content: &embedding.page, state });
    }
    Ok((outputs, leftovers))
}
