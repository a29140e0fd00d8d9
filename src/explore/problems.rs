//! What counts as going wrong. Each problem is kept once, with the steps that first showed it.

use super::coverage::Coverage;
use super::trail::TrailStep;
use crate::amp::bindings::bound_property;
use crate::diagnostic::{Diagnostic, Message};
use crate::expr::eval::Value;
use crate::expr::{self, Expr};
use crate::lint::{Allowed, Rule, explored};
use crate::markup::html::{Attribute, ElementId};
use crate::page::{ExpressionKind, Page, PageKind};
use crate::runtime::{
    CannedNetwork, LiveBinding, LogEntry, Outcome, Reply, RunFault, Session, as_text,
};
use crate::text::wording::{abridged, counted, quoted};
use crate::text::{Source, Span};
use rustc_hash::FxHashSet;

pub const MAX_PROBLEMS: usize = 1000;
/// How many steps of a path are spelt out for a reader.
const MAX_STEPS: usize = 30;
const SUSPECT_WORDS: [&str; 3] = ["null", "NaN", "undefined"];

pub struct Problem {
    pub diagnostic: Diagnostic,
    pub steps: Vec<TrailStep>,
    /// For `suspect-text`, a selector of the element and the word that it shows.
    pub suspect: Option<(String, &'static str)>,
}

pub struct Problems<'p> {
    pub found: Vec<Problem>,
    page: &'p Page<'p>,
    source: &'p Source<'p>,
    allowed: Allowed<'p>,
    reported: FxHashSet<(Span, &'static str)>,
    /// The searches that do not also match text which the page or a response can store.
    searches: Vec<WordSearch>,
    /// For each binding, the last result that was found to be fine.
    fine: Vec<Value>,
}

#[derive(Clone, Copy)]
struct WordSearch {
    word: &'static str,
    /// Whether the word must stand alone. Otherwise it is also found in a longer one, such as `nullpx`.
    stands_alone: bool,
}

impl WordSearch {
    fn finds(self, text: &str) -> bool {
        text.contains(self.word)
            && (!self.stands_alone
                || text.split(|c: char| !c.is_alphabetic()).any(|found| found == self.word))
    }
}

impl<'p> Problems<'p> {
    pub fn new(page: &'p Page<'p>, source: &'p Source<'p>, network: &CannedNetwork) -> Self {
        let stored = stored_strings(page, network);
        let all = SUSPECT_WORDS
            .into_iter()
            .flat_map(|word| [false, true].map(|stands_alone| WordSearch { word, stands_alone }));
        let searches = all.filter(|search| !search.finds(&stored)).collect();
        Self {
            found: Vec::new(),
            page,
            source,
            allowed: Allowed::of(&page.document),
            reported: FxHashSet::default(),
            searches,
            fine: Vec::new(),
        }
    }

    /// Whether to report a problem: it is new, and no comment allows it.
    fn is_wanted(&mut self, rule: &Rule, element: ElementId, span: Span) -> bool {
        self.found.len() < MAX_PROBLEMS
            && !self.allowed.silences(rule.name, element)
            && self.reported.insert((span, rule.name))
    }

    fn add(&mut self, rule: &Rule, mut message: Message, steps: Vec<TrailStep>) -> &mut Problem {
        message.help.extend(steps.iter().take(MAX_STEPS).enumerate().map(|(index, step)| {
            let value =
                step.value.as_ref().map(|value| format!(" with \"{}\"", abridged(value, 32)));
            let place = step.place.map(|place| format!(" at {}:{}", place.line, place.column));
            format!(
                "{} {}: {}{}{}",
                step.kind,
                index + 1,
                step.label,
                place.unwrap_or_default(),
                value.unwrap_or_default()
            )
        }));
        message.help.extend(
            (steps.len() > MAX_STEPS)
                .then(|| format!("and {}", counted(steps.len() - MAX_STEPS, "more step"))),
        );
        self.found.push_mut(Problem {
            diagnostic: Diagnostic::new(rule.name, rule.severity, message, self.source),
            steps,
            suspect: None,
        })
    }

    /// The attribute that holds this binding or handler, or else the element's name.
    fn span_of(&self, origin: ElementId, attribute: Option<&str>) -> Span {
        let element = self.page.document.element(origin);
        let is_it = |own: &Attribute| {
            let name = own.name();
            Some(bound_property(&name).unwrap_or(&name)) == attribute
                && (bound_property(&name).is_some() || name == "on" || name == "execute")
        };
        element.attributes().find(is_it).map_or(element.name_span(), |found| found.name_span)
    }

