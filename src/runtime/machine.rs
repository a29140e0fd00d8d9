//! Runs a page without a browser: taps, state changes and bindings, in AMP's order.

use super::graph::{
    Blocker, BlockerId, BlockerKind, ControlId, Graph, SharedBindingId, Step, Visibility,
};
use super::store;
use crate::expr::JsString;
use crate::expr::eval::{EvalError, EvalResult, Evaluator, Object, RANDOM_SEED, Value};
use crate::markup::html::{Element, ElementId};
use crate::page::{ExpressionId, Page};
use index_vec::{IndexVec, index_vec};
use std::rc::Rc;

/// The steps that one tap, with the bindings after it, may take. Each can allocate a value.
const MAX_STEPS_PER_TAP: usize = 6_000_000;

pub struct Machine<'p> {
    pub page: &'p Page<'p>,
    pub(super) graph: Rc<Graph>,
    random: fastrand::Rng,
    /// If set, every call of `random()` gives this.
    pub fixed_draw: Option<f64>,
    /// The work done so far, in evaluation steps and bytes handled.
    pub(super) work: usize,
    steps_left: usize,
    /// Roughly how many bytes the values have taken that snapshots were given.
    pub(super) stored_bytes: usize,
}

/// The page at one moment.
#[derive(Clone)]
pub struct Snapshot {
    state: Rc<Object>,
    /// The state that the bindings last saw. None before the first change, as in AMP.
    rendered: Option<Rc<Object>>,
    needs_render: bool,
    results: Rc<IndexVec<SharedBindingId, Option<Value>>>,
    blocked: Rc<IndexVec<BlockerId, bool>>,
}

pub struct Thrown {
    pub expression: ExpressionId,
    pub error: EvalError,
}

impl<'p> Machine<'p> {
    pub fn new(page: &'p Page<'p>) -> Self {
        Self {
            page,
            graph: Rc::new(Graph::new(page)),
            random: fastrand::Rng::with_seed(RANDOM_SEED),
            fixed_draw: None,
            work: 0,
            steps_left: MAX_STEPS_PER_TAP,
            stored_bytes: 0,
        }
    }

    /// The page as loaded.
    pub fn start(&self) -> EvalResult<Snapshot> {
        let document = &self.page.document;
        let live = self
            .page
            .states
            .iter()
            .filter(|state| !document.element(state.element).is_in_template());
        let written =
            live.filter_map(|state| Some((state.id.as_deref()?, state.json?.of(document.source))));
        let is_blocked = |blocker: &Blocker| {
            self.graph.starts_blocked(blocker.kind, document.element(blocker.element))
        };
        Ok(Snapshot {
            state: store::initial(written)?,
            rendered: None,
            needs_render: false,
            results: Rc::new(index_vec![None; self.graph.shared.len()]),
            blocked: Rc::new(self.graph.blockers.iter().map(is_blocked).collect()),
        })
    }

    pub fn control_at(&self, element: ElementId) -> Option<ControlId> {
        self.graph.controls.position(|control| control.element == element)
    }

    pub fn can_tap(&self, snapshot: &Snapshot, control: ControlId) -> bool {
        !self.graph.controls[control].blockers.iter().any(|&blocker| snapshot.blocked[blocker])
    }

    /// Runs a control's actions, enabled or not. [`Self::render`] then brings the bindings up to date.
    pub fn tap(
        &mut self,
        before: &Snapshot,
        control: ControlId,
        thrown: &mut Vec<Thrown>,
    ) -> Snapshot {
        let graph = self.graph.clone();
        let mut snapshot = before.clone();
        self.steps_left = MAX_STEPS_PER_TAP;
        for step in &graph.controls[control].steps {
            self.work += 1;
            match *step {
                Step::SetState(expression) => match self.changed_state(&snapshot.state, expression)
                {
                    Ok(state) => snapshot = Snapshot { state, needs_render: true, ..snapshot },
                    Err(error) => {
                        // The actions after a failed one do not run.
                        thrown.push(Thrown { expression, error });
                        break;
                    }
                },
                Step::SetVisibility(blocker, visibility) => {
                    self.render(&mut snapshot, thrown);
                    let is_hidden = &mut Rc::make_mut(&mut snapshot.blocked)[blocker];
                    *is_hidden = match visibility {
                        Visibility::Show => false,
                        Visibility::Hide => true,
                        Visibility::Toggle => !*is_hidden,
                    };
                }
            }
        }
        snapshot
    }

