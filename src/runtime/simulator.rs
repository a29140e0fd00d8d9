//! The event loop, which brings a page to rest after it loads and after each gesture.

use super::code::{CodeCache, CompiledExpression};
use super::components;
use super::dom::{DOCUMENT, LiveDom, NodeId, RenderingParser, Text};
use super::log::{LogEntry, RunFault};
use super::network::{Flight, Network};
use super::owned_page::OwnedPage;
use super::style::StyleSheet;
use super::world::World;
use crate::amp::Profile;
use crate::expr::JsString;
use crate::expr::eval::{EvalError, EvalResult, Evaluator, RANDOM_SEED, Value};
use crate::markup::html::ElementId;
use crate::spec::documents::EVENT_VARIABLE;
use rustc_hash::FxHashSet;
use std::collections::VecDeque;
use std::rc::Rc;

/// The evaluation steps that one gesture may take. Each can allocate a value.
const MAX_STEPS: usize = 6_000_000;
const MAX_TASKS: usize = 50_000;
const MAX_LOG: usize = 2000;

/// What AMP waits for before it goes on, from the shortest wait to the longest.
#[derive(Clone, Copy)]
pub enum Wait {
    Worker,
    Frame,
    Network,
    Timer,
}

type Task = Box<dyn FnOnce(&mut Simulator)>;

pub struct Simulator {
    pub page: OwnedPage,
    pub world: World,
    pub code: CodeCache,
    pub renderings: RenderingParser,
    pub network: Box<dyn Network>,
    /// The fetches that have no answer yet.
    pub in_flight: Vec<Rc<Flight>>,
    pub log: Vec<LogEntry>,
    /// The handlers that have run, by their element and event.
    pub reached: FxHashSet<(ElementId, Text)>,
    /// The forms that have passed validation.
    pub submitted: FxHashSet<ElementId>,
    /// The ids that templates and components have made since the page loaded.
    pub rendered_ids: FxHashSet<Text>,
    /// The variables whose values the simulator cannot know, each with what sets it.
    pub unknown: Vec<(JsString, &'static str)>,
    /// The value that every call of `random()` gives, in place of the seeded sequence.
    pub fixed_draw: Option<f64>,
    /// How often `random()` has been called.
    pub draws: usize,
    /// The work done so far, in evaluation steps and bytes handled.
    pub work: usize,
    /// The tree before AMP has touched it, from which each load starts.
    parsed: LiveDom,
    event_name: JsString,
    random: fastrand::Rng,
    /// How many handlers are running, one inside another.
    pub depth: usize,
    steps_left: usize,
    tasks_left: usize,
    /// One queue for each [`Wait`], in its order.
    tasks: [VecDeque<Task>; 4],
}

impl Simulator {
    pub fn new(page: OwnedPage, network: Box<dyn Network>) -> Self {
        let parsed = LiveDom::of_page(page.get());
        Self {
            world: World::default(),
            code: CodeCache::new(page.clone()),
            renderings: RenderingParser::default(),
            network,
            in_flight: Vec::new(),
            log: Vec::new(),
            reached: FxHashSet::default(),
            submitted: FxHashSet::default(),
            rendered_ids: FxHashSet::default(),
            unknown: components::unknown_variables(page.get()),
            fixed_draw: None,
            draws: 0,
            work: 0,
            parsed,
            event_name: EVENT_VARIABLE.into(),
            random: fastrand::Rng::with_seed(RANDOM_SEED),
            depth: 0,
            steps_left: MAX_STEPS,
            tasks_left: MAX_TASKS,
            tasks: Default::default(),
            page,
        }
    }

    pub fn profile(&self) -> Profile {
        self.page.get().profile
    }

