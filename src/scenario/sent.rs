//! What a `request` step checks.

use crate::runtime::{HttpMethod, Request, Session, SessionError, fields_as_json};
use crate::text::wording::{counted, quoted};
use indexmap::IndexSet;
use serde_json::Value;

pub struct Sent {
    pub address: String,
    /// How many requests there have been for the address. None stands for one or more.
    pub count: Option<usize>,
    /// The method of the last of them.
    pub method: Option<HttpMethod>,
    /// All the fields of the last of them.
    pub fields: Option<Value>,
}

impl Sent {
    /// What was expected and what was sent, if they differ.
    pub fn check(&self, session: &Session) -> Result<Option<String>, SessionError> {
        session.check_senders(&self.address)?;
        let sent: Vec<&Request> =
            session.requests().filter(|it| it.is_for(&self.address)).collect();
        match sent.last().and_then(|last| last.gap).filter(|_| self.fields.is_some()) {
            Some(what) => Err(SessionError::Unmodelled { what: what.into() }),
            None => Ok(self.difference(session, &sent)),
        }
    }

    fn difference(&self, session: &Session, sent: &[&Request]) -> Option<String> {
        let address = quoted(&self.address);
        if self.count.map_or(sent.is_empty(), |count| count != sent.len()) {
            let expected = self.count.map_or("a request".into(), |count| counted(count, "request"));
            let others: IndexSet<String> = session.requests().map(Request::short_url).collect();
            let found = match sent.len() {
                0 if others.is_empty() => "none at all".into(),
                0 => format!("only requests for {}", Vec::from_iter(others).join(", ")),
                count => count.to_string(),
            };
            return Some(format!("expected {expected} for {address}, found {found}"));
        }
        let last = sent.last()?;
        if let Some(method) = self.method.filter(|method| *method != last.method) {
            return Some(format!(
                "{address}: expected a {}, found a {}",
                method.name(),
                last.method.name()
            ));
        }
        let (expected, found) = (self.fields.as_ref()?, fields_as_json(&last.fields));
        let names = expected.as_object()?.keys().chain(found.as_object()?.keys());
        let name = names.into_iter().find(|name| expected.get(name) != found.get(name))?;
        let fault = match (expected.get(name), found.get(name)) {
            (Some(expected), Some(found)) => format!("is {found}, and not {expected}"),
            (Some(_), None) => "was not sent".into(),
            _ => "was sent too".into(),
        };
        Some(format!("{address}: the field {} {fault}; the request has {found}", quoted(name)))
    }
}
