//! Plays the tests of a scenario on the simulator.

use super::expectation::Expectation;
use super::step::{Act, Step};
use super::{INVALID, Plan, Scenario, Verdict};
use crate::diagnostic::{Diagnostic, Message, Severity};
use crate::expr::eval::Value;
use crate::page::Page;
use crate::runtime::Simulator;
use crate::runtime::dom::{DOCUMENT, Dom, NodeId, Selector, parse_number};
use crate::runtime::gestures::Gesture;
use crate::runtime::log::{Entry, Fault};
use crate::runtime::visibility::Obstacle;
use crate::text::wording::{abridged, did_you_mean, quoted};
use crate::text::{Source, Span};

/// How much of a text or of the state a failure shows.
const MAX_SHOWN: usize = 600;

struct Failure {
    text: String,
    help: Option<String>,
}

impl<T: Into<String>> From<T> for Failure {
    fn from(text: T) -> Self {
        Self { text: text.into(), help: None }
    }
}

fn unmodelled(what: &str) -> Failure {
    let help = "test this part in a browser, or take it out of the test";
    Failure {
        text: format!("this depends on {what}, which ampgen does not model"),
        help: Some(help.into()),
    }
}

/// `toml` is the scenario's text, and `html` the page's.
pub fn play<'p>(
    scenario: &'p Scenario,
    toml: &Source,
    page: &'p Page<'p>,
    html: &Source,
) -> Vec<Verdict> {
    let mut player = Player { sim: Simulator::new(page), scenario, html };
    let verdict = |test: &'p super::Test| {
        let failure = match &test.plan {
            Ok(plan) => player.run(plan, test.span).err().map(|message| ("failed-test", message)),
            Err(message) => Some((INVALID, message.clone())),
        };
        let failure =
            failure.map(|(rule, message)| Diagnostic::new(rule, Severity::Error, message, toml));
        Verdict { name: test.name.clone(), failure }
    };
    scenario.tests.iter().map(verdict).collect()
}

struct Player<'p, 'a> {
    sim: Simulator<'p>,
    scenario: &'p Scenario,
    html: &'a Source<'a>,
}

impl<'p> Player<'p, '_> {
    fn run(&mut self, plan: &'p Plan, name: Span) -> Result<(), Message> {
        self.sim.responses = vec![&plan.responses, &self.scenario.responses];
        self.sim.load();
        self.check_log(plan).map_err(|failure| {
            self.message(
                name,
                Failure { text: format!("as the page loads, {}", failure.text), ..failure },
            )
        })?;
        for (span, step) in &plan.steps {
            self.step(step)
                .and_then(|()| self.check_log(plan))
                .map_err(|failure| self.message(*span, failure))?;
        }
        Ok(())
    }

    fn message(&self, span: Span, failure: Failure) -> Message {
        let state = Value::Object(self.sim.world.store.state.clone()).to_json();
        Message::new(span, abridged(&failure.text, MAX_SHOWN))
            .maybe_help(failure.help)
            .help(format!("the state is {}", abridged(&state, MAX_SHOWN)))
    }

    fn check_log(&mut self, plan: &Plan) -> Result<(), Failure> {
        let log = std::mem::take(&mut self.sim.log);
        let counts = |entry: &&Entry| !plan.allows_errors || !entry.fault.is_amp_error();
        let Some(entry) = log.iter().find(counts) else { return Ok(()) };
        let Entry { fault, message, origin, .. } = entry;
        let place = origin.map_or(String::new(), |origin| {
            let place =
                self.html.locate(self.sim.page.document.element(origin).start_tag().start());
            format!(" ({}:{}:{})", self.scenario.page, place.line, place.column)
        });
        Err(match fault {
            Fault::Unmodelled => unmodelled(&format!("{message}{place}")),
            Fault::Unanswered => Failure {
                text: format!("there is no response for {message}{place}"),
                help: Some(format!(
                    "add a `[[response]]` with `url = \"{}\"`",
                    message.split('?').next().unwrap_or_default()
                )),
            },
            Fault::Refused(_) | Fault::Restless => {
                format!("the page cannot be run: {message}{place}").into()
            }
            _ => Failure {
                text: format!("AMP logs an error{place}: {message}"),
                help: Some("if the test means to cause it, set `allow_errors = true`".into()),
            },
        })
    }

    fn step(&mut self, step: &Step) -> Result<(), Failure> {
        if let Some(destination) = &self.sim.world.destination {
            return Err(
                format!("the visitor has left the page, for {}", quoted(destination)).into()
            );
        }
        match step {
            Step::Act { target, act } => {
                let node = self.usable(target, act)?;
                let gesture = gesture(&self.sim.world.dom, node, act)?;
                self.sim.perform(node, &gesture);
                Ok(())
            }
            Step::Escape => {
                self.sim.perform(DOCUMENT, &Gesture::Escape);
                Ok(())
            }
            Step::State { expression, equals } => self.state(expression, equals),
            Step::Expect { target, expectations } => self.expect(target, expectations),
        }
    }

    fn usable(&self, target: &Selector, act: &Act) -> Result<NodeId, Failure> {
        let dom = &self.sim.world.dom;
        let node = *self.matches(target, false)?.first().ok_or_else(|| no_match(dom, target))?;
        dom[node].gap.as_ref().map_or(Ok(()), |gap| Err(unmodelled(&gap.what)))?;
        let why = match self.sim.world.obstacle(node) {
            None => return Ok(node),
            // The keyboard still reaches a field that is covered.
            Some(Obstacle::Covered(_)) if !matches!(act, Act::Tap) => return Ok(node),
            Some(Obstacle::Disabled) => "disabled".into(),
            Some(Obstacle::Covered(overlay)) => {
                format!("covered by {}", quoted(&dom.selector_of(overlay)))
            }
            Some(Obstacle::Hidden) => {
                match dom.lineage(node).find(|&id| dom.hides(id)).filter(|&id| id != node) {
                    Some(outer) => format!("hidden, since {} is", quoted(&dom.selector_of(outer))),
                    None => "hidden".into(),
                }
            }
        };
        Err(format!("{} is {why}", quoted(&target.text)).into())
    }

    /// Fails if something that is not modelled may decide what the first match is, or with
    /// `are_all_used` any match.
    fn matches(&self, target: &Selector, are_all_used: bool) -> Result<Vec<NodeId>, Failure> {
        let dom = &self.sim.world.dom;
        let matches = target.all(dom);
        for &node in &matches[..if are_all_used { matches.len() } else { matches.len().min(1) }] {
            let mut gaps = dom
                .lineage(node)
                .filter_map(|id| dom[id].gap.as_ref().filter(|gap| id != node || gap.is_whole));
            gaps.next().map_or(Ok(()), |gap| Err(unmodelled(&gap.what)))?;
        }
        // A component may make elements of its own, which a selector can name only by way of it.
        let ends = target.text.match_indices([' ', '>']).filter(|_| matches.is_empty());
        for outer in ends.filter_map(|(end, _)| Selector::parse(&target.text[..end])) {
            let gap = outer.all(dom).into_iter().find_map(|id| dom[id].gap.as_ref());
            gap.map_or(Ok(()), |gap| Err(unmodelled(&gap.what)))?;
        }
        Ok(matches)
    }

    fn expect(&self, target: &Selector, expectations: &[Expectation]) -> Result<(), Failure> {
        let dom = &self.sim.world.dom;
        let matches = self.matches(target, matches!(expectations[0], Expectation::Count(_)))?;
        for expectation in expectations {
            if matches.is_empty() && !expectation.allows_no_match() {
                return Err(no_match(dom, target));
            } else if expectation.reads_content()
                && let Some(gap) = dom.subtree(matches[0]).find_map(|id| dom[id].gap.as_ref())
            {
                return Err(unmodelled(&gap.what));
            } else if let Some(difference) = expectation.check(dom, &matches) {
                return Err(format!("{}: {difference}", quoted(&target.text)).into());
            }
        }
        Ok(())
    }

    fn state(&mut self, text: &str, equals: &serde_json::Value) -> Result<(), Failure> {
        let expression = self.sim.code.expression(text);
        if let Some(setter) = self.sim.unknown_input(&expression) {
            return Err(unmodelled(&format!("state that {setter} sets")));
        }
        let found = self
            .sim
            .query(&expression)
            .map_err(|error| format!("{} fails: {error}", quoted(text)))?;
        match Value::from_json(&equals.to_string()) {
            Ok(expected) if expected.equals(&found) => Ok(()),
            _ => {
                Err(format!("{}: expected {equals}, found {}", quoted(text), found.to_json())
                    .into())
            }
        }
    }
}

