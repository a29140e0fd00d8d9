//! What counts as going wrong. Each problem is kept once, with the taps that first showed it.

use super::BlindSpots;
use crate::diagnostic::{Diagnostic, Message, Severity};
use crate::expr::Expr;
use crate::expr::eval::{EvalError, Value};
use crate::markup::html::{Element, ElementId};
use crate::page::{Expression, ExpressionId, ExpressionKind, Page};
use crate::runtime::graph::{ControlId, SharedBindingId, Step};
use crate::runtime::machine::{Machine, Snapshot, Thrown};
use crate::text::wording::{abridged, counted, quoted};
use crate::text::{LineColumn, Source, Span};
use rustc_hash::FxHashSet;

pub const MOST_PROBLEMS: usize = 1000;
/// How many taps of a path are spelt out for a reader.
const MOST_TAPS: usize = 30;
const SUSPECT_WORDS: [&str; 3] = ["null", "NaN", "undefined"];

pub struct Problem {
    pub diagnostic: Diagnostic,
    /// The elements to tap, in order.
    pub taps: Vec<LineColumn>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Throws,
    InvalidClass,
    SuspectText,
    UnusableControl,
}

impl Kind {
    fn rule(self) -> (&'static str, Severity) {
        match self {
            Self::Throws => ("expression-throws", Severity::Error),
            Self::InvalidClass => ("invalid-class", Severity::Error),
            Self::SuspectText => ("suspect-text", Severity::Warning),
            Self::UnusableControl => ("unusable-control", Severity::Warning),
        }
    }
}

pub struct Problems<'a> {
    pub found: Vec<Problem>,
    page: &'a Page<'a>,
    source: &'a Source<'a>,
    blind_spots: &'a BlindSpots,
    reported: FxHashSet<(Span, Kind)>,
    watched: Vec<Watched>,
}

/// A `[text]` or `[class]` binding whose result is checked in each state.
struct Watched {
    shared: SharedBindingId,
    expression: ExpressionId,
    is_class: bool,
    /// The searches that do not also match text which the page's author wrote.
    searches: Vec<Search>,
    /// The last result that was found to be fine.
    fine: Value,
}

#[derive(Clone, Copy)]
struct Search {
    word: &'static str,
    /// Otherwise it is also found within a longer word, as in `nullpx`.
    stands_alone: bool,
}

impl Search {
    fn finds(self, text: &str) -> bool {
        text.contains(self.word)
            && (!self.stands_alone
                || text.split(|c: char| !c.is_alphabetic()).any(|found| found == self.word))
    }
}

impl<'a> Problems<'a> {
    pub fn new(machine: &Machine<'a>, source: &'a Source<'a>, blind_spots: &'a BlindSpots) -> Self {
        let page = machine.page;
        let stored = stored_strings(page);
        let all = SUSPECT_WORDS
            .into_iter()
            .flat_map(|word| [false, true].map(|stands_alone| Search { word, stands_alone }));
        let unwritten: Vec<Search> = all.filter(|search| !search.finds(&stored)).collect();
        let mut watched = Vec::new();
        for (id, shared) in machine.graph.shared.iter_enumerated() {
            let first = &page.expressions[shared.expression];
            if blind_spots.lacks(&page.reads(first)) {
                continue;
            }
            let own = strings(first);
            let shown = shared
                .bindings
                .iter()
                .filter(|(_, property)| matches!(&**property, "text" | "class"));
            watched.extend(shown.map(|(expression, property)| Watched {
                shared: id,
                expression: *expression,
                is_class: property == "class",
                searches: unwritten.iter().copied().filter(|search| !search.finds(&own)).collect(),
                fine: Value::Undefined,
            }));
        }
        Self {
            found: Vec::new(),
            page,
            source,
            blind_spots,
            reported: FxHashSet::default(),
            watched,
        }
    }

    fn add(&mut self, kind: Kind, mut message: Message, taps: Vec<ElementId>) {
        if !self.reported.insert((message.span, kind)) || self.found.len() == MOST_PROBLEMS {
            return;
        }
        let elements = taps.iter().map(|&id| self.page.document.element(id));
        let places: Vec<LineColumn> = elements
            .clone()
            .map(|element| self.source.locate(element.start_tag().start()))
            .collect();
        for (index, (element, place)) in elements.zip(&places).take(MOST_TAPS).enumerate() {
            let control = describe(element, self.source.text);
            message.help.push(format!(
                "tap {}: {control} at {}:{}",
                index + 1,
                place.line,
                place.column
            ));
        }
        message.help.extend(
            (taps.len() > MOST_TAPS)
                .then(|| format!("and {}", counted(taps.len() - MOST_TAPS, "more tap"))),
        );
        let (rule, severity) = kind.rule();
        self.found.push(Problem {
            diagnostic: Diagnostic::new(rule, severity, message, self.source),
            taps: places,
        });
    }