    /// Starts again from the page as it loads, in a window of this width.
    pub fn load(&mut self, width: u32) {
        let mut sheet = self.world.sheet.clone();
        if sheet.width != width {
            sheet = Rc::new(StyleSheet::new(&self.page.get().document, width));
        }
        self.world = World { dom: self.parsed.clone(), sheet, ..World::default() };
        self.rendered_ids.clear();
        self.log.clear();
        self.random.seed(RANDOM_SEED);
        self.upgrade(DOCUMENT);
        self.start_bindings();
        self.autofocus(DOCUMENT);
        self.settle();
    }

    pub fn later(&mut self, wait: Wait, task: impl FnOnce(&mut Simulator) + 'static) {
        self.tasks[wait as usize].push_back(Box::new(task));
    }

    /// Runs until nothing is left to do.
    pub fn settle(&mut self) {
        while self.spend_task() {
            // A list fetches as soon as it shows, and so before a server answers or a timer ends.
            let [soon @ .., _, _] = &mut self.tasks;
            if let Some(task) = soon.iter_mut().find_map(VecDeque::pop_front) {
                task(self);
            } else if !self.lay_out() {
                let Some(task) = self.tasks.iter_mut().find_map(VecDeque::pop_front) else { break };
                task(self);
            }
        }
        self.in_flight.clear();
        self.tasks.iter_mut().for_each(VecDeque::clear);
        self.steps_left = MAX_STEPS;
        self.tasks_left = MAX_TASKS;
    }

    /// Counts a task or an action. False once the gesture has had too many.
    pub fn spend_task(&mut self) -> bool {
        self.work += 1;
        if self.tasks_left == 1 {
            self.give_up();
        }
        self.tasks_left = self.tasks_left.saturating_sub(1);
        self.tasks_left > 0
    }

    pub fn give_up(&mut self) {
        self.tasks_left = 0;
        self.report(RunFault::EventLoop, DOCUMENT, "its handlers set each other off without end");
    }

    /// Evaluates within the gesture's limit on steps. `event` is undefined outside a handler.
    pub fn evaluate(&mut self, expression: &CompiledExpression, event: &Value) -> EvalResult {
        let tree = expression.tree.as_ref().map_err(|why| EvalError::Thrown((**why).into()))?;
        let state = &self.world.store.state;
        let mut draw = || {
            self.draws += 1;
            self.fixed_draw.unwrap_or_else(|| self.random.f64())
        };
        let mut evaluator = Evaluator::new(state, self.page.get().macros.all(), &mut draw);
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
    pub fn query(&mut self, expression: &CompiledExpression) -> EvalResult {
        let value = self.evaluate(expression, &Value::Undefined);
        self.steps_left = MAX_STEPS;
        value
    }

    /// What sets a variable that `expression` reads, if the simulator cannot know its value.
    pub fn unknown_input(&self, expression: &CompiledExpression) -> Option<&'static str> {
        let is_read = |name: &JsString| expression.reads_global || expression.reads.contains(name);
        self.unknown.iter().find(|(name, _)| is_read(name)).map(|(_, setter)| *setter)
    }

    pub fn report(&mut self, fault: RunFault, node: NodeId, message: impl Into<String>) {
        let entry = self.entry(fault, node, message.into());
        self.record(entry);
    }

    pub fn refuse(&mut self, node: NodeId, error: EvalError) {
        self.report(RunFault::Refused(error.clone()), node, error.to_string());
    }

    pub fn entry(&self, fault: RunFault, node: NodeId, message: String) -> LogEntry {
        let dom = &self.world.dom;
        let origin = dom.ancestors(node).find_map(|id| dom[id].origin);
        let origin =
            origin.filter(|origin| origin.index() < self.page.get().document.elements().len());
        let is_rendered =
            origin.is_some_and(|origin| self.page.get().document.element(origin).is_in_template());
        LogEntry { fault, message, origin, is_rendered, attribute: None, expression: None }
    }

    pub fn record(&mut self, entry: LogEntry) {
        if self.log.len() < MAX_LOG || !entry.fault.is_amp_error() {
            self.log.push(entry);
        }
    }
}
