use super::arguments::ConfigFlag;
use super::build::{build, explain};
use super::http::{self, Response};
use super::output::{eprint, print};
use super::{Error, ExitStatus};
use crate::site::Built;
use crate::site::config::Config;
use crate::site::pages::PageId;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::{Mutex, PoisonError};

/// Preview the site on this machine; a reload picks up config changes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ampgen serve --port 8080")]
pub struct Args {
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 4040)]
    port: u16,
    #[command(flatten)]
    config: ConfigFlag,
}

struct Preview {
    /// The config that it was built from.
    toml: String,
    base: String,
    /// The pages, or the text that says why there are none.
    site: Result<Vec<Built>, String>,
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
            preview.respond(target)
        });
        Ok(ExitStatus::Clean)
    }

    fn preview(&self, toml: String, last_base: &str) -> Preview {
        match Config::parse(&toml) {
            Ok(config) => {
                let site = build(&PageId::SITE, &config).map_err(|rejection| explain(&rejection));
                Preview { toml, base: config.site.base_path.url(), site }
            }
            Err(diagnostic) => Preview {
                toml,
                base: last_base.into(),
                site: Err(self.config.error(diagnostic).render()),
            },
        }
    }
}

impl Preview {
    fn announce(&self, address: SocketAddr) -> Result<(), Error> {
        let url = format!("http://{address}{}", self.base);
        print(format!("Serving {url}\nThe 404 page: {url}no/such/page\n"))
    }

    fn respond(&self, target: &str) -> Response {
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
        let wanted = path
            .strip_prefix(&self.base)
            .map(|file| if file.is_empty() { "index.html" } else { file });
        match site.iter().find(|built| Some(&*built.page.path()) == wanted) {
            Some(built) => Response::new("200 OK", "text/html", &built.content),
            None => {
                let not_found = site
                    .iter()
                    .find(|built| built.page == PageId::NotFound)
                    .expect("every page was built");
                Response::new("404 Not Found", "text/html", &not_found.content)
            }
        }
    }
}

fn server_error(styled: &str) -> Response {
    Response::new(
        "500 Internal Server Error",
        "text/plain",
        anstream::adapter::strip_str(styled).to_string(),
    )
}
