use super::support::{ConfigFlag, Failure, Outcome, print, remark};
use crate::report;
use crate::site::pages::PageId;
use crate::site::{self, Built};
use std::io::{Cursor, ErrorKind};
use std::net::{Ipv4Addr, TcpListener};
use tiny_http::{Header, Response, Server};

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
    site: Vec<Built>,
}

type Answer = Response<Cursor<Vec<u8>>>;

impl Args {
    pub fn run(self) -> Outcome {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).map_err(|error| {
            match error.kind() {
                ErrorKind::AddrInUse => {
                    format!("port {} is already in use; choose another with `--port`", self.port)
                }
                _ => format!("cannot listen on port {}: {error}", self.port),
            }
        })?;
        let server = Server::from_listener(listener, None)
            .map_err(|error| format!("cannot serve: {error}"))?;
        let mut preview = None;
        // A file that cannot be read is a mistake in the command; one that can may be mended.
        self.config.read()?;
        let base = self.current(&mut preview).map_or_else(
            |failure| {
                failure.print();
                "/"
            },
            |preview| &preview.base,
        );
        let address = format!("http://{}{base}", server.server_addr());
        print(format!("Serving {address}\nThe 404 page: {address}no/such/page\n"))?;
        remark("Press Ctrl+C to stop.\n");
        for request in server.incoming_requests() {
            let answer = match self.current(&mut preview) {
                Ok(preview) => preview.answer(request.url()),
                Err(Failure(message)) => {
                    answer(500, "text/plain", &anstream::adapter::strip_str(&message).to_string())
                }
            };
            // A browser that has gone away is no fault of ours.
            request.respond(answer).ok();
        }
        Err("the server stopped".to_owned().into())
    }

    /// The site for the config as it is now.
    fn current<'a>(&self, last: &'a mut Option<Preview>) -> Outcome<&'a Preview> {
        let toml = self.config.read()?;
        let preview = match last.take().filter(|preview| preview.toml == toml) {
            Some(unchanged) => unchanged,
            None => {
                let config = self.config.parse(&toml)?;
                let site = site::build(&config, &PageId::ALL, config.max_operands(None));
                Preview {
                    site: site.map_err(|rejection| Failure(report::site::rejection(&rejection)))?,
                    base: config.site.base_path.url(),
                    toml,
                }
            }
        };
        Ok(last.insert(preview))
    }
}

impl Preview {
    fn answer(&self, url: &str) -> Answer {
        let path = url.split('?').next().unwrap_or_default();
        if format!("{path}/") == self.base {
            return answer(302, "text/plain", "").with_header(header("Location", &self.base));
        }
        let wanted = path
            .strip_prefix(&self.base)
            .map(|file| if file.is_empty() { "index.html" } else { file });
        let found = self.site.iter().find(|built| Some(&*built.page.path()) == wanted);
        let shown = found
            .or_else(|| self.site.iter().find(|built| built.page == PageId::NotFound))
            .expect("every page was built");
        answer(if found.is_some() { 200 } else { 404 }, "text/html", &shown.html)
    }
}

fn answer(status: u16, kind: &str, body: &str) -> Answer {
    let response = Response::from_data(body)
        .with_status_code(status)
        .with_header(header("Cache-Control", "no-store"));
    response.with_header(header("Content-Type", &format!("{kind}; charset=utf-8")))
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("our headers are ASCII")
}
