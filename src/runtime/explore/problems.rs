//! What counts as going wrong. Each problem is kept once, with the taps that first showed it.

use super::BlindSpots;
use crate::expr::eval::{EvalError, Value};
use crate::expr::{Expr, RUNTIME_LIMIT};
use crate::page::{Expression, ExpressionKind};
use crate::runtime::graph::{Control, Step};
use crate::runtime::machine::{Machine, Snapshot, Thrown};
use crate::text::Span;
use crate::text::wording::quoted;
use rustc_hash::FxHashSet;

const MOST_PROBLEMS: usize = 1000;
const SUSPECT_WORDS: [&str; 3] = ["null", "NaN", "undefined"];

/// A word, and how to look for it: anywhere, as in `nullpx`, or only where it stands alone.
type Search = (&'static str, fn(&str, &str) -> bool);

pub struct Problem {
    pub is_error: bool,
    pub message: String,
    pub span: Span,
    /// The elements to tap, in order.
    pub taps: Vec<usize>,
}

pub struct Problems<'b> {
    pub found: Vec<Problem>,
    blind_spots: &'b BlindSpots,
    reported: FxHashSet<(usize, bool)>,
    watched: Vec<Watched>,
}

/// A `[text]` or `[class]` binding whose result is checked in each state.
struct Watched {
    formula: usize,
    expression: usize,
    is_class: bool,
    /// Each way to spot a suspect word that does not also match what its author wrote.
    searches: Vec<Search>,
    /// The last result that was found to be fine.
    fine: Value,
}

impl<'b> Problems<'b> {
    pub fn new(machine: &Machine, blind_spots: &'b BlindSpots) -> Self {
        let page = machine.page;
        let mut problems = Self {
            found: Vec::new(),
            blind_spots,
            reported: FxHashSet::default(),
            watched: Vec::new(),
        };
        for expression in page
            .expressions
            .iter()
            .filter(|expression| !expression.is_templated() && !expression.can_run())
        {
            problems.add(
                true,
                format!("AMP refuses this: {}", refusal(expression)),
                expression.code.attribute.name_span,
                Vec::new(),
            );
        }
        for fault in page.states.iter().filter_map(|state| state.fault.as_ref()) {
            problems.add(true, fault.message.clone(), fault.span, Vec::new());
        }
        if !page.loads_amp_bind && !machine.wiring.formulas.is_empty() && page.is_self_contained() {
            let first = &page.expressions[machine.wiring.formulas[0].expression];
            problems.add(
                true,
                "the page does not load amp-bind, so in a browser no binding runs".into(),
                first.code.attribute.name_span,
                Vec::new(),
            );
        }

        let strings = |tree: &Expr| {
            tree.nodes().filter_map(Expr::as_string).map(ToString::to_string).collect::<Vec<_>>()
        };
        let stored = page
            .expressions
            .iter()
            .filter(|expression| expression.kind != ExpressionKind::Binding)
            .filter_map(Expression::tree);
        let in_json = page.states.iter().filter_map(|state| state.json).flat_map(|json| {
            let json = json.of(page.document.source);
            crate::expr::strings(json).map(|span| span.of(json).to_owned())
        });
        let stored: String =
            stored.flat_map(|tree| strings(tree)).chain(in_json).collect::<Vec<_>>().join(" ");
        let tests: [fn(&str, &str) -> bool; 2] = [|text, word| text.contains(word), has_word];
        let all = SUSPECT_WORDS.into_iter().flat_map(|word| tests.map(|test| (word, test)));
        let unwritten: Vec<Search> = all.filter(|(word, test)| !test(&stored, word)).collect();
        for (index, formula) in machine.wiring.formulas.iter().enumerate() {
            let source = &page.expressions[formula.expression];
            if blind_spots.lacks(&page.reads(source)) {
                continue;
            }
            let own = source.tree().map(|tree| strings(tree).join(" ")).unwrap_or_default();
            for (expression, property) in formula
                .bindings
                .iter()
                .filter(|(_, property)| matches!(&**property, "text" | "class"))
            {
                let searches =
                    unwritten.iter().copied().filter(|(word, test)| !test(&own, word)).collect();
                problems.watched.push(Watched {
                    formula: index,
                    expression: *expression,
                    is_class: property == "class",
                    searches,
                    fine: Value::Undefined,
                });
            }
        }
        problems
    }

