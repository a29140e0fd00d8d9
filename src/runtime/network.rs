//! A page's requests, their addresses, and what answers them. Nothing is ever sent.

use percent_encoding::percent_decode_str;
use std::rc::Rc;
use std::sync::LazyLock;
use url::{Host, Url};

/// Where the page is taken to be.
const ORIGIN: &str = "https://scenario.test";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HttpMethod {
    Get,
    Post,
}

/// What a form, a list or a state asks of a server.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub method: HttpMethod,
    /// The full address, without its fragment.
    pub url: String,
    /// A form's names and values, in order. A GET has them in the query of `url` too.
    pub fields: Vec<(String, String)>,
}

impl Request {
    pub(super) fn new(method: HttpMethod, address: &str, fields: Vec<(String, String)>) -> Self {
        Self { method, url: resolved(without_fragment(address)), fields }
    }

    /// The address as a scenario would write it: decoded, and without the page's own origin.
    pub fn short_url(&self) -> String {
        let url = normalized(&self.url);
        url.strip_prefix(ORIGIN).filter(|path| path.starts_with('/')).unwrap_or(&url).into()
    }

    /// The short address without its query, so that a response with it answers any query.
    pub fn endpoint(&self) -> String {
        without_query(&self.short_url()).into()
    }
}

/// What a server answers to one request.
pub struct Reply {
    pub status: usize,
    pub body: Rc<str>,
}

/// Stands for every server that a page talks to.
pub trait Network {
    /// The answer to a request. None if it is not known, which the session logs.
    fn answer(&mut self, request: &Request) -> Option<Reply>;

    /// Whether another query could change the answer to this request. If it could not, the query
    /// may hold values that the simulator does not know.
    fn depends_on_query(&self, request: &Request) -> bool;
}

/// The answer to every request for one address.
#[derive(Clone)]
pub struct CannedResponse {
    /// The full address, decoded. Without a query, it stands for any.
    pub url: String,
    pub status: usize,
    pub body: Rc<str>,
}

impl CannedResponse {
    pub fn new(address: &str, status: usize, body: &str) -> Self {
        Self { url: normalized(address), status, body: body.into() }
    }
}

/// A network that answers from lists of responses, of which an earlier list wins.
#[derive(Default)]
pub struct CannedNetwork(pub Vec<Rc<[CannedResponse]>>);

impl Network for CannedNetwork {
    fn answer(&mut self, request: &Request) -> Option<Reply> {
        let asked = normalized(&request.url);
        let response = self.0.iter().find_map(|list| {
            let with = |url: &str| list.iter().find(|response| response.url == url);
            with(&asked).or_else(|| with(without_query(&asked)))
        })?;
        Some(Reply { status: response.status, body: response.body.clone() })
    }

    fn depends_on_query(&self, request: &Request) -> bool {
        let asked = normalized(&request.url);
        self.0.iter().flat_map(|list| list.iter()).any(|CannedResponse { url, .. }| {
            *url != asked && url.contains('?') && without_query(url) == without_query(&asked)
        })
    }
}

fn parse(address: &str) -> Option<Url> {
    static PAGE: LazyLock<Url> = LazyLock::new(|| Url::parse(ORIGIN).expect("it is an address"));
    PAGE.join(address).ok()
}

/// A link as AMP rewrites it when a binding or a template gives it: in full, unless it stays in the page.
pub(super) fn resolved(link: &str) -> String {
    parse(link).filter(|_| !link.starts_with('#')).map_or_else(|| link.into(), String::from)
}

/// One spelling for all the ways of writing an address.
fn normalized(address: &str) -> String {
    let full = resolved(without_fragment(address));
    percent_decode_str(full.trim_end_matches('?')).decode_utf8_lossy().into()
}

pub(super) fn without_fragment(address: &str) -> &str {
    address.split_once('#').map_or(address, |(before, _)| before)
}

pub(super) fn without_query(address: &str) -> &str {
    address.split_once('?').map_or(address, |(before, _)| before)
}

/// Whether AMP sends to this address: it sends nothing in the clear, except to the developer's machine.
pub(super) fn is_secure(address: &str) -> bool {
    // An address that does not parse may have a server's template tag for its host.
    let Some(url) = parse(address) else { return !address.starts_with("http:") };
    let is_local = match url.host() {
        Some(Host::Domain(name)) => name.rsplit('.').next() == Some("localhost"),
        Some(Host::Ipv4(address)) => address == std::net::Ipv4Addr::LOCALHOST,
        _ => false,
    };
    url.scheme() == "https" || is_local
}
