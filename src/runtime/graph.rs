//! What can change on a page, and what each change depends on. Worked out once for a machine.

use crate::expr::JsString;
use crate::markup::html::Element;
use crate::page::{Expression, ExpressionKind, Handlers, MAX_BINDINGS, Page};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// Something about an element that decides whether it, and what is in it, can be tapped.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Gate {
    Hidden,
    Disabled,
    /// `[text]` has replaced its children.
    Emptied,
}

/// One expression text, which AMP evaluates once however many bindings have it.
pub struct Formula {
    pub expression: usize,
    /// The expression and the property of each binding.
    pub bindings: Vec<(usize, String)>,
    pub gates: Vec<(Gate, usize)>,
    /// It reads `global` or `random()`, so any change may alter it.
    pub is_volatile: bool,
}

/// An element with a `tap` handler.
pub struct Control {
    pub element: usize,
    pub steps: Vec<Step>,
    pub is_random: bool,
    /// The gates that keep it from being tapped.
    pub gates: Vec<usize>,
}

#[derive(Clone, Copy)]
pub enum Step {
    SetState(usize),
    /// Sets a hidden gate, or flips it.
    Hide(usize, Option<bool>),
}

#[derive(Default)]
pub struct Wiring {
    pub formulas: Vec<Formula>,
    pub formula_of: FxHashMap<(usize, String), usize>,
    pub readers: FxHashMap<JsString, Vec<usize>>,
    pub controls: Vec<Control>,
    /// Each gate of an element, and whether it is shut when the page loads.
    pub gates: IndexMap<(Gate, usize), bool, FxBuildHasher>,
    /// The variables that taps can set. None if a key is computed.
    pub written: Option<Vec<JsString>>,
    /// Whether an expression can tell a missing variable from null, or see the order of keys.
    pub reflects: bool,
    pub ids: FxHashMap<String, usize>,
    /// The elements that some action is aimed at.
    targets: FxHashSet<usize>,
}

impl Page<'_> {
    /// Every variable that `expression` or its macros might read from the state.
    pub fn reads(&self, expression: &Expression) -> Vec<JsString> {
        let bodies = expression
            .tree()
            .map(|tree| self.macros_for(expression).reachable(tree))
            .unwrap_or_default();
        let mut names: Vec<JsString> = bodies
            .into_iter()
            .flat_map(|body| body.free_variables())
            .map(|name| name.key.clone())
            .collect();
        names.sort();
        names.dedup();
        names
    }

    pub fn can_call(&self, expression: &Expression, function: &str) -> bool {
        expression.tree().is_some_and(|tree| self.macros_for(expression).can_call(tree, function))
    }
}

impl Wiring {
    pub fn new(page: &Page) -> Self {
        let mut wiring = Self { written: Some(Vec::new()), ..Self::default() };
        for element in page
            .document
            .elements()
            .filter(|element| element.has("id") && !element.is_in_template())
        {
            wiring
                .ids
                .entry(element.value("id").unwrap_or_default().into())
                .or_insert(element.index);
        }
        let aimed_at = page.handlers.iter().flat_map(|handlers| {
            handlers.actions().map(|action| action.target.of(handlers.text()))
        });
        wiring.targets = aimed_at.filter_map(|id| wiring.ids.get(id).copied()).collect();
        wiring.reflects = page
            .expressions
            .iter()
            .filter(|expression| expression.kind != ExpressionKind::Macro)
            .any(|expression| {
                page.reads(expression).iter().any(|name| name.is("global"))
                    || page.can_call(expression, "keys")
                    || page.can_call(expression, "values")
            });
        wiring.add_formulas(page);
        page.handlers.iter().for_each(|handlers| wiring.add_control(page, handlers));
        for index in 0..wiring.controls.len() {
            wiring.controls[index].gates =
                wiring.gates_around(page.document.element(wiring.controls[index].element));
        }
        if let Some(written) = &mut wiring.written {
            written.sort();
            written.dedup();
        }
        wiring
    }

