use super::arguments::{ConfigFlag, base_path, one_of};
use super::on_disk::{OnDisk, Output, Update};
use super::output::{eprint, warn};
use super::published::PublishedSite;
use super::{Error, ExitStatus};
use crate::files::{self, Cause, below, system};
use crate::markup::{self, Named};
use crate::site::config::{BasePath, Config, Game};
use crate::site::embed::{self, Embedding, OwnersPage, Refusal};
use crate::site::listing::{is_language, is_named_404};
use crate::text::wording::counted;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

/// A game, or none.
type GameChoice = Option<Game>;

/// Put a game and "did you mean" into your own built 404 page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ampgen embed public/404.html --game memory")]
pub struct Args {
    /// Pages that your site generator has built
    #[arg(value_name = "PAGE", required = true)]
    pages: Vec<PathBuf>,
    /// The published folder [default: the first page's, or the one above if that is a language's]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// The game [default: the config's, or tictactoe-solo]
    #[arg(long, value_parser = one_of(Game::CHOICES))]
    game: Option<GameChoice>,
    /// For a router that draws its own 404: only load `<ampgen-404>`
    #[arg(long)]
    element: bool,
    /// Where that folder is served [default: the config's, or by the site's links]
    #[arg(long, value_name = "PATH", value_parser = base_path)]
    base_path: Option<BasePath>,
    #[command(flatten)]
    config: ConfigFlag,
    /// Write nothing, and fail if the files differ
    #[arg(long)]
    check: bool,
    /// Replace ampgen's own parts of a page even if they were edited
    #[arg(long)]
    force: bool,
    /// Name each page that is left out of the list, with the reason
    #[arg(long)]
    verbose: bool,
}

struct NamedPage<'a> {
    path: &'a Path,
    real_path: PathBuf,
    /// Its path from the root, with forward slashes.
    in_site: String,
    current: Vec<u8>,
    owners: OwnersPage,
}

impl Args {
    pub fn run(self) -> Result<ExitStatus, Error> {
        let mut config = self.config.load()?;
        config.not_found.game = self.game.unwrap_or(config.not_found.game);
        let root = self.root.as_deref().unwrap_or_else(|| self.default_root(&config));
        let pages = self.pages.iter().map(|path| NamedPage::read(path, root, &config, self.force));
        let mut pages = pages.collect::<Result<Vec<_>, _>>()?;
        // Of two names for one file, the one that is no link is kept.
        pages.sort_by_key(|page| system::is_link(page.path));
        let mut seen = FxHashSet::default();
        pages.retain(|page| seen.insert(page.real_path.clone()));

        let sitemap = config.not_found.sitemap.as_ref().map(|path| self.config.resolve(path));
        let site =
            PublishedSite::read(root, sitemap.as_deref().filter(|it| !system::is_folder(it)))?;
        pages.iter().try_for_each(|page| page.require_unshared(&site))?;
        config.site.base_path = self.base_path(&config, &site, &pages);
        let error_pages = pages.iter().filter(|_| !self.element).map(|page| &*page.in_site);
        let listing = site.list(&config, &Vec::from_iter(error_pages))?;
        let listed = listing.entries.len();
        let json = listing.to_json(&site.folder, &config.site.base_path);
        let list = (listed > 0).then_some(&*json);
        let embeddings = pages.iter().map(|page| {
            embed::embed(&page.owners, &page.in_site, list, self.element, &config)
                .map_err(|refusal| refused(page.path, refusal))
        });
        let embeddings = embeddings.collect::<Result<Vec<_>, _>>()?;

        let mut update = compare(root, &pages, &embeddings)?;
        update.replace_or_remove(site.outdated_lists(&json), list);
        let wants_list = embeddings.iter().any(|embedding| !embedding.is_amp);
        if wants_list {
            listing.report(self.verbose);
        }
        if !self.element {
            warn_of_missed_pages(&site, &pages);
        }
        if self.check {
            return update.check("file", "embed");
        }
        let changed = update.write(self.force)?;
        for (page, embedding) in pages.iter().zip(&embeddings) {
            for note in &embedding.notes {
                warn(&format!("{}: {note}", files::display(page.path)));
            }
            if embedding.is_shell && !self.element {
                eprint(&format!(
                    "{} is empty until its scripts run, so ampgen shows once they draw a `<div data-ampgen>`, or a heading or title that says 404 or not found.\n",
                    files::display(page.path)
                ));
            }
        }
        let without_game =
            if wants_list { "suggestions" } else { "only the config's message and links" };
        eprint(&format!(
            "Put {} in {}, for a site at {} with {} to suggest; {} changed.\n",
            config.not_found.game.map_or(without_game, Game::name),
            counted(pages.len(), "page"),
            config.site.base_path.0,
            counted(if wants_list { listed } else { 0 }, "page"),
            counted(changed, "file")
        ));
        Ok(ExitStatus::Clean)
    }

