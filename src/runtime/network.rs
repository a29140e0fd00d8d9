//! A page's requests, their addresses, and what answers them. Nothing is ever sent.

use percent_encoding::percent_decode_str;
use std::cell::OnceCell;
use std::collections::BTreeMap;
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

impl HttpMethod {
    pub fn named(name: &str) -> Option<Self> {
        [Self::Get, Self::Post].into_iter().find(|method| method.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Get => "GET",
            Self::Post => "POST",
        }
    }
}

/// What a form, a list or a state asks of a server.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub method: HttpMethod,
    /// The full address, without its fragment.
    pub url: String,
    /// The names and values that a server reads, in order: those of a POST's body, or else of the query.
    pub fields: Vec<(String, String)>,
    /// Something that is not modelled, and that changes the fields in a browser.
    pub gap: Option<&'static str>,
}

impl Request {
    pub(super) fn get(address: &str) -> Self {
        let url = resolved(without_fragment(address));
        let query = url.split_once('?').map_or("", |(_, query)| query);
        let fields = url::form_urlencoded::parse(query.as_bytes()).into_owned().collect();
        Self { method: HttpMethod::Get, url, fields, gap: None }
    }

    pub(super) fn post<'f>(
        address: &str,
        fields: impl Iterator<Item = (&'f str, &'f str)>,
    ) -> Self {
        // A browser sends each line break in a body as CR LF.
        let sent = |text: &str| text.replace("\r\n", "\n").replace('\n', "\r\n");
        let fields = fields.map(|(name, value)| (sent(name), sent(value))).collect();
        Self {
            method: HttpMethod::Post,
            url: resolved(without_fragment(address)),
            fields,
            gap: None,
        }
    }

    /// Whether `address` is its own, with or without its query.
    pub fn is_for(&self, address: &str) -> bool {
        let (own, wanted) = (normalized(&self.url), normalized(address));
        own == wanted || without_query(&own) == wanted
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

/// A request's fields as an object, in which a name that is sent twice has a list.
pub fn fields_as_json(fields: &[(String, String)]) -> serde_json::Value {
    let mut by_name = indexmap::IndexMap::<&str, Vec<&str>>::new();
    fields.iter().for_each(|(name, value)| by_name.entry(name).or_default().push(value));
    let entry = |(name, values): (&str, Vec<&str>)| {
        (name.to_owned(), if let [only] = values[..] { only.into() } else { values.into() })
    };
    serde_json::Value::Object(by_name.into_iter().map(entry).collect())
}

/// What a server does with one request.
#[derive(Clone, Debug)]
pub enum Reply {
    Answer {
        status: usize,
        body: Rc<str>,
    },
    /// It never answers.
    Pending,
}

/// A GET on its way. Components that fetch its address meanwhile share it.
pub struct Flight {
    pub address: String,
    pub reply: OnceCell<Option<Reply>>,
}

/// What servers remember of a visit: for each series of answers, how many have been given.
pub type Turns = BTreeMap<usize, usize>;

/// Stands for every server that a page talks to.
pub trait Network {
    /// The reply to a request. None if it is not known, which the session logs.
    fn answer(&self, request: &Request, turns: &mut Turns) -> Option<Reply>;

    /// Whether another query could change the answer to this request. If it could not, the query
    /// may hold values that the simulator does not know.
    fn depends_on_query(&self, request: &Request) -> bool;
}

/// A reply to requests for one address.
#[derive(Clone, Debug)]
pub struct CannedResponse {
    /// The full address, decoded. Without a query, it stands for any.
    pub url: String,
    /// None stands for any.
    pub method: Option<HttpMethod>,
    pub reply: Reply,
}

impl CannedResponse {
    pub fn new(address: &str, method: Option<HttpMethod>, reply: Reply) -> Self {
        Self { url: normalized(address), method, reply }
    }
}

/// A network that answers from lists of responses, of which an earlier list wins. Within a list, the
/// closest match does, and responses for the same address and method take turns.
#[derive(Clone, Default)]
pub struct CannedNetwork(pub Vec<Rc<[CannedResponse]>>);

impl CannedNetwork {
    pub fn responses(&self) -> impl Iterator<Item = &CannedResponse> {
        self.0.iter().flat_map(|list| list.iter())
    }

    /// The responses that no earlier list overrules. As one list, they answer just as the network does.
    pub fn in_force(&self) -> impl Iterator<Item = &CannedResponse> {
        self.0.iter().enumerate().flat_map(move |(index, list)| {
            list.iter().filter(move |own| {
                !self.0[..index].iter().flat_map(|list| list.iter()).any(|earlier| {
                    [&*own.url, without_query(&own.url)].contains(&&*earlier.url)
                        && earlier.method.is_none_or(|method| own.method == Some(method))
                })
            })
        })
    }
}

impl Network for CannedNetwork {
    fn answer(&self, request: &Request, turns: &mut Turns) -> Option<Reply> {
        let asked = normalized(&request.url);
        let urls = [&*asked, without_query(&asked)];
        let closest_first = urls.map(|url| [(url, Some(request.method)), (url, None)]);
        let mut earlier = 0;
        for list in &self.0 {
            for &wanted in closest_first.as_flattened() {
                let fits = |&index: &usize| (&*list[index].url, list[index].method) == wanted;
                match Vec::from_iter((0..list.len()).filter(fits))[..] {
                    [] => {}
                    [only] => return Some(list[only].reply.clone()),
                    ref series => {
                        let turn = turns.entry(earlier + series[0]).or_default();
                        let index = std::mem::replace(turn, (*turn + 1).min(series.len() - 1));
                        return Some(list[series[index]].reply.clone());
                    }
                }
            }
            earlier += list.len();
        }
        None
    }

    fn depends_on_query(&self, request: &Request) -> bool {
        let asked = normalized(&request.url);
        self.responses().any(|CannedResponse { url, .. }| {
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

fn without_fragment(address: &str) -> &str {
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
