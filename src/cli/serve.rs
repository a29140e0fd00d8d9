use super::arguments::ConfigFlag;
use super::build::{advise, build, explain, list};
use super::http::{self, Response};
use super::on_disk::below;
use super::output::{eprint, print};
use super::published::is_inside;
use super::{Error, ExitStatus};
use crate::files;
use crate::site::pages::PageId;
use crate::site::{Built, listing};
use crate::text::url;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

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
        let cannot_listen = |error| Error::Listen { port: self.port, error };
        let listener =
            TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).map_err(cannot_listen)?;
        let address = listener.local_addr().map_err(cannot_listen)?;
        // A file that cannot be read is a mistake in the command. One with an error can be corrected.
        let preview = self.preview(self.config.read()?, "/");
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
                    let next = self.preview(toml, &preview.base);
                    if next.base != preview.base {
                        next.announce(address).ok();
                    }
                    *preview = next;
                }
            }
            preview.respond(target, self.root.as_deref())
        });
        Ok(ExitStatus::Clean)
    }

    fn preview(&self, toml: String, last_base: &str) -> Preview {
        let read =
            self.config.parse(&toml).and_then(|config| Ok((list(&config, &self.config)?, config)));
        match read {
            Ok((list, config)) => {
                let site = build(&PageId::SITE, &config).map_err(|rejection| explain(&rejection));
                advise(&PageId::SITE, &config);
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

    fn respond(&self, target: &str, root: Option<&Path>) -> Response {
        let site = match &self.site {
            Ok(site) => site,
            Err(reason) => return server_error(reason),
        };
        let path = target.split('?').next().unwrap_or_default();
        if format!("{path}/") == self.base {
            let mut redirect = Response::new("302 Found", "text/plain", "");
            redirect.headers.push(format!("Location: {}", self.base));
            return redirect;
        }
        let wanted = path.strip_prefix(&self.base).map(url::decode);
        if let Some(found) = wanted.as_ref().and_then(|wanted| self.find(site, wanted, root)) {
            return found;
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

    fn find(&self, site: &[Built], wanted: &str, root: Option<&Path>) -> Option<Response> {
        listing::files_at(wanted).iter().find_map(|file| {
            let built = site.iter().find(|built| built.path == *file).map(|built| &built.content);
            let list = self.list.as_ref().filter(|_| file == listing::FILE_NAME);
            let published = || {
                let path = below(root.filter(|_| is_inside(file))?, file);
                path.is_file().then(|| files::read(&path).ok())?
            };
            // Only an owner's page is found without its extension.
            let own = built.filter(|_| file == wanted || wanted.is_empty()).or(list);
            let body = own.map(|text| text.clone().into_bytes()).or_else(published)?;
            Some(Response::new("200 OK", http::media_type(file), body))
        })
    }
}

fn server_error(styled: &str) -> Response {
    Response::new(
        "500 Internal Server Error",
        "text/plain",
        anstream::adapter::strip_str(styled).to_string(),
    )
}