    /// The first page's folder. One such as `de` or `404`, within a site, is only a part of that site,
    /// unless the base path says that it is the one that is served.
    fn default_root(&self, config: &Config) -> &Path {
        let base = self.base_path.as_ref().unwrap_or(&config.site.base_path);
        let mut root = files::folder_of(&self.pages[0]);
        while let Some(name) = root.file_name().and_then(|name| name.to_str())
            && (is_language(name) || is_named_404(name))
            && !base.0.ends_with(&format!("/{name}/"))
            && system::is_file(&files::folder_of(root).join("index.html"))
        {
            root = files::folder_of(root);
        }
        root
    }

    fn base_path(&self, config: &Config, site: &PublishedSite, pages: &[NamedPage]) -> BasePath {
        if let Some(given) = &self.base_path {
            return given.clone();
        }
        let configured = &config.site.base_path;
        match site.base_path(pages.iter().map(|page| &*page.owners.bytes)) {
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
}

/// A glob such as `*/404.html` misses the page of the default language.
fn warn_of_missed_pages(site: &PublishedSite, pages: &[NamedPage]) {
    const AT_ROOT: &str = "404.html";
    let is_named = pages.iter().any(|page| page.in_site == AT_ROOT);
    if !is_named && site.folder.text(AT_ROOT).is_some_and(|html| !html.contains("ampgen")) {
        let path = files::display(&below(&site.folder.path, AT_ROOT));
        warn(&format!("{path} was not named, so most lost visitors get nothing\nName it too."));
    }
}

fn refused(path: &Path, refusal: Refusal) -> Error {
    Error::Embed { path: files::display(path), refusal }
}

impl<'a> NamedPage<'a> {
    fn read(path: &'a Path, root: &Path, config: &Config, is_forced: bool) -> Result<Self, Error> {
        let real = |path: &Path, shown| {
            system::real_path(path).map_err(|error| Cause::Read(error).at(shown))
        };
        files::write::require_regular(path)?;
        // A path of `-` is a file here, not standard input.
        let real_path = real(path, path)?;
        let current = files::read(&real_path)?;
        markup::read(&current, Named::Page).map_err(|error| Cause::Content(error).at(path))?;
        // The page itself may be a link to somewhere else.
        let place = real(files::folder_of(path), path)?.join(path.file_name().unwrap_or_default());
        let outside =
            |_| Error::OutsideRoot { path: files::display(path), root: files::display(root) };
        let in_site = files::display(place.strip_prefix(real(root, root)?).map_err(outside)?);
        let owners =
            OwnersPage::read(&current, config, is_forced).map_err(|it| refused(path, it))?;
        Ok(Self { path, real_path, in_site, current, owners })
    }

    /// Fails if, by a link of either kind, this file is also a page that is no 404 page.
    fn require_unshared(&self, site: &PublishedSite) -> Result<(), Error> {
        let has_links = |path: &Path| system::status(path).is_ok_and(|it| it.hard_links > 1);
        let is_shared = has_links(self.path);
        let is_same_file = |other: &PathBuf| {
            system::real_path(other).is_ok_and(|real| real == self.real_path)
                || (is_shared
                    && has_links(other)
                    && files::read(other).is_ok_and(|it| it == self.current))
        };
        let others = site.pages().filter(|file| **file != self.in_site && !is_named_404(file));
        let mut others = others.map(|file| below(&site.folder.path, file));
        let is_linked =
            system::is_link(self.path) && !is_named_404(&files::display(&self.real_path));
        match others.find(is_same_file).or(is_linked.then(|| self.real_path.clone())) {
            Some(other) => Err(Error::SharedPage {
                path: files::display(self.path),
                other: files::display(&other),
            }),
            None => Ok(()),
        }
    }
}

/// The files to write, each page after its companions, and those of an earlier run to remove.
fn compare<'a>(
    root: &Path,
    pages: &[NamedPage],
    embeddings: &'a [Embedding],
) -> Result<Update<'a>, Error> {
    let mut update = Update::default();
    for (page, embedding) in pages.iter().zip(embeddings) {
        for (companion, content) in &embedding.companions {
            let path = below(root, &companion.beside(&page.in_site));
            let output = Output::new(path, content.as_deref().unwrap_or_default().as_bytes())?;
            match (content, output.state) {
                (Some(_), OnDisk::Foreign) => {
                    return Err(Error::InTheWay { path: files::display(&output.path) });
                }
                (Some(_), _) => update.outputs.push(output),
                (None, OnDisk::Stale) => update.leftovers.push(output.path),
                (None, _) => {}
            }
        }
        let state = if embedding.page == page.current { OnDisk::Current } else { OnDisk::Stale };
        update.outputs.push(Output { path: page.path.into(), content: &embedding.page, state });
    }
    Ok(update)
}
