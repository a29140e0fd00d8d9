//! Runs a page without a browser: taps, state changes and bindings, in AMP's order.

use super::graph::{Control, Gate, Step, Wiring};
use super::store;
use crate::expr::JsString;
use crate::expr::eval::{
    EvalError, Evaluator, Members, Object, Origin, Outcome, RANDOM_SEED, Value,
};
use crate::markup::html::Element;
use crate::page::Page;
use std::rc::Rc;

pub struct Machine<'p> {
    pub page: &'p Page<'p>,
    pub(super) wiring: Rc<Wiring>,
    random: fastrand::Rng,
    /// The work done so far, in evaluation steps and bytes handled.
    pub work: usize,
}

/// The page at one moment.
#[derive(Clone)]
pub struct Snapshot {
    state: Rc<Object>,
    /// The state that the bindings last saw. None before the first change, as in AMP.
    rendered: Option<Rc<Object>>,
    needs_render: bool,
    results: Rc<Vec<Option<Value>>>,
    shut: Rc<Vec<bool>>,
}

/// An expression that threw, by its index in the page.
pub type Thrown = (usize, EvalError);

impl<'p> Machine<'p> {
    pub fn new(page: &'p Page<'p>) -> Self {
        Self {
            page,
            wiring: Rc::new(Wiring::new(page)),
            random: fastrand::Rng::with_seed(RANDOM_SEED),
            work: 0,
        }
    }

    /// The page as loaded.
    pub fn start(&self) -> Outcome<Snapshot> {
        let mut state = Object::new(Members::default(), Origin::Global)?;
        for element in self
            .page
            .states
            .iter()
            .filter(|state| !self.page.document.element(state.element).is_in_template())
        {
            if let (Some(id), Some(json)) = (&element.id, element.json)
                && let value = Value::from_json(json.of(self.page.document.source))?
                && !matches!(value, Value::Null)
            {
                state = store::merged(
                    &state,
                    &*Object::new(
                        Members::from_iter([(JsString::from(&**id), value)]),
                        Origin::Stored,
                    )?,
                )?;
            }
        }
        let (results, shut) =
            (vec![None; self.wiring.formulas.len()], self.wiring.gates.values().copied().collect());
        Ok(Snapshot {
            state,
            rendered: None,
            needs_render: false,
            results: Rc::new(results),
            shut: Rc::new(shut),
        })
    }

    pub fn control_at(&self, element: usize) -> Option<usize> {
        self.wiring.controls.iter().position(|control| control.element == element)
    }

    pub fn can_tap(&self, snapshot: &Snapshot, control: usize) -> bool {
        !self.wiring.controls[control].gates.iter().any(|&gate| snapshot.shut[gate])
    }

    /// Runs a control's actions, enabled or not. [`Self::render`] then brings the bindings up to date.
    pub fn tap(&mut self, before: &Snapshot, control: usize, thrown: &mut Vec<Thrown>) -> Snapshot {
        let (wiring, mut snapshot) = (self.wiring.clone(), before.clone());
        let Control { steps, .. } = &wiring.controls[control];
        for step in steps {
            match *step {
                Step::SetState(expression) => match self.changed_state(&snapshot.state, expression)
                {
                    Ok(state) => (snapshot.state, snapshot.needs_render) = (state, true),
                    Err(error) => {
                        // The actions after a failed one do not run.
                        thrown.push((expression, error));
                        break;
                    }
                },
                Step::Hide(gate, hide) => {
                    self.render(&mut snapshot, thrown);
                    let shut = &mut Rc::make_mut(&mut snapshot.shut)[gate];
                    *shut = hide.unwrap_or(!*shut);
                }
            }
        }
        snapshot
    }

    fn evaluate(&mut self, state: &Rc<Object>, expression: usize) -> Outcome {
        let tree = self.page.expressions[expression]
            .tree()
            .expect("only expressions that parse are wired");
        let mut evaluator = Evaluator::new(state, self.page.macros.all(), &mut self.random);
        let value = evaluator.evaluate(tree);
        self.work += evaluator.steps;
        value
    }

    fn changed_state(&mut self, state: &Rc<Object>, expression: usize) -> Outcome<Rc<Object>> {
        let change = self.evaluate(state, expression)?;
        self.work += change.weight() + state.members.len();
        let Value::Object(change) = change else {
            unreachable!("an action's argument is an object literal")
        };
        store::merged(state, &change)
    }

