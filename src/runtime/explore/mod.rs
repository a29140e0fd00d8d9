//! Visits every state that a visitor can reach, breadth first, and notes what goes wrong.

mod coverage;
mod key;
mod moves;
mod problems;
mod trail;
mod typing;

pub use coverage::HandlerPlace;
pub use problems::Problem;
pub use trail::Step;

use super::log::Fault;
use super::network::Response;
use super::{Simulator, World};
use crate::diagnostic::Diagnostic;
use crate::expr::eval::EvalError;
use crate::page::Page;
use crate::text::Source;
use coverage::Coverage;
use key::Keys;
use moves::{Move, Moves};
use problems::{MAX_PROBLEMS, Problems};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;
use trail::{StateId, Trail};

/// How often a move that calls `random()` is tried from each state.
const SAMPLES: usize = 8;
/// The work allowed for each state that may be visited, so that ever larger states also end.
const WORK_PER_STATE: usize = 2000;
const LEAST_WORK: usize = 20_000_000;
pub const MAX_MEMORY_BYTES: usize = 192 << 20;
/// What is kept of a state once it has been left.
const BYTES_PER_STATE: usize = 200;
/// Past this many states, those that show something new go first. Otherwise the many ways of
/// filling one step of a form would keep the search from the next.
const BREADTH_FIRST_STATES: usize = 2000;

pub struct Exploration {
    pub states: usize,
    pub ending: Ending,
    pub sampled_random: bool,
    pub problems: Vec<Problem>,
    pub not_modelled: Vec<String>,
    pub reached: Vec<HandlerPlace>,
    pub unreached: Vec<HandlerPlace>,
}

#[derive(Clone, PartialEq)]
pub enum Ending {
    /// No move leads to a new state.
    Exhausted,
    /// The same, but a response or something that is not modelled may lead further.
    Blind,
    StateLimit,
    WorkLimit,
    MemoryLimit,
    Refused(EvalError),
}

impl Exploration {
    /// Adds faults that show without any move.
    pub fn add_first(&mut self, diagnostics: Vec<Diagnostic>) {
        let problem = |diagnostic| Problem { diagnostic, steps: Vec::new(), suspect: None };
        self.problems.splice(..0, diagnostics.into_iter().map(problem));
        self.problems.truncate(MAX_PROBLEMS);
    }

    pub fn is_complete(&self) -> bool {
        self.ending == Ending::Exhausted && !self.sampled_random
    }
}

struct Pending {
    id: StateId,
    world: World,
    bytes: usize,
}

struct Search<'p> {
    sim: Simulator<'p>,
    keys: Keys,
    moves: Moves,
    problems: Problems<'p>,
    coverage: Coverage<'p>,
    trail: Trail<'p>,
    seen: FxHashSet<u64>,
    layouts: FxHashSet<u64>,
    /// The states that were the first with their layout, and the rest.
    queues: [VecDeque<Pending>; 2],
    memory: usize,
    max_states: usize,
    refusal: Option<EvalError>,
}

/// `progress` is told the number of states found, as each one is left.
pub fn explore<'p>(
    page: &'p Page<'p>,
    source: &'p Source<'p>,
    responses: &'p [Response],
    max_states: usize,
    progress: impl FnMut(usize),
) -> Exploration {
    let mut sim = Simulator::new(page);
    sim.responses = vec![responses];
    sim.load();
    let mut search = Search {
        keys: Keys::new(page),
        moves: Moves::default(),
        problems: Problems::new(page, source, responses),
        coverage: Coverage::new(&sim, source),
        trail: Trail::new(page, source),
        seen: FxHashSet::default(),
        layouts: FxHashSet::default(),
        queues: Default::default(),
        memory: 0,
        max_states,
        refusal: None,
        sim,
    };
    let limit = search.run(progress).err().or(search.refusal.take().map(Ending::Refused));
    let Search { sim, mut problems, coverage, moves, seen, .. } = search;
    let sampled_random = sim.draws > 0;
    let unusable = if limit.is_none() && !sampled_random {
        coverage.unusable_controls(&sim, &moves)
    } else {
        Vec::new()
    };
    unusable.iter().for_each(|&control| problems.never_usable(control));
    let is_blind = coverage.is_blind(&sim, &unusable);
    let [reached, unreached] = coverage.handlers(&sim);
    Exploration {
        states: seen.len(),
        ending: limit.unwrap_or(if is_blind { Ending::Blind } else { Ending::Exhausted }),
        sampled_random,
        problems: problems.found,
        not_modelled: coverage.notes(&sim, &moves),
        reached,
        unreached,
    }
}

impl Search<'_> {
    /// Fails with the limit that stopped it.
    fn run(&mut self, mut progress: impl FnMut(usize)) -> Result<(), Ending> {
        self.arrive(None)?;
        while let Some(from) = self.next_state() {
            self.sim.world = from.world.clone();
            for step in self.moves.list(&mut self.sim, &self.keys) {
                for _ in 0..SAMPLES {
                    let draws = self.sim.draws;
                    self.sim.world = World { added_bytes: 0, ..from.world.clone() };
                    self.sim.perform(step.node, &step.gesture);
                    self.arrive(Some((&from, &step)))?;
                    if self.sim.draws == draws {
                        break;
                    }
                }
            }
            self.memory -= from.bytes;
            progress(self.seen.len());
        }
        Ok(())
    }

    fn next_state(&mut self) -> Option<Pending> {
        let [novel, rest] = &mut self.queues;
        let is_older = |other: &Pending| novel.front().is_none_or(|first| other.id < first.id);
        let keeps_order = self.seen.len() <= BREADTH_FIRST_STATES || novel.is_empty();
        if keeps_order && rest.front().is_some_and(is_older) {
            rest.pop_front()
        } else {
            novel.pop_front()
        }
    }

    /// Looks at the page as a move has left it, and queues it if it is new.
    fn arrive(&mut self, by: Option<(&Pending, &Move)>) -> Result<(), Ending> {
        let log = std::mem::take(&mut self.sim.log);
        for entry in &log {
            self.coverage.note(entry);
            if let Fault::Refused(refusal) = &entry.fault {
                self.refusal = Some(refusal.clone());
            }
        }
        let last_step = || by.map(|(from, step)| (from.id, self.trail.step(&from.world.dom, step)));
        self.problems
            .inspect(&self.sim.world, &log, &self.coverage, &|| self.trail.path(last_step()));
        let key = self.keys.of(&mut self.sim);
        let is_new = self.sim.world.destination.is_none() && !self.seen.contains(&key.whole);
        if self.sim.work > self.max_states.saturating_mul(WORK_PER_STATE).max(LEAST_WORK) {
            return Err(Ending::WorkLimit);
        } else if !is_new {
            return Ok(());
        } else if self.seen.len() == self.max_states {
            return Err(Ending::StateLimit);
        }
        let world = std::mem::take(&mut self.sim.world);
        let bytes = world.own_bytes();
        // Values and rendered nodes live on in later states, so they stay counted.
        self.memory += bytes + BYTES_PER_STATE;
        let freed = bytes - world.added_bytes;
        let id = self.trail.push(last_step());
        self.seen.insert(key.whole);
        self.queues[usize::from(!self.layouts.insert(key.layout))].push_back(Pending {
            id,
            world,
            bytes: freed,
        });
        if self.memory > MAX_MEMORY_BYTES { Err(Ending::MemoryLimit) } else { Ok(()) }
    }
}