    pub fn inspect(
        &mut self,
        machine: &Machine,
        snapshot: &Snapshot,
        thrown: Vec<Thrown>,
        taps: impl Fn() -> Vec<ElementId>,
    ) {
        let page = self.page;
        let about = |expression: &Expression, what: String| {
            Message::new(
                expression.code.attribute.name_span,
                format!("{} {what}", quoted(expression.text())),
            )
        };
        for Thrown { expression, error } in thrown {
            let expression = &page.expressions[expression];
            if matches!(error, EvalError::Thrown(_))
                && !self.reported.contains(&(expression.code.attribute.name_span, Kind::Throws))
                && !self.blind_spots.lacks(&page.reads(expression))
            {
                self.add(Kind::Throws, about(expression, format!("throws: {error}")), taps());
            }
        }
        let mut watched = std::mem::take(&mut self.watched);
        watched.retain_mut(|binding| {
            let Some(value) =
                snapshot.result(binding.shared).filter(|value| !value.is(&binding.fine))
            else {
                return true;
            };
            let expression = &page.expressions[binding.expression];
            match binding.complaint(value) {
                None => binding.fine = value.clone(),
                Some((Kind::SuspectText, _))
                    if machine.is_hidden(snapshot, page.element_of(expression)) => {}
                Some((kind, complaint)) => {
                    self.add(kind, about(expression, complaint), taps());
                    return false;
                }
            }
            true
        });
        self.watched = watched;
    }

    /// Reports controls that no state lets a visitor tap, unless something that was not modelled might.
    pub fn never_usable(&mut self, machine: &Machine, controls: impl Iterator<Item = ControlId>) {
        let Self { page, blind_spots, .. } = *self;
        let graph = &machine.graph;
        let can_change = |expression: ExpressionId| {
            blind_spots.can_change(&page.reads(&page.expressions[expression]))
        };
        // What an input sets can also reach a binding by way of a tap that copies it.
        let mut steps = graph.controls.iter().flat_map(|control| &control.steps);
        let taps_can_differ =
            steps.any(|step| matches!(step, Step::SetState(expression) if can_change(*expression)));
        let changeable =
            graph.shared.iter().filter(|shared| taps_can_differ || can_change(shared.expression));
        let may_lift: FxHashSet<_> = changeable.flat_map(|shared| &shared.blockers).collect();
        for control in controls.map(|id| &graph.controls[id]) {
            let may_be_freed = control.blockers.iter().any(|blocker| {
                may_lift.contains(blocker)
                    || blind_spots.shown_elsewhere.contains(&graph.blockers[*blocker].element)
            });
            if !may_be_freed {
                let element = page.document.element(control.element);
                let text = format!(
                    "this `<{}>` can never be used: it is hidden or disabled in every state",
                    element.name()
                );
                self.add(
                    Kind::UnusableControl,
                    Message::new(element.name_span(), text),
                    Vec::new(),
                );
            }
        }
    }
}

impl Watched {
    fn complaint(&self, value: &Value) -> Option<(Kind, String)> {
        if self.is_class {
            let is_valid = matches!(value, Value::String(_) | Value::Array(_) | Value::Null);
            let complaint = || {
                format!(
                    "gives {}, and `[class]` takes only a string, an array or null",
                    value.kind()
                )
            };
            return (!is_valid).then(|| (Kind::InvalidClass, complaint()));
        }
        let text = value.to_text().ok()?.to_string();
        let is_bare = !matches!(value, Value::String(_)) && SUSPECT_WORDS.contains(&&*text);
        let is_suspect = is_bare || self.searches.iter().any(|search| search.finds(&text));
        is_suspect.then(|| (Kind::SuspectText, format!("shows the text {}", quoted(&text))))
    }
}

/// The string literals of an expression, with a space after each.
fn strings(expression: &Expression) -> String {
    let of_tree = |tree: &Expr| {
        tree.nodes().filter_map(Expr::as_string).map(|text| format!("{text} ")).collect()
    };
    expression.tree().map(|tree| of_tree(&tree)).unwrap_or_default()
}

/// Every string that the page can put in its state.
fn stored_strings(page: &Page) -> String {
    let setters =
        page.expressions.iter().filter(|expression| expression.kind != ExpressionKind::Binding);
    let mut stored: String = setters.map(strings).collect();
    for json in
        page.states.iter().filter_map(|state| state.json).map(|json| json.of(page.document.source))
    {
        stored.extend(crate::expr::strings(json).map(|span| span.of(json)));
    }
    stored
}

fn describe(control: Element, source: &str) -> String {
    let first_child = control.descendants().next();
    let first_text = first_child.map_or(control.content(), |child| {
        Span::new(control.content().start(), child.start_tag().start())
    });
    let text =
        control.value("aria-label").unwrap_or_else(|| htmlize::unescape(first_text.of(source)));
    let tag = format!("<{}>", control.name());
    if text.trim().is_empty() { tag } else { format!("{tag} \"{}\"", abridged(&text, 32)) }
}