    /// Applies the bindings if the state has been set. Only those that can differ are evaluated.
    pub fn render(&mut self, snapshot: &mut Snapshot, thrown: &mut Vec<Thrown>) {
        if !std::mem::take(&mut snapshot.needs_render) {
            return;
        }
        let wiring = self.wiring.clone();
        let mut stale: Vec<bool> = wiring
            .formulas
            .iter()
            .map(|formula| formula.is_volatile || snapshot.rendered.is_none())
            .collect();
        self.work += stale.len();
        if let Some(rendered) = snapshot.rendered.replace(snapshot.state.clone()) {
            // Members are only ever replaced or appended, so their positions match.
            for (index, (name, value)) in snapshot.state.members.iter().enumerate() {
                if !rendered.members.get_index(index).is_some_and(|(_, old)| old.is(value)) {
                    wiring
                        .readers
                        .get(name)
                        .into_iter()
                        .flatten()
                        .for_each(|&formula| stale[formula] = true);
                }
            }
        }
        for (index, formula) in
            wiring.formulas.iter().enumerate().filter(|(index, _)| stale[*index])
        {
            match self.evaluate(&snapshot.state, formula.expression) {
                Err(error) => thrown.push((formula.expression, error)),
                Ok(Value::Undefined) => {}
                Ok(value) if snapshot.results[index].as_ref().is_some_and(|old| old.is(&value)) => {
                }
                Ok(value) => {
                    for &(kind, gate) in &formula.gates {
                        let shut = &mut Rc::make_mut(&mut snapshot.shut)[gate];
                        *shut = kind == Gate::Emptied || has_attribute(&value, *shut);
                    }
                    Rc::make_mut(&mut snapshot.results)[index] = Some(value);
                }
            }
        }
    }

    /// The page with its bindings applied to the state it has, as after `AMP.setState({})`.
    pub fn refreshed(&mut self, snapshot: &Snapshot, thrown: &mut Vec<Thrown>) -> Snapshot {
        let mut snapshot = Snapshot { needs_render: true, ..snapshot.clone() };
        self.render(&mut snapshot, thrown);
        snapshot
    }

    /// Bytes that are equal for snapshots whose states no expression can tell apart.
    pub fn state_key(&mut self, snapshot: &Snapshot) -> Vec<u8> {
        let (wiring, mut key) = (&self.wiring, Vec::with_capacity(128));
        match &wiring.written {
            Some(names) if !wiring.reflects => names
                .iter()
                .for_each(|name| store::encode(&snapshot.state.get(name), false, &mut key)),
            _ => store::encode(&Value::Object(snapshot.state.clone()), wiring.reflects, &mut key),
        }
        self.work += key.len();
        key
    }

    /// Whether tapping `control` does nothing but set state.
    pub fn only_sets_state(&self, control: usize) -> bool {
        matches!(self.wiring.controls[control].steps[..], [Step::SetState(_)])
    }

    pub fn is_hidden(&self, snapshot: &Snapshot, element: Element) -> bool {
        element.lineage().any(|element| {
            match self.wiring.gates.get_index_of(&(Gate::Hidden, element.index)) {
                Some(gate) => snapshot.shut[gate],
                None => self.wiring.starts_hidden(element),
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
            formula: self.wiring.formula_of.get(&(element.index, property.into())).copied(),
            written: (*written).into(),
        }
    }

    /// The first binding whose result in `rendered` is not what the HTML says.
    pub fn static_mismatch(&self, rendered: &Snapshot) -> Option<usize> {
        let bindings = self.wiring.formulas.iter().zip(&*rendered.results);
        let mut bindings = bindings.flat_map(|(formula, result)| {
            formula.bindings.iter().map(move |binding| (binding, result))
        });
        let mismatch = bindings.find(|((expression, property), result)| {
            let element = self.page.element_of(&self.page.expressions[*expression]);
            match result {
                Some(Value::Bool(present)) if property != "text" => {
                    element.has(property) != *present
                }
                Some(value) => value.to_text() != Ok(self.probe(element, property).written),
                None => true,
            }
        });
        mismatch.map(|((expression, _), _)| *expression)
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
    pub fn gates(&self) -> &[bool] {
        &self.shut
    }

    pub(super) fn result(&self, formula: usize) -> Option<&Value> {
        self.results[formula].as_ref()
    }
}

pub struct Probe {
    formula: Option<usize>,
    written: JsString,
}

impl Probe {
    pub fn read(&self, snapshot: &Snapshot) -> JsString {
        let bound = self
            .formula
            .and_then(|formula| snapshot.result(formula))
            .and_then(|value| value.to_text().ok());
        bound.unwrap_or_else(|| self.written.clone())
    }
}
