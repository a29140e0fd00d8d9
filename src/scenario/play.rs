//! Plays the tests of a scenario in a session.

use super::expectation::Expectation;
use super::file::{INVALID, Scenario, Test, TestPlan};
use super::step::TestStep;
use crate::diagnostic::{Diagnostic, Message, Severity};
use crate::expr::eval::Value;
use crate::runtime::{
    CannedNetwork, LogEntry, OwnedPage, RunFault, Selector, Session, SessionError,
};
use crate::text::wording::{abridged, quoted};
use crate::text::{Source, Span};

/// How much of a text or of the state a failure shows.
const MAX_SHOWN: usize = 600;

/// How one test went.
pub struct Verdict {
    pub name: String,
    pub failure: Option<Diagnostic>,
}

/// Why a step failed.
struct Failure {
    text: String,
    help: Option<String>,
}

impl From<String> for Failure {
    fn from(text: String) -> Self {
        Self { text, help: None }
    }
}

impl From<SessionError> for Failure {
    fn from(error: SessionError) -> Self {
        Self { text: error.to_string(), help: error.help() }
    }
}

/// Plays each test from the page as it loads. `toml` is the scenario's text, and `html` the page's.
pub fn play(scenario: &Scenario, toml: &Source, page: &OwnedPage, html: &Source) -> Vec<Verdict> {
    let mut opened: Option<Session> = None;
    let mut run = |plan: &TestPlan, name: Span| {
        let network = CannedNetwork(vec![plan.responses.clone(), scenario.responses.clone()]);
        let session = match &mut opened {
            Some(session) => {
                session.reload(network);
                session
            }
            None => opened.insert(Session::open(page.clone(), network)),
        };
        TestPlayer { session, plan, page_path: &scenario.page, html }.run(name)
    };
    let verdict = |test: &Test| {
        let failure = match &test.plan {
            Ok(plan) => run(plan, test.span).err().map(|message| ("failed-test", message)),
            Err(message) => Some((INVALID, message.clone())),
        };
        let failure =
            failure.map(|(rule, message)| Diagnostic::new(rule, Severity::Error, message, toml));
        Verdict { name: test.name.clone(), failure }
    };
    scenario.tests.iter().map(verdict).collect()
}

/// Plays one test, in a session whose page has just loaded.
struct TestPlayer<'a> {
    session: &'a mut Session,
    plan: &'a TestPlan,
    page_path: &'a str,
    html: &'a Source<'a>,
}

impl TestPlayer<'_> {
    fn run(&mut self, name: Span) -> Result<(), Message> {
        self.check_log().map_err(|failure| {
            self.message(
                name,
                Failure { text: format!("as the page loads, {}", failure.text), ..failure },
            )
        })?;
        for (span, step) in &self.plan.steps {
            self.step(step)
                .and_then(|()| self.check_log())
                .map_err(|failure| self.message(*span, failure))?;
        }
        Ok(())
    }

    fn message(&self, span: Span, failure: Failure) -> Message {
        let state = Value::Object(self.session.store().state.clone()).to_json();
        Message::new(span, abridged(&failure.text, MAX_SHOWN))
            .maybe_help(failure.help)
            .help(format!("the state is {}", abridged(&state, MAX_SHOWN)))
    }

    fn check_log(&mut self) -> Result<(), Failure> {
        let counts = |entry: &LogEntry| !self.plan.allows_errors || !entry.fault.is_amp_error();
        let Some(entry) = self.session.take_log().into_iter().find(counts) else { return Ok(()) };
        let LogEntry { fault, message, origin, .. } = entry;
        let place = origin.map_or(String::new(), |origin| {
            let tag = self.session.page().get().document.element(origin).start_tag();
            let place = self.html.locate(tag.start());
            format!(" ({}:{}:{})", self.page_path, place.line, place.column)
        });
        Err(match fault {
            RunFault::Unmodelled => SessionError::Unmodelled { what: message + &place }.into(),
            RunFault::Unanswered(request) => Failure {
                text: format!("there is no response for {}{place}", request.short_url()),
                help: Some(format!("add a `[[response]]` with `url = \"{}\"`", request.endpoint())),
            },
            RunFault::Refused(_) | RunFault::EventLoop => {
                format!("the page cannot be run: {message}{place}").into()
            }
            _ => Failure {
                text: format!("AMP logs an error{place}: {message}"),
                help: Some("if the test means to cause it, set `allow_errors = true`".into()),
            },
        })
    }

    fn step(&mut self, step: &TestStep) -> Result<(), Failure> {
        match step {
            TestStep::Tap(target) => self.session.tap(target)?,
            TestStep::Fill { target, text } => self.session.fill(target, text)?,
            TestStep::Select { target, value } => self.session.select(target, value)?,
            TestStep::Press(key) => self.session.press(*key)?,
            TestStep::State { expression, equals } => self.state(expression, equals)?,
            TestStep::Expect { target, expectations } => self.expect(target, expectations)?,
        }
        Ok(())
    }

    fn expect(&self, target: &Selector, expectations: &[Expectation]) -> Result<(), Failure> {
        let matches = if expectations.iter().any(|found| matches!(found, Expectation::Count(_))) {
            self.session.query_all(target)?
        } else {
            Vec::from_iter(self.session.query(target)?)
        };
        for expectation in expectations {
            if matches.is_empty() && !expectation.allows_no_match() {
                return Err(self.session.no_match(target).into());
            } else if let Some(difference) = expectation.difference(self.session, &matches)? {
                return Err(format!("{}: {difference}", quoted(&target.text)).into());
            }
        }
        Ok(())
    }

    fn state(&mut self, text: &str, equals: &serde_json::Value) -> Result<(), Failure> {
        let found = self.session.state(text)?;
        match Value::from_json(&equals.to_string()) {
            Ok(expected) if expected.equals(&found) => Ok(()),
            _ => {
                Err(format!("{}: expected {equals}, found {}", quoted(text), found.to_json())
                    .into())
            }
        }
    }
}
