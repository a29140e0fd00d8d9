//! Answers a page's requests from a scenario. Nothing is ever sent.

use super::Simulator;
use super::dom::NodeId;
use super::log::Fault;
use crate::expr::eval::Value;
use crate::text::url;

/// Where the page is taken to be.
const ORIGIN: &str = "https://scenario.test";

/// The commonest of the names that AMP replaces in the `src` of a list or a state.
const URL_VARIABLES: &[&str] = &[
    "RANDOM",
    "TIMESTAMP",
    "CLIENT_ID",
    "PAGE_VIEW_ID",
    "CANONICAL_",
    "SOURCE_",
    "AMPDOC_",
    "DOCUMENT_REFERRER",
    "BROWSER_LANGUAGE",
    "AMP_GEO",
    "VARIANT",
];

#[derive(Clone)]
pub struct Response {
    /// As [`normalized`] gives it.
    pub url: String,
    pub status: usize,
    pub body: String,
}

pub struct Reply {
    pub status: usize,
    /// None if the body is not JSON.
    pub json: Option<Value>,
}

impl Reply {
    pub fn is_ok(&self) -> bool {
        (200..300).contains(&self.status)
    }
}

/// A link as AMP rewrites it when a binding or a template gives it: in full, unless it stays in the page.
pub fn resolved(link: &str) -> String {
    const ESCAPED: &url::Escaped = &url::Escaped::EMPTY.add(b' ').add(b'"').add(b'<').add(b'>');
    let (origin, mut rest) = url::split_origin(link.trim());
    let has_other_scheme =
        rest.split(['/', '?', '#']).next().is_some_and(|start| start.contains(':'));
    let origin = match origin {
        "" if has_other_scheme || rest.starts_with('#') => return link.into(),
        "" => ORIGIN.into(),
        _ if origin.starts_with("//") => format!("https:{origin}"),
        _ => origin.to_ascii_lowercase(),
    };
    while let Some(shorter) = ["/", "./", "../"].iter().find_map(|start| rest.strip_prefix(start)) {
        rest = shorter;
    }
    format!("{origin}/{}", url::encode(rest, ESCAPED))
}

/// One spelling for all the ways of writing an address.
pub fn normalized(address: &str) -> String {
    url::decode(resolved(address.split('#').next().unwrap_or_default()).trim_end_matches('?'))
        .into()
}

/// The page's own address has no query, so each `QUERY_PARAM(name, default)` gives its default.
fn with_empty_query(address: &str) -> String {
    let mut parts = address.split("QUERY_PARAM(");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |whole, part| {
        let (arguments, rest) = part.split_once(')').unwrap_or(("", part));
        whole + arguments.split_once(',').map_or("", |(_, default)| default.trim()) + rest
    })
}

/// AMP sends nothing in the clear, except to the developer's own machine.
pub fn is_secure(address: &str) -> bool {
    let address = normalized(address);
    let host = url::split_origin(&address).0.split([':', '/']).nth(3).unwrap_or_default();
    address.starts_with("https:")
        || host == "127.0.0.1"
        || host.rsplit('.').next() == Some("localhost")
}

impl Simulator<'_> {
    /// None, and a note in the log, if the scenario has no response for it.
    pub(super) fn request(&mut self, by: NodeId, address: &str) -> Option<Reply> {
        let asked = normalized(address);
        let bare = asked.split('?').next().unwrap_or_default();
        // An earlier list wins, and within one, the longer address.
        let found = self.responses.iter().find_map(|list| {
            let with = |url: &str| list.iter().find(|response| response.url == url);
            with(&asked).or_else(|| with(bare))
        });
        let Some(response) = found else {
            let shown = asked.strip_prefix(ORIGIN).unwrap_or(&asked);
            self.report(Fault::Unanswered, by, shown);
            return None;
        };
        self.work += response.body.len();
        let prefix = self.world.dom[by].get("xssi-prefix").unwrap_or_default();
        let body = response.body.strip_prefix(prefix).unwrap_or(&response.body);
        Some(Reply { status: response.status, json: Value::from_json(body).ok() })
    }

    /// Fetches the `src` of a list or a state. The inner error is why that failed.
    pub(super) fn fetch_json(
        &mut self,
        by: NodeId,
        address: &str,
    ) -> Option<Result<Value, String>> {
        if !is_secure(address) {
            return Some(Err(format!("{address} is not an https address")));
        }
        let address = &if self.page.is_email { address.into() } else { with_empty_query(address) };
        let asked = normalized(address);
        let bare = asked.split('?').next().unwrap_or_default();
        let is_told_apart = |response: &Response| {
            response.url != asked
                && response.url.strip_prefix(bare).is_some_and(|rest| rest.starts_with('?'))
        };
        let query_matters = self.responses.iter().copied().flatten().any(is_told_apart);
        let decisive = if query_matters { &asked } else { bare };
        if let Some(name) =
            URL_VARIABLES.iter().find(|name| !self.page.is_email && decisive.contains(**name))
        {
            self.report(Fault::Unmodelled, by, format!("the value of `{name}` in an address"));
            return None;
        }
        let reply = self.request(by, address)?;
        Some(match &reply.json {
            _ if !reply.is_ok() => Err(format!("{address} answers with status {}", reply.status)),
            None | Some(Value::Null) => Err(format!("{address} does not answer with JSON")),
            Some(json) => Ok(json.clone()),
        })
    }
}
