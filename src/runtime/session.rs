//! One visit to a page: the simulator's only face. `reach` has its gestures, and `questions` what a test asks.

use super::actions::{BrokenHandler, LiveHandler};
use super::code::CompiledExpression;
use super::dom::{LiveDom, NodeId};
use super::log::LogEntry;
use super::network::{Network, Turns};
use super::owned_page::OwnedPage;
use super::simulator::Simulator;
use super::visibility::Sight;
use super::world::{LiveBinding, World};
use crate::expr::JsString;
use crate::expr::eval::Value;
use crate::expr::eval::store::Store;
use crate::markup::html::ElementId;
use std::rc::Rc;

/// Roughly how many reads of a node take as long as a step of an evaluation.
const VISITS_PER_STEP: usize = 3;
const WORK_PER_RESTORE: usize = 20;

/// A page that runs on a simulation of AMP.
///
/// A gesture that a visitor could not make fails and changes nothing. Any other returns when the
/// page has come to rest, and what went wrong on the way is in [`Self::take_log`].
pub struct Session {
    pub(super) sim: Simulator,
}

/// A session's page at one moment. It shares what has not changed, so a search can keep many.
#[derive(Clone)]
pub struct Snapshot(World);

impl Snapshot {
    pub fn dom(&self) -> &LiveDom {
        &self.0.dom
    }

    pub fn sight(&self) -> Sight<'_> {
        self.0.sight()
    }
}

/// Roughly the memory that a snapshot would add to that of the one last restored.
pub struct Footprint {
    /// The bytes that go when the snapshot is dropped.
    pub own_bytes: usize,
    /// The bytes of values and rendered nodes, which live on in later snapshots.
    pub lasting_bytes: usize,
}

impl Session {
    /// Loads a page, whose requests go to `network`, in a window of this width.
    pub fn open(page: OwnedPage, network: impl Network + 'static, width: u32) -> Self {
        let mut sim = Simulator::new(page, Box::new(network));
        sim.load(width);
        Self { sim }
    }

    /// Loads the page again, without parsing it again.
    pub fn reload(&mut self, network: impl Network + 'static, width: u32) {
        self.sim.network = Box::new(network);
        self.sim.load(width);
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.sim.world.clone())
    }

    /// Goes back to a snapshot of this session. The log, the counts and the network stay as they are.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.sim.work +=
            WORK_PER_RESTORE + (self.dom().len() + self.sim.world.bindings.all.len()) / 64;
        self.sim.world = World { added_bytes: 0, ..snapshot.0.clone() };
    }
}

/// Views of the page and of the visit so far, for tools that judge the gaps themselves.
impl Session {
    pub fn page(&self) -> &OwnedPage {
        &self.sim.page
    }

    pub fn dom(&self) -> &LiveDom {
        &self.sim.world.dom
    }

    /// The whole of amp-bind's state.
    pub fn store(&self) -> &Store {
        &self.sim.world.store
    }

    /// Each binding with its last result, which is undefined if it has had none.
    pub fn bindings(&self) -> impl Iterator<Item = (&LiveBinding, &Value)> {
        let bindings = &self.sim.world.bindings;
        bindings.all.iter().zip(bindings.results.iter())
    }

    /// The handler that would take an event at `source`.
    pub fn handler(
        &self,
        source: NodeId,
        event: &str,
    ) -> Result<Option<LiveHandler>, BrokenHandler> {
        self.sim.find_handler(source, event)
    }

    pub fn sight(&self) -> Sight<'_> {
        self.sim.world.sight()
    }

    /// Whether a rule of the page names this class, and sets what shows or takes taps.
    pub fn is_styled(&self, class: &str) -> bool {
        self.sim.world.sheet.classes.contains_key(class)
    }

    /// Whether such a rule lets the class act on elements outside the one that has it.
    pub fn styles_others(&self, class: &str) -> bool {
        self.sim.world.sheet.classes.get(class) == Some(&true)
    }

    /// What the network remembers of this visit.
    pub fn turns(&self) -> &Turns {
        &self.sim.world.turns
    }

    /// Whether a lightbox or a sidebar is open.
    pub fn has_overlay(&self) -> bool {
        !self.sim.world.overlays.is_empty()
    }

    pub fn has_left_page(&self) -> bool {
        self.sim.world.destination.is_some()
    }

    /// Takes what has gone wrong since the page loaded, or since the last call.
    pub fn take_log(&mut self) -> Vec<LogEntry> {
        std::mem::take(&mut self.sim.log)
    }

    /// Whether an element's handler for `event` has ever run. A macro's event is empty.
    pub fn has_run(&self, element: ElementId, event: &str) -> bool {
        self.sim.reached.contains(&(element, event.into()))
    }

    /// Whether a form has ever passed its validation and been submitted.
    pub fn has_submitted(&self, form: ElementId) -> bool {
        self.sim.submitted.contains(&form)
    }

    /// The variables whose values the simulator cannot know, each with what sets it.
    pub fn unknown_variables(&self) -> &[(JsString, &'static str)] {
        &self.sim.unknown
    }

    /// How often the page has called `random()`.
    pub fn draws(&self) -> usize {
        self.sim.draws
    }

    /// The work done so far: evaluation steps, bytes handled, and reads of the tree by anyone.
    pub fn work(&self) -> usize {
        self.sim.work + self.dom().visits() / VISITS_PER_STEP
    }

    /// The memory that the next snapshot would take. Once that is taken, all of it is shared.
    pub fn footprint(&self) -> Footprint {
        let world = &self.sim.world;
        Footprint { own_bytes: world.own_bytes(), lasting_bytes: world.added_bytes }
    }
}

/// A tap in two halves, for proofs that need the state after most taps and the page after few.
impl Session {
    /// The state that a tap on `caller` gives from `before`, if `change` is the object of its
    /// `AMP.setState`. The page stays as it is.
    pub fn state_after_tap(
        &mut self,
        before: &Store,
        caller: NodeId,
        change: &Rc<CompiledExpression>,
    ) -> Store {
        let own = std::mem::replace(&mut self.sim.world.store, before.clone());
        self.sim.set_state_alone(change, caller);
        std::mem::replace(&mut self.sim.world.store, own)
    }

    /// Replaces the state, and applies the bindings.
    pub fn show_state(&mut self, store: &Store) {
        self.sim.world.store = store.clone();
        self.sim.refresh();
    }

    /// Makes every later call of `random()` give `draw`.
    pub fn fix_random(&mut self, draw: f64) {
        self.sim.fixed_draw = Some(draw);
    }
}