    fn evaluate(&mut self, state: &Rc<Object>, expression: ExpressionId) -> EvalResult {
        let tree = self.page.expressions[expression]
            .tree()
            .expect("the graph has only expressions that parse");
        let mut draw = || self.fixed_draw.unwrap_or_else(|| self.random.f64());
        let mut evaluator = Evaluator::new(state, self.page.macros.all(), &mut draw);
        evaluator.max_steps = self.steps_left;
        let value = evaluator.evaluate(&tree);
        self.work += evaluator.steps;
        self.steps_left = self.steps_left.saturating_sub(evaluator.steps);
        // A result that took few steps is mostly a reference to the state, which is counted already.
        self.stored_bytes += value
            .as_ref()
            .map_or(0, |value| store::bytes(value).min(evaluator.steps * size_of::<Value>()));
        value.map_err(|error| match error {
            EvalError::TooSlow { .. } => EvalError::TooSlow { limit: MAX_STEPS_PER_TAP },
            other => other,
        })
    }

    fn changed_state(
        &mut self,
        state: &Rc<Object>,
        expression: ExpressionId,
    ) -> EvalResult<Rc<Object>> {
        let counted = self.stored_bytes;
        let change = self.evaluate(state, expression)?;
        self.work += change.weight() + state.members.len();
        let Value::Object(change) = change else {
            unreachable!("an action's argument is an object literal")
        };
        self.stored_bytes = counted + store::bytes_of_merge(state, &change);
        store::merged(state, &change)
    }

    /// Applies the bindings if the state has been set. Only those that can differ are evaluated.
    pub fn render(&mut self, snapshot: &mut Snapshot, thrown: &mut Vec<Thrown>) {
        if !std::mem::take(&mut snapshot.needs_render) {
            return;
        }
        let graph = self.graph.clone();
        let is_stale = self.stale_bindings(snapshot);
        snapshot.rendered = Some(snapshot.state.clone());
        self.work += is_stale.len();
        for (id, shared) in graph.shared.iter_enumerated().filter(|(id, _)| is_stale[*id]) {
            match self.evaluate(&snapshot.state, shared.expression) {
                Err(error) => thrown.push(Thrown { expression: shared.expression, error }),
                Ok(Value::Undefined) => {}
                Ok(value) if snapshot.results[id].as_ref().is_some_and(|old| old.is(&value)) => {}
                Ok(value) => {
                    for &blocker in &shared.blockers {
                        let blocked = &mut Rc::make_mut(&mut snapshot.blocked)[blocker];
                        *blocked = graph.blockers[blocker].kind == BlockerKind::Emptied
                            || has_attribute(&value, *blocked);
                    }
                    Rc::make_mut(&mut snapshot.results)[id] = Some(value);
                }
            }
        }
    }

    fn stale_bindings(&self, snapshot: &Snapshot) -> IndexVec<SharedBindingId, bool> {
        let Some(rendered) = &snapshot.rendered else {
            return index_vec![true; self.graph.shared.len()];
        };
        let mut is_stale: IndexVec<_, _> =
            self.graph.shared.iter().map(|shared| shared.is_volatile).collect();
        // Members are only ever replaced or appended, so their positions match.
        for (index, (name, value)) in snapshot.state.members.iter().enumerate() {
            if !rendered.members.get_index(index).is_some_and(|(_, old)| old.is(value)) {
                self.graph
                    .readers
                    .get(name)
                    .into_iter()
                    .flatten()
                    .for_each(|&reader| is_stale[reader] = true);
            }
        }
        is_stale
    }

    /// The page with its bindings applied to the state it has, as after `AMP.setState({})`.
    pub fn refreshed(&mut self, snapshot: &Snapshot, thrown: &mut Vec<Thrown>) -> Snapshot {
        let mut snapshot = Snapshot { needs_render: true, ..snapshot.clone() };
        self.render(&mut snapshot, thrown);
        snapshot
    }

    /// Bytes that are equal for snapshots whose states no expression can tell apart.
    pub fn state_key(&mut self, snapshot: &Snapshot) -> Vec<u8> {
        let mut key = Vec::with_capacity(128);
        match &self.graph.written {
            Some(names) if !self.graph.inspects_keys => {
                names
                    .iter()
                    .for_each(|name| store::encode(&snapshot.state.get(name), false, &mut key));
            }
            _ => store::encode(
                &Value::Object(snapshot.state.clone()),
                self.graph.inspects_keys,
                &mut key,
            ),
        }
        self.work += key.len();
        key
    }