fn no_match(dom: &Dom, target: &Selector) -> Failure {
    let names = dom.subtree(DOCUMENT).flat_map(|id| {
        let classes = dom[id].classes().map(|class| format!(".{class}"));
        classes.chain(dom[id].get("id").map(|name| format!("#{name}")))
    });
    let names: Vec<String> = names.collect();
    Failure {
        text: format!("{} matches nothing", quoted(&target.text)),
        help: did_you_mean(&target.text, names.iter().map(String::as_str)),
    }
}

/// Fails if a visitor could not do it to this element.
fn gesture(dom: &Dom, node: NodeId, act: &Act) -> Result<Gesture, String> {
    let element = &dom[node];
    match act {
        Act::Tap => Ok(Gesture::Tap),
        Act::Fill(_) if !element.is_fillable() => {
            Err(format!("this `<{}>` is not a field that takes text", element.name))
        }
        Act::Fill(_) if element.has("readonly") => Err("the field is read-only".into()),
        Act::Fill(text) => {
            let is_refused = match element.kind() {
                "range" => parse_number(text).is_none(),
                _ => {
                    !element.is_textual() && !text.is_empty() && element.sanitized(text).is_empty()
                }
            };
            if is_refused {
                return Err(format!(
                    "a field of type `{}` does not take {}",
                    element.kind(),
                    quoted(text)
                ));
            }
            Ok(Gesture::Fill(text.clone()))
        }
        Act::Select(_) if !element.is("select") => {
            let step = if element.is_fillable() { "fill" } else { "tap" };
            Err(format!("this `<{}>` is not a `<select>`; use `{step}`", element.name))
        }
        Act::Select(value) => {
            let options = dom.options(node);
            let values: Vec<String> =
                options.iter().filter_map(|&option| dom.value(option)).collect();
            match values.iter().position(|own| own == value).map(|index| options[index]) {
                Some(option) if dom.is_disabled(option) => {
                    Err(format!("the option {} is disabled", quoted(value)))
                }
                Some(option) => Ok(Gesture::Select(option)),
                None => Err(format!(
                    "no option has the value {}: there are {}",
                    quoted(value),
                    serde_json::json!(values)
                )),
            }
        }
    }
}