    fn add_formulas(&mut self, page: &Page) {
        let mut by_text: FxHashMap<&str, usize> = FxHashMap::default();
        for binding in page.scanned_bindings().take(MAX_BINDINGS) {
            let expression = &page.expressions[binding.expression];
            if !expression.can_run() {
                continue;
            }
            let formula = *by_text.entry(expression.text()).or_insert_with(|| {
                let reads = page.reads(expression);
                let is_volatile = reads.iter().any(|name| name.is("global"))
                    || page.can_call(expression, "random");
                reads.into_iter().for_each(|name| {
                    self.readers.entry(name).or_default().push(self.formulas.len())
                });
                self.formulas.push(Formula {
                    expression: binding.expression,
                    bindings: Vec::new(),
                    gates: Vec::new(),
                    is_volatile,
                });
                self.formulas.len() - 1
            });
            let element = page.element_of(expression);
            let gate = match &*binding.property {
                "hidden" => Some(Gate::Hidden),
                "disabled" => Some(Gate::Disabled),
                "text" if element.descendants().any(|inner| inner.has("on")) => Some(Gate::Emptied),
                _ => None,
            };
            let gate = gate.map(|gate| (gate, self.gate(gate, element)));
            self.formulas[formula].gates.extend(gate);
            self.formulas[formula].bindings.push((binding.expression, binding.property.clone()));
            self.formula_of.insert((element.index, binding.property.clone()), formula);
        }
    }

    fn add_control(&mut self, page: &Page, handlers: &Handlers) {
        let (element, text) = (page.document.element(handlers.code.element), handlers.text());
        let Some(tap) = handlers
            .in_force()
            .find(|handler| handler.event.of(text) == "tap")
            .filter(|_| !element.is_in_template())
        else {
            return;
        };
        let mut control = Control {
            element: element.index,
            steps: Vec::new(),
            is_random: false,
            gates: Vec::new(),
        };
        // Only the first state action of an event runs.
        let mut state_action = tap
            .actions
            .iter()
            .find(|action| action.sets_state(text))
            .and_then(|action| handlers.expression_of(action));
        for action in &tap.actions {
            if let Some(index) = state_action
                .take_if(|_| action.sets_state(text))
                .filter(|&index| page.expressions[index].can_run())
            {
                let expression = &page.expressions[index];
                control.is_random = page.can_call(expression, "random");
                control.steps.push(Step::SetState(index));
                self.written =
                    self.written.take().zip(expression.keys()).map(|(mut written, keys)| {
                        written.extend(keys);
                        written
                    });
            } else if let (Some(hide), Some(&target)) =
                (visibility(action.method(text)), self.ids.get(action.target.of(text)))
            {
                control
                    .steps
                    .push(Step::Hide(self.gate(Gate::Hidden, page.document.element(target)), hide));
            }
        }
        self.controls.push(control);
    }

    fn gate(&mut self, gate: Gate, element: Element) -> usize {
        let is_shut = self.starts_shut(gate, element);
        self.gates.insert_full((gate, element.index), is_shut).0
    }

    fn starts_shut(&self, gate: Gate, element: Element) -> bool {
        match gate {
            Gate::Hidden => self.starts_hidden(element),
            Gate::Disabled => element.has("disabled"),
            Gate::Emptied => false,
        }
    }

    /// A lightbox or sidebar has `layout="nodisplay"`, and is taken to be open if anything can open it.
    pub fn starts_hidden(&self, element: Element) -> bool {
        let can_open = || {
            self.targets.contains(&element.index)
                || element.has("[open]")
                || element.has("data-amp-bind-open")
        };
        element.has("hidden")
            || (element.value("layout").is_some_and(|layout| layout == "nodisplay") && !can_open())
    }

    fn gates_around(&mut self, control: Element) -> Vec<usize> {
        let (mut gates, mut child): (_, Option<Element>) = (Vec::new(), None);
        let mut in_form_control = false;
        for element in control.lineage() {
            // A fieldset disables only form controls, and not those in its legend.
            let is_form_control =
                element.is_any(&["button", "input", "select", "textarea", "option", "optgroup"]);
            let by_fieldset = element.is("fieldset")
                && child.is_none_or(|child| in_form_control && !child.is("legend"));
            in_form_control |= is_form_control;
            for (gate, applies) in [
                (Gate::Hidden, true),
                (Gate::Disabled, is_form_control || by_fieldset),
                (Gate::Emptied, child.is_some()),
            ] {
                let can_shut = || {
                    self.starts_shut(gate, element)
                        || self.gates.contains_key(&(gate, element.index))
                };
                if applies && can_shut() {
                    gates.push(self.gate(gate, element));
                }
            }
            child = Some(element);
        }
        gates
    }
}

/// For the actions that show and hide: what they set `hidden` to, or none if they flip it.
pub fn visibility(method: &str) -> Option<Option<bool>> {
    match method {
        "hide" => Some(Some(true)),
        "show" => Some(Some(false)),
        "toggleVisibility" => Some(None),
        _ => None,
    }
}
