use super::arguments::ConfigFlag;
use super::build::{advise, build, explain, list};
use super::http::{self, Response};
use super::output::{eprint, print, warn};
use super::published::PublishedFolder;
use super::{Error, ExitStatus};
use crate::files;
use crate::site::config::{Config, Face};
use crate::site::pages::{PageId, is_generated};
use crate::site::{Built, listing};
use crate::text::url;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

/// The largest file that is served, since each is held in memory while it is sent.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// Preview the site on this machine; a reload picks up config changes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ampgen serve --port 8080")]
pub struct Args {
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 4040)]
    port: u16,
    /// Your published folder, for the logo, style sheet and other pages
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    #[command(flatten)]
    config: ConfigFlag,
}

struct Preview {
    /// The config that it was built from.
    toml: String,
    base: String,
    /// The pages, or the text that says why there are none.
    site: Result<Vec<Built>, String>,
    list: Option<String>,
}

impl Args {
    pub fn run(self) -> Result<ExitStatus, Error> {
        let root = self.root.as_deref().map(PublishedFolder::open).transpose()?;
        let root = root.as_ref();
        let cannot_listen = |error| Error::Listen { port: self.port, error };
        let listener =
            TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).map_err(cannot_listen)?;
        let address = listener.local_addr().map_err(cannot_listen)?;
        // A file that cannot be read is a mistake in the command. One with an error can be corrected.
        let preview = self.preview(self.config.read()?, "/", root);
        if let Err(reason) = &preview.site {
            eprint(reason);
        }
        preview.announce(address)?;
        eprint("Press Ctrl+C to stop.\n");
        let preview = Mutex::new(preview);
        http::serve(&listener, |target| {
            let mut preview = preview.lock().unwrap_or_else(PoisonError::into_inner);
            match self.config.read() {
                Err(error) => return server_error(&error.render()),
                Ok(toml) if toml == preview.toml => {}
                Ok(toml) => {
                    let next = self.preview(toml, &preview.base, root);
                    if next.base != preview.base {
                        next.announce(address).ok();
                    }
                    *preview = next;
                }
            }
            preview.respond(target, root)
        });
        Ok(ExitStatus::Clean)
    }

    fn preview(&self, toml: String, last_base: &str, root: Option<&PublishedFolder>) -> Preview {
        let read = self.config.parse(&toml).and_then(|config| {
            Ok((list(&config, &self.config, self.root.as_deref(), false)?, config))
        });
        match read {
            Ok((list, config)) => {
                let site = build(&PageId::SITE, &config).map_err(|rejection| explain(&rejection));
                advise(&PageId::SITE, &config);
                warn_of_missing_files(&config, root);
                Preview { toml, base: config.site.base_path.url(), site, list }
            }
            Err(error) => {
                Preview { toml, base: last_base.into(), site: Err(error.render()), list: None }
            }
        }
    }
}

impl Preview {
    fn announce(&self, address: SocketAddr) -> Result<(), Error> {
        let url = format!("http://{address}{}", self.base);
        print(format!("Serving {url}\nThe 404 page: {url}no/such/page\n"))
    }

    fn respond(&self, target: &str, root: Option<&PublishedFolder>) -> Response {
        let site = match &self.site {
            Ok(site) => site,
            Err(reason) => return server_error(reason),
        };
        let (path, query) = target.split_at(target.find('?').unwrap_or(target.len()));
        let to_folder =
            || Response::redirect(&format!("/{}/{query}", path.trim_start_matches('/')));
        if format!("{path}/") == self.base && !path.is_empty() {
            return to_folder();
        }
        let wanted = path.strip_prefix(&self.base).map(url::decode);
        if let Some(wanted) = &wanted
            && let Some((file, body)) = self.find(site, wanted, root)
        {
            return match body {
                _ if listing::address_of(&file) == format!("{wanted}/") => to_folder(),
                Ok(body) => Response::new("200 OK", http::media_type(&file), body),
                Err(error) => server_error(&error.render()),
            };
        }
        let is_above = |built: &&Built| {
            let folder = built.path.strip_suffix(&PageId::NotFound.path());
            folder.is_some_and(|folder| wanted.as_deref().unwrap_or_default().starts_with(folder))
        };
        let not_found = site.iter().filter(is_above).max_by_key(|built| built.path.len());
        Response::new(
            "404 Not Found",
            "text/html",
            &*not_found.expect("every page was built").content,
        )
    }

    /// The file for an address, and its content. The owner's file wins, unless ampgen wrote it.
    fn find(
        &self,
        site: &[Built],
        wanted: &str,
        root: Option<&PublishedFolder>,
    ) -> Option<(String, Result<Vec<u8>, Error>)> {
        if let Some(list) = self.list.as_ref().filter(|_| wanted == listing::FILE_NAME) {
            return Some((wanted.into(), Ok(list.clone().into_bytes())));
        }
        let owners = root.and_then(|root| {
            let file = public_file(root, wanted)?;
            let body = files::read_up_to(&files::below(&root.path, &file), MAX_FILE_BYTES);
            Some((file, body.map_err(Error::File)))
        });
        let name = if wanted.is_empty() { "index.html" } else { wanted };
        let is_stale = |(_, body): &(_, Result<Vec<u8>, _>)| {
            body.as_ref().is_ok_and(|body| is_generated(&String::from_utf8_lossy(body)))
        };
        match site.iter().find(|built| built.path == name) {
            Some(built) if owners.as_ref().is_none_or(is_stale) => {
                Some((name.into(), Ok(built.content.clone().into_bytes())))
            }
            _ => owners,
        }
    }
}

/// The file at an address, unless it is hidden, as `.env` and `.git` are, or lies outside the root.
fn public_file(root: &PublishedFolder, address: &str) -> Option<String> {
    let is_public =
        |path: &str| path.split('/').all(|part| !part.starts_with('.') || part == ".well-known");
    let file = root.file_at(address)?;
    (is_public(&file.path) && is_public(&file.real_path?)).then_some(file.path)
}

/// Names each picture or style sheet on the site itself that the preview cannot serve.
fn warn_of_missing_files(config: &Config, root: Option<&PublishedFolder>) {
    let site = &config.site;
    let cards = config.memory_cards.iter().filter_map(|card| match &card.face {
        Face::Image(address) => Some(address),
        Face::Emoji(_) => None,
    });
    let addresses = [&site.logo, &site.icon, &site.stylesheet].into_iter().flatten().chain(cards);
    for address in addresses.filter(|address| address.starts_with('/')) {
        let path = url::decode(url::path(address));
        let cause = match (root, path.strip_prefix(&site.base_path.0)) {
            (None, _) => "name your published folder with `--root`".into(),
            (_, None) => format!("it is not below the base path, {}", site.base_path.0),
            (Some(root), Some(file)) if public_file(root, file).is_none() => {
                format!(
                    "{} is missing, or not public",
                    files::display(&files::below(&root.path, file))
                )
            }
            _ => continue,
        };
        warn(&format!("the preview cannot serve {address}: {cause}"));
    }
}

fn server_error(styled: &str) -> Response {
    Response::text("500 Internal Server Error", anstream::adapter::strip_str(styled).to_string())
}