    /// Whether tapping `control` does nothing but set state.
    pub fn only_sets_state(&self, control: ControlId) -> bool {
        matches!(self.graph.controls[control].steps[..], [Step::SetState(_)])
    }

    /// A variable that some tap sets, but that a tap on `control` leaves as it finds it.
    pub fn unwritten_variable(&self, control: ControlId) -> Option<JsString> {
        let keys_of = |step: &Step| match *step {
            Step::SetState(expression) => self.page.expressions[expression].keys(),
            Step::SetVisibility(..) => None,
        };
        let keys: Vec<JsString> =
            self.graph.controls[control].steps.iter().filter_map(keys_of).flatten().collect();
        let written = self.graph.written.clone().unwrap_or_else(|| vec!["[a computed key]".into()]);
        written.into_iter().find(|name| !keys.contains(name))
    }

    /// A variable that taps set and that holds an object, which AMP would merge and not replace.
    pub fn merged_variable(&self, snapshot: &Snapshot) -> Option<&JsString> {
        self.graph
            .written
            .iter()
            .flatten()
            .find(|name| matches!(snapshot.state.get(name), Value::Object(_)))
    }

    pub fn controls(&self) -> impl Iterator<Item = ControlId> + use<> {
        self.graph.controls.indices()
    }

    pub fn is_hidden(&self, snapshot: &Snapshot, element: Element) -> bool {
        let kind = BlockerKind::Hidden;
        element.lineage().any(|element| {
            match self.graph.blocker_ids.get(&Blocker { kind, element: element.id }) {
                Some(&blocker) => snapshot.blocked[blocker],
                None => self.graph.starts_blocked(kind, element),
            }
        })
    }

    /// Reads the `text` or an attribute of an element, bound or not.
    pub fn probe(&self, element: Element, property: &str) -> Probe {
        let written = match property {
            "text" => htmlize::unescape(element.content().of(self.page.document.source)),
            _ => element.value(property).unwrap_or_default(),
        };
        Probe {
            binding: self.graph.shared_by_property.get(&(element.id, property.into())).copied(),
            written: (*written).into(),
        }
    }

    /// The bindings whose results in `rendered` are not what the HTML says.
    pub fn static_mismatches(&self, rendered: &Snapshot) -> Vec<ExpressionId> {
        let with_results = self.graph.shared.iter().zip(rendered.results.iter());
        let bindings = with_results.flat_map(|(shared, result)| {
            shared.bindings.iter().map(move |binding| (binding, result))
        });
        let mismatches = bindings.filter(|((expression, property), result)| {
            let element = self.page.element_of(&self.page.expressions[*expression]);
            match result {
                Some(Value::Bool(present)) if property != "text" => {
                    element.has(property) != *present
                }
                Some(value) => value.to_text() != Ok(self.probe(element, property).written),
                None => true,
            }
        });
        mismatches.map(|((expression, _), _)| *expression).collect()
    }
}

/// Whether an attribute is there after AMP applies `value`. Only `false` removes one, so 0 and
/// '' leave an element hidden or disabled.
fn has_attribute(value: &Value, was_present: bool) -> bool {
    match value {
        Value::Bool(present) => *present,
        Value::Number(_) | Value::String(_) => true,
        _ => was_present,
    }
}

impl Snapshot {
    pub(super) fn is_blocked(&self, blocker: BlockerId) -> bool {
        self.blocked[blocker]
    }

    pub(super) fn result(&self, binding: SharedBindingId) -> Option<&Value> {
        self.results[binding].as_ref()
    }

    /// Roughly its own size, without the values that it may share with other snapshots.
    pub(super) fn bytes(&self) -> usize {
        self.results.len() * size_of::<Value>()
            + self.blocked.len()
            + self.state.members.len() * store::MEMBER_BYTES
    }
}

/// Reads one property of one element in any snapshot.
pub struct Probe {
    binding: Option<SharedBindingId>,
    written: JsString,
}

impl Probe {
    pub fn read(&self, snapshot: &Snapshot) -> JsString {
        let bound = self.binding.and_then(|binding| snapshot.result(binding)?.to_text().ok());
        bound.unwrap_or_else(|| self.written.clone())
    }
}
