//! Plays the tests of a scenario in a session.

use super::file::{INVALID, Scenario, Test, TestPlan};
use super::visitor::{Failure, Visitor, Wording};
use crate::diagnostic::{Diagnostic, Message, Severity};
use crate::expr::eval::Value;
use crate::runtime::{CannedNetwork, OwnedPage, Session};
use crate::text::wording::abridged;
use crate::text::{Source, Span};

/// How much of a text or of the state a failure shows.
const MAX_SHOWN: usize = 600;

const ADD_CHECK: &str = "add a step such as `{ expect = \"#total\", text = \"$22.00\" }` or `{ state = \"n\", equals = 2 }`";

static IN_TOML: Wording = Wording {
    allow_errors: "allow_errors = true",
    add_response: |url| format!("add a `[[response]]` with `url = \"{url}\"`"),
};

/// How one test went.
pub struct Verdict {
    pub name: String,
    pub failure: Option<Diagnostic>,
}

/// Plays each test from the page as it loads. `toml` is the scenario's text, and `html` the page's.
pub fn play(scenario: &Scenario, toml: &Source, page: &OwnedPage, html: &Source) -> Vec<Verdict> {
    let place = |offset: usize| {
        let place = html.locate(offset);
        format!("{}:{}:{}", scenario.page, place.line, place.column)
    };
    let mut opened: Option<Session> = None;
    let mut run = |plan: &TestPlan, name: Span| {
        let network = CannedNetwork(vec![plan.responses.clone(), scenario.responses.clone()]);
        let width = plan.width.unwrap_or(scenario.width);
        let session = match &mut opened {
            Some(session) => {
                session.reload(network, width);
                session
            }
            None => opened.insert(Session::open(page.clone(), network, width)),
        };
        let mut visitor = Visitor {
            session,
            allows_errors: plan.allows_errors,
            place: &place,
            wording: &IN_TOML,
        };
        visitor.check_load().map_err(|failure| message(name, failure, visitor.session))?;
        let mut steps = plan.steps.iter();
        steps.try_for_each(|(span, step)| {
            visitor.step(step).map_err(|it| message(*span, it, visitor.session))
        })
    };
    let verdict = |test: &Test| {
        let failure = match &test.plan {
            Ok(plan) => match run(plan, test.span) {
                Err(message) => Some(("failed-test", message)),
                Ok(()) if plan.steps.iter().any(|(_, step)| step.is_check()) => None,
                Ok(()) => Some((
                    INVALID,
                    Message::new(test.span, "this test expects nothing").help(ADD_CHECK),
                )),
            },
            Err(message) => Some((INVALID, message.clone())),
        };
        let failure =
            failure.map(|(rule, message)| Diagnostic::new(rule, Severity::Error, message, toml));
        Verdict { name: test.name.clone(), failure }
    };
    scenario.tests.iter().map(verdict).collect()
}

fn message(span: Span, failure: Failure, session: &Session) -> Message {
    let state = &session.store().state;
    let shown =
        || format!("the state is {}", abridged(&Value::Object(state.clone()).to_json(), MAX_SHOWN));
    Message::new(span, abridged(&failure.text, MAX_SHOWN))
        .maybe_help(failure.help)
        .maybe_help((!state.members.is_empty()).then(shown))
}