    fn rule_of(&self, entry: &LogEntry, coverage: &Coverage) -> Option<&'static Rule> {
        // A part of a page, or a server's template, may get what it lacks from elsewhere.
        let tag = self.page.document.element(entry.origin?).start_tag();
        let is_certain =
            self.page.kind == PageKind::Whole && (entry.is_rendered || self.page.is_fixed(tag));
        Some(match entry.fault {
            // Lint has already reported the code that is broken as it is written.
            RunFault::Syntax if entry.is_rendered => &explored::EXPRESSION_SYNTAX,
            RunFault::Throws => &explored::EXPRESSION_THROWS,
            RunFault::InvalidClass => &explored::INVALID_CLASS,
            RunFault::InvalidResult => &explored::INVALID_RESULT,
            RunFault::Action if is_certain => &explored::FAILED_ACTION,
            // The target may be in what a missing response would have rendered.
            RunFault::MissingTarget if is_certain && !coverage.has_met_gap => {
                &explored::FAILED_ACTION
            }
            RunFault::Component if is_certain => &explored::FAILED_COMPONENT,
            // AMP's validator checks the sizes that are written out.
            RunFault::Size if is_certain && entry.is_rendered => &explored::FAILED_COMPONENT,
            _ => return None,
        })
    }

    /// Adds the problems that the last move has shown. `steps` gives the way to them.
    pub fn check(
        &mut self,
        session: &Session,
        log: &[LogEntry],
        coverage: &Coverage,
        steps: &dyn Fn() -> Vec<TrailStep>,
    ) {
        for entry in log {
            let Some((rule, origin)) = self.rule_of(entry, coverage).zip(entry.origin) else {
                continue;
            };
            let span = self.span_of(origin, entry.attribute.as_deref());
            if !entry.expression.as_ref().is_some_and(|found| coverage.lacks(&found.reads))
                && self.is_wanted(rule, origin, span)
            {
                self.add(rule, Message::new(span, entry.message.clone()), steps());
            }
        }
        let (dom, sight) = (session.dom(), session.sight());
        for (index, (binding, value)) in session.bindings().enumerate() {
            if index == self.fine.len() {
                self.fine.push(Value::Undefined);
            }
            if &*binding.property != "text"
                || value.is(&self.fine[index])
                || matches!(value, Value::Undefined)
            {
                continue;
            }
            let suspect = self
                .suspect_word(binding, value)
                .filter(|_| !coverage.lacks(&binding.expression.reads));
            let Some((word, origin)) = suspect.zip(dom[binding.node].origin) else {
                self.fine[index] = value.clone();
                continue;
            };
            let span = self.span_of(origin, Some("text"));
            if sight.styles.shows(binding.node) == Outcome::On
                && self.is_wanted(&explored::SUSPECT_TEXT, origin, span)
            {
                let text = format!(
                    "{} shows the text {}",
                    quoted(&binding.expression.text),
                    quoted(&as_text(value))
                );
                let problem = self.add(&explored::SUSPECT_TEXT, Message::new(span, text), steps());
                problem.suspect = Some((dom.selector_of(binding.node), word));
            }
        }
    }

    fn suspect_word(&self, binding: &LiveBinding, value: &Value) -> Option<&'static str> {
        let text = as_text(value);
        let bare = SUSPECT_WORDS
            .into_iter()
            .find(|word| *word == text && !matches!(value, Value::String(_)));
        let is_written = |search: &WordSearch| {
            binding.expression.tree.as_ref().is_ok_and(|tree| search.finds(&strings(tree)))
        };
        bare.or_else(|| {
            Some(
                self.searches
                    .iter()
                    .find(|search| search.finds(&text) && !is_written(search))?
                    .word,
            )
        })
    }

    pub fn never_usable(&mut self, control: ElementId) {
        let element = self.page.document.element(control);
        let rule = &explored::UNUSABLE_CONTROL;
        let text = format!(
            "this `<{}>` can never be used: it is hidden or disabled in every state",
            element.name()
        );
        if self.is_wanted(rule, control, element.name_span()) {
            self.add(rule, Message::new(element.name_span(), text), Vec::new());
        }
    }
}

/// The string literals of an expression, with a space after each.
fn strings(tree: &Expr) -> String {
    tree.nodes().filter_map(Expr::as_string).map(|text| format!("{text} ")).collect()
}

/// Every string that the page can put in its state.
fn stored_strings(page: &Page, network: &CannedNetwork) -> String {
    let setters =
        page.expressions.iter().filter(|expression| expression.kind != ExpressionKind::Binding);
    let mut stored: String = setters.filter_map(|setter| Some(strings(&*setter.tree()?))).collect();
    let states =
        page.states.iter().filter_map(|state| state.json).map(|json| json.of(page.document.source));
    let bodies = network.responses().filter_map(|response| match &response.reply {
        Reply::Answer { body, .. } => Some(&**body),
        Reply::Pending => None,
    });
    for json in states.chain(bodies) {
        stored.extend(expr::strings(json).map(|span| span.of(json)));
    }
    stored
}
