//! The page at one moment, and the loop that brings it to rest after a gesture.

use super::bindings::Bindings;
use super::code::{Code, Compiled};
use super::components::{self, Extensions};
use super::dom::{DOCUMENT, Dom, NodeId, Text};
use super::log::{Entry, Fault};
use super::network::Response;
use crate::expr::JsString;
use crate::expr::eval::store::Store;
use crate::expr::eval::{EvalError, EvalResult, Evaluator, RANDOM_SEED, Value};
use crate::markup::html::ElementId;
use crate::page::Page;
use crate::spec::documents::EVENT_VARIABLE;
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// The evaluation steps that one gesture may take. Each can allocate a value.
const MAX_STEPS: usize = 6_000_000;
const MAX_TASKS: usize = 50_000;
const MAX_LOG: usize = 2000;

/// Everything that can change. A copy is cheap.
#[derive(Clone, Default)]
pub struct World {
    pub store: Store,
    pub dom: Dom,
    pub(super) bindings: Bindings,
    /// The components that start their work only once they show.
    pub(super) awaiting_layout: Vec<NodeId>,
    /// The open lightboxes and sidebars, with the one on top last.
    pub(super) overlays: Vec<NodeId>,
    pub(super) focus: Option<NodeId>,
    /// Where the visitor has gone, if they have left the page.
    pub destination: Option<Text>,
    /// Roughly the memory that values and markup have taken since this was last reset.
    pub(super) added_bytes: usize,
}

/// What AMP waits for before it goes on, from the shortest wait to the longest.
#[derive(Clone, Copy)]
pub(super) enum Wait {
    Worker,
    Frame,
    Network,
    Timer,
}

type Task<'p> = Box<dyn FnOnce(&mut Simulator<'p>)>;

