//! Takes steps in a session, and fails where a test should. Scenario files and the APIs both use it.

use super::expectation::Expectation;
use super::step::TestStep;
use crate::expr::eval::Value;
use crate::runtime::{LogEntry, OwnedPage, RunFault, Selector, Session, SessionError};
use crate::text::wording::quoted;

/// Why a step failed.
pub struct Failure {
    pub text: String,
    pub help: Option<String>,
}

impl From<String> for Failure {
    fn from(text: String) -> Self {
        Self { text, help: None }
    }
}

/// How a caller's options are written, for help that names them.
pub struct Wording {
    pub allow_errors: &'static str,
    /// The help for a request to this address that has no response.
    pub add_response: fn(&str) -> String,
}

pub struct Visitor<'a> {
    pub session: &'a mut Session,
    pub allows_errors: bool,
    /// Names a place in the page, given its offset.
    pub place: &'a dyn Fn(usize) -> String,
    pub wording: &'static Wording,
}

/// Fails for a page on which nothing would run in a browser.
pub fn check_runtime(page: &OwnedPage) -> Result<(), &'static str> {
    let complaint = "the page does not load AMP's runtime, so in a browser none of its code runs; \
        its head needs `<script async src=\"https://cdn.ampproject.org/v0.js\"></script>`";
    if page.get().scripts.has_runtime() { Ok(()) } else { Err(complaint) }
}

impl Visitor<'_> {
    pub fn check_load(&mut self) -> Result<(), Failure> {
        self.check_log()
            .map_err(|it| Failure { text: format!("as the page loads, {}", it.text), ..it })
    }

    pub fn step(&mut self, step: &TestStep) -> Result<(), Failure> {
        let difference = match step {
            TestStep::Tap(target) => self.session.tap(target).map(|()| None),
            TestStep::Fill { target, text } => self.session.fill(target, text).map(|()| None),
            TestStep::Select { target, value } => self.session.select(target, value).map(|()| None),
            TestStep::Press { key, target } => {
                self.session.press(*key, target.as_ref()).map(|()| None)
            }
            TestStep::Request(sent) => sent.check(self.session),
            TestStep::State { expression, equals } => self.state(expression, equals),
            TestStep::Expect { target, expectations } => self.expect(target, expectations),
        };
        match difference.map_err(|error| self.failure(error))? {
            Some(difference) => Err(difference.into()),
            None => self.check_log(),
        }
    }

    pub fn failure(&self, error: SessionError) -> Failure {
        let place = error.offset().map(|offset| format!(" ({})", (self.place)(offset)));
        Failure { text: format!("{error}{}", place.unwrap_or_default()), help: error.help() }
    }

    fn check_log(&mut self) -> Result<(), Failure> {
        let counts = |entry: &LogEntry| !self.allows_errors || !entry.fault.is_amp_error();
        let Some(entry) = self.session.take_log().into_iter().find(counts) else { return Ok(()) };
        let LogEntry { fault, message, origin, .. } = entry;
        let place = origin.map_or(String::new(), |origin| {
            let tag = self.session.page().get().document.element(origin).start_tag();
            format!(" ({})", (self.place)(tag.start()))
        });
        Err(match fault {
            RunFault::Unmodelled => {
                self.failure(SessionError::Unmodelled { what: message + &place })
            }
            RunFault::Unanswered(request) => Failure {
                text: format!(
                    "there is no response for {} {}{place}",
                    request.method.name(),
                    request.short_url()
                ),
                help: Some((self.wording.add_response)(&request.endpoint())),
            },
            RunFault::Refused(_) | RunFault::EventLoop => {
                format!("the page cannot be run: {message}{place}").into()
            }
            _ => Failure {
                text: format!("AMP logs an error{place}: {message}"),
                help: Some(format!(
                    "if the test means to cause it, set `{}`",
                    self.wording.allow_errors
                )),
            },
        })
    }

    fn expect(
        &self,
        target: &Selector,
        expectations: &[Expectation],
    ) -> Result<Option<String>, SessionError> {
        let matches = if expectations.iter().any(Expectation::allows_no_match) {
            self.session.query_all(target)?
        } else {
            Vec::from_iter(self.session.query(target)?)
        };
        for expectation in expectations {
            if matches.is_empty() && !expectation.allows_no_match() {
                return Err(self.session.no_match(target));
            } else if let Some(difference) =
                expectation.difference(self.session, target, &matches)?
            {
                return Ok(Some(format!("{}: {difference}", quoted(&target.text))));
            }
        }
        Ok(None)
    }

    fn state(
        &mut self,
        text: &str,
        equals: &serde_json::Value,
    ) -> Result<Option<String>, SessionError> {
        let found = self.session.state(text)?;
        let is_equal = Value::from_json(&equals.to_string()).is_ok_and(|it| it.equals(&found));
        Ok((!is_equal)
            .then(|| format!("{}: expected {equals}, found {}", quoted(text), found.to_json())))
    }
}