    fn add(&mut self, is_error: bool, message: String, span: Span, taps: Vec<usize>) {
        if self.reported.insert((span.start, is_error)) && self.found.len() < MOST_PROBLEMS {
            self.found.push(Problem { is_error, message, span, taps });
        }
    }

    pub fn inspect(
        &mut self,
        machine: &Machine,
        snapshot: &Snapshot,
        thrown: impl Iterator<Item = Thrown>,
        taps: impl Fn() -> Vec<usize>,
    ) {
        let page = machine.page;
        for (index, error) in thrown.filter(|(_, error)| matches!(error, EvalError::Thrown(_))) {
            let (expression, span) =
                (&page.expressions[index], page.expressions[index].code.attribute.name_span);
            if !self.reported.contains(&(span.start, true))
                && !self.blind_spots.lacks(&page.reads(expression))
            {
                self.add(
                    true,
                    format!("{} throws: {error}", quoted(expression.text())),
                    span,
                    taps(),
                );
            }
        }
        let mut watched = std::mem::take(&mut self.watched);
        watched.retain_mut(|binding| {
            let Some(value) =
                snapshot.result(binding.formula).filter(|value| !value.is(&binding.fine))
            else {
                return true;
            };
            let expression = &page.expressions[binding.expression];
            match binding.complaint(value) {
                None => binding.fine = value.clone(),
                Some(_)
                    if !binding.is_class
                        && machine.is_hidden(snapshot, page.element_of(expression)) => {}
                Some(complaint) => {
                    self.add(
                        binding.is_class,
                        format!("{} {complaint}", quoted(expression.text())),
                        expression.code.attribute.name_span,
                        taps(),
                    );
                    return false;
                }
            }
            true
        });
        self.watched = watched;
    }

    pub fn never_usable(&mut self, machine: &Machine, control: &Control) {
        let (page, wiring, blind_spots) = (machine.page, &machine.wiring, self.blind_spots);
        let can_change =
            |expression: usize| blind_spots.can_change(&page.reads(&page.expressions[expression]));
        let mut formulas = wiring
            .formulas
            .iter()
            .filter(|formula| formula.gates.iter().any(|(_, gate)| control.gates.contains(gate)));
        let is_shown = |&gate: &usize| {
            wiring
                .gates
                .get_index(gate)
                .is_some_and(|((_, element), _)| blind_spots.shown_elsewhere.contains(element))
        };
        // What an input sets can also reach a gate by way of a tap that copies it.
        let mut steps = wiring.controls.iter().flat_map(|control| &control.steps);
        let taps_can_differ =
            steps.any(|step| matches!(step, Step::SetState(expression) if can_change(*expression)));
        if !control.gates.iter().any(is_shown)
            && !formulas.any(|formula| taps_can_differ || can_change(formula.expression))
        {
            let element = page.document.element(control.element);
            let message = format!(
                "this `<{}>` can never be used: it is hidden or disabled in every state",
                element.name().to_ascii_lowercase()
            );
            self.add(false, message, element.name_span(), Vec::new());
        }
    }
}

impl Watched {
    fn complaint(&self, value: &Value) -> Option<String> {
        if self.is_class {
            let is_valid = matches!(value, Value::String(_) | Value::Array(_) | Value::Null);
            return (!is_valid).then(|| {
                format!(
                    "gives {}, and `[class]` takes only a string, an array or null",
                    value.kind()
                )
            });
        }
        let text = value.to_text().ok()?.to_string();
        let is_bare = !matches!(value, Value::String(_)) && SUSPECT_WORDS.contains(&&*text);
        (is_bare || self.searches.iter().any(|(word, test)| test(&text, word)))
            .then(|| format!("shows the text {}", quoted(&text)))
    }
}

fn has_word(text: &str, word: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|found| found == word)
}

fn refusal(expression: &Expression) -> String {
    match (expression.error(), expression.size) {
        (Some(error), _) => error.advice(expression.text()).message,
        (_, Some(size)) => format!("it has {size} operands, and the limit is {RUNTIME_LIMIT}"),
        _ => "the `on` attribute does not parse".into(),
    }
}