pub struct Simulator<'p> {
    pub page: &'p Page<'p>,
    pub world: World,
    pub code: Code<'p>,
    /// Lists of responses, of which an earlier one wins.
    pub responses: Vec<&'p [Response]>,
    pub log: Vec<Entry>,
    /// The handlers that have run, by their element and event.
    pub(super) reached: FxHashSet<(ElementId, Text)>,
    /// The forms that have passed validation.
    pub(super) submitted: FxHashSet<ElementId>,
    /// The variables whose values the simulator cannot know, each with what sets it.
    pub(super) unknown: Vec<(JsString, &'static str)>,
    /// If set, every call of `random()` gives this.
    pub fixed_draw: Option<f64>,
    /// How often it has been called.
    pub draws: usize,
    /// The work done so far, in evaluation steps and bytes handled.
    pub(super) work: usize,
    pub(super) extensions: Extensions,
    parsed: Dom,
    event_name: JsString,
    random: fastrand::Rng,
    /// How many handlers are running, one inside another.
    pub(super) depth: usize,
    steps_left: usize,
    tasks_left: usize,
    tasks: [VecDeque<Task<'p>>; 4],
}

impl<'p> Simulator<'p> {
    pub fn new(page: &'p Page<'p>) -> Self {
        let parsed = Dom::of_page(&page.document);
        Self {
            page,
            world: World::default(),
            code: Code::new(page.macros.all()),
            responses: Vec::new(),
            log: Vec::new(),
            reached: FxHashSet::default(),
            submitted: FxHashSet::default(),
            unknown: components::unknown_variables(page),
            fixed_draw: None,
            draws: 0,
            work: 0,
            extensions: Extensions::of(&parsed),
            parsed,
            event_name: EVENT_VARIABLE.into(),
            random: fastrand::Rng::with_seed(RANDOM_SEED),
            depth: 0,
            steps_left: MAX_STEPS,
            tasks_left: MAX_TASKS,
            tasks: Default::default(),
        }
    }

    /// Starts again from the page as it loads.
    pub fn load(&mut self) {
        self.world = World { dom: self.parsed.clone(), ..World::default() };
        self.log.clear();
        self.random.seed(RANDOM_SEED);
        self.upgrade(DOCUMENT);
        self.start_bindings();
        self.settle();
    }

    pub(super) fn later(&mut self, wait: Wait, task: impl FnOnce(&mut Simulator) + 'static) {
        self.tasks[wait as usize].push_back(Box::new(task));
    }

    /// Runs until nothing is left to do.
    pub(super) fn settle(&mut self) {
        while self.spend_task() {
            // A list fetches as soon as it shows, and so before a timer ends.
            let [soon @ .., _] = &mut self.tasks;
            if let Some(task) = soon.iter_mut().find_map(VecDeque::pop_front) {
                task(self);
            } else if !self.lay_out() {
                let Some(task) = self.tasks[Wait::Timer as usize].pop_front() else { break };
                task(self);
            }
        }
        self.tasks.iter_mut().for_each(VecDeque::clear);
        self.steps_left = MAX_STEPS;
        self.tasks_left = MAX_TASKS;
    }

    /// Counts a task or an action. False once the gesture has had too many.
    pub(super) fn spend_task(&mut self) -> bool {
        self.work += 1;
        if self.tasks_left == 1 {
            self.give_up();
        }
        self.tasks_left = self.tasks_left.saturating_sub(1);
        self.tasks_left > 0
    }

    pub(super) fn give_up(&mut self) {
        self.tasks_left = 0;
        self.report(Fault::Restless, DOCUMENT, "its handlers set each other off without end");
    }

    /// `event` is undefined outside a handler.
    pub fn evaluate(&mut self, expression: &Compiled, event: &Value) -> EvalResult {
        let tree = expression.tree.as_ref().map_err(|why| EvalError::Thrown((**why).into()))?;
        let state = &self.world.store.state;
        let mut draw = || {
            self.draws += 1;
            self.fixed_draw.unwrap_or_else(|| self.random.f64())
        };
        let mut evaluator = Evaluator::new(state, self.code.macros, &mut draw);
        evaluator.max_steps = self.steps_left;
        if event.is_truthy() && !state.members.contains_key(&self.event_name) {
            evaluator.define(&self.event_name, event.clone());
        }
        let value = evaluator.evaluate(tree);
        let steps = evaluator.steps;
        self.work += steps;
        self.steps_left = self.steps_left.saturating_sub(steps);
        // A result that took few steps is mostly a reference to the state, which is counted already.
        let weight = value.as_ref().map_or(0, |value| value.weight().min(steps));
        self.world.added_bytes += weight * size_of::<Value>();
        value.map_err(|error| match error {
            EvalError::TooSlow { .. } => EvalError::TooSlow { limit: MAX_STEPS },
            other => other,
        })
    }

    /// Evaluates outside any gesture.
    pub fn query(&mut self, expression: &Compiled) -> EvalResult {
        let value = self.evaluate(expression, &Value::Undefined);
        self.steps_left = MAX_STEPS;
        value
    }

    /// What sets a variable that `expression` reads, if the simulator cannot know its value.
    pub(super) fn unknown_input(&self, expression: &Compiled) -> Option<&'static str> {
        let is_read = |name: &JsString| expression.reads_global || expression.reads.contains(name);
        self.unknown.iter().find(|(name, _)| is_read(name)).map(|(_, setter)| *setter)
    }

    pub(super) fn report(&mut self, fault: Fault, node: NodeId, message: impl Into<String>) {
        let entry = self.entry(fault, node, message.into());
        self.record(entry);
    }

    pub(super) fn refuse(&mut self, node: NodeId, error: EvalError) {
        self.report(Fault::Refused(error.clone()), node, error.to_string());
    }

    pub(super) fn entry(&self, fault: Fault, node: NodeId, message: String) -> Entry {
        let dom = &self.world.dom;
        let origin = dom.lineage(node).find_map(|id| dom[id].origin);
        let origin = origin.filter(|origin| origin.index() < self.page.document.elements().len());
        let is_rendered =
            origin.is_some_and(|origin| self.page.document.element(origin).is_in_template());
        Entry { fault, message, origin, is_rendered, attribute: None, expression: None }
    }

    pub(super) fn record(&mut self, entry: Entry) {
        if self.log.len() < MAX_LOG || !entry.fault.is_amp_error() {
            self.log.push(entry);
        }
    }
}

impl World {
    /// Roughly the memory that it does not share with the world that it was copied from.
    pub(super) fn own_bytes(&self) -> usize {
        size_of::<Self>() + self.dom.own_bytes() + self.bindings.own_bytes() + self.added_bytes
    }
}
