//! How components send requests, and read the answers.

use super::dom::NodeId;
use super::log::RunFault;
use super::network::{Flight, Reply, Request, is_secure, without_query};
use super::simulator::{Simulator, Wait};
use crate::amp::Profile;
use crate::expr::eval::Value;
use std::cell::OnceCell;
use std::rc::Rc;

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

/// A server's answer, as AMP reads it.
pub struct JsonReply {
    pub status: usize,
    /// The body, unless it is not JSON.
    pub json: Option<Value>,
}

impl JsonReply {
    pub fn is_ok(&self) -> bool {
        (200..300).contains(&self.status)
    }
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

impl Simulator {
    /// Sends the request of the element `by`. None if no answer comes, which is logged unless the server is
    /// known never to give one.
    pub(super) fn send(&mut self, by: NodeId, request: Request) -> Option<JsonReply> {
        let reply = self.ask(by, request)?;
        self.read(by, reply)
    }

    fn ask(&mut self, by: NodeId, request: Request) -> Option<Reply> {
        let request = Rc::new(request);
        let field_bytes =
            request.fields.iter().map(|field| size_of_val(field) + field.0.len() + field.1.len());
        self.world.added_bytes +=
            size_of::<Request>() + request.url.len() + field_bytes.sum::<usize>();
        self.world.requests.push(request.clone());
        let reply = self.network.answer(&request, &mut self.world.turns);
        if reply.is_none() {
            self.report(RunFault::Unanswered(request.clone()), by, request.short_url());
        }
        reply
    }

    fn read(&mut self, by: NodeId, reply: Reply) -> Option<JsonReply> {
        let Reply::Answer { status, body } = reply else { return None };
        self.work += body.len();
        let prefix = self.world.dom[by].get("xssi-prefix").unwrap_or_default();
        let json = Value::from_json(body.strip_prefix(prefix).unwrap_or(&body)).ok();
        Some(JsonReply { status, json })
    }

    /// Fetches the `src` of a component. `then` gets the data, or why there is none, if an answer comes.
    pub(super) fn fetch_json(
        &mut self,
        by: NodeId,
        address: String,
        then: impl FnOnce(&mut Simulator, Result<Value, String>) + 'static,
    ) {
        self.work += self.in_flight.len();
        let shared = self.in_flight.iter().find(|flight| flight.address == address).cloned();
        let flight = shared.unwrap_or_else(|| {
            let flight = Rc::new(Flight { address, reply: OnceCell::new() });
            self.in_flight.push(flight.clone());
            flight
        });
        self.later(Wait::Network, move |sim| {
            sim.in_flight.retain(|other| !Rc::ptr_eq(other, &flight));
            if let Some(data) = sim.land(by, &flight) {
                then(sim, data);
            }
        });
    }

    fn land(&mut self, by: NodeId, flight: &Flight) -> Option<Result<Value, String>> {
        let address = &*flight.address;
        if !is_secure(address) {
            return Some(Err(format!("{address} is not an https address")));
        }
        let is_page = self.profile() == Profile::Page;
        let address = &if is_page { with_empty_query(address) } else { address.into() };
        let mut request = Request::get(address);
        request.gap = (is_page && URL_VARIABLES.iter().any(|name| address.contains(name)))
            .then_some("a variable that AMP replaces in an address");
        let url = &request.url;
        let decisive =
            if self.network.depends_on_query(&request) { url } else { without_query(url) };
        if let Some(name) = URL_VARIABLES.iter().find(|name| is_page && decisive.contains(**name)) {
            self.report(RunFault::Unmodelled, by, format!("the value of `{name}` in an address"));
            return None;
        }
        let reply = flight.reply.get_or_init(|| self.ask(by, request)).clone()?;
        let reply = self.read(by, reply)?;
        Some(match &reply.json {
            _ if !reply.is_ok() => Err(format!("{address} answers with status {}", reply.status)),
            None | Some(Value::Null) => Err(format!("{address} does not answer with JSON")),
            Some(json) => Ok(json.clone()),
        })
    }
}
