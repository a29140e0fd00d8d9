//! Visits every state that a visitor can reach, breadth first, and notes what goes wrong.

use super::coverage::{Coverage, HandlerPlace};
use super::key::KeyMaker;
use super::moves::Moves;
use super::problems::{MAX_PROBLEMS, Problem, Problems};
use super::trail::{StateId, Trail};
use crate::diagnostic::Diagnostic;
use crate::expr::eval::EvalError;
use crate::runtime::{CannedNetwork, Gesture, OwnedPage, RunFault, Session, Snapshot};
use crate::text::Source;
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// How often a move that calls `random()` is tried from each state.
const SAMPLES: usize = 8;
/// The work allowed for each state that may be visited, so that ever larger states also end.
const WORK_PER_STATE: usize = 3000;
const LEAST_WORK: usize = 20_000_000;
pub const MAX_MEMORY_BYTES: usize = 192 << 20;
/// The memory that a state still takes once it has been left.
const BYTES_PER_STATE: usize = 200;
/// Past this many states, those that show something new go first. Otherwise the many ways of
/// filling one step of a form would keep the search from the next.
const BREADTH_FIRST_STATES: usize = 2000;

pub struct Exploration {
    pub states: usize,
    pub ending: SearchEnd,
    pub sampled_random: bool,
    pub problems: Vec<Problem>,
    pub not_modelled: Vec<String>,
    pub reached: Vec<HandlerPlace>,
    pub unreached: Vec<HandlerPlace>,
}

#[derive(Clone, PartialEq)]
pub enum SearchEnd {
    /// No move leads to a new state.
    Exhausted,
    /// No move leads to a new state, but a response or something that is not modelled might.
    Incomplete,
    StateLimit,
    WorkLimit,
    MemoryLimit,
    Refused(EvalError),
}

impl Exploration {
    /// Adds faults that show without any move, each with the element that it is about.
    pub fn add_first(&mut self, faults: Vec<Diagnostic>) {
        let problem = |diagnostic| Problem { diagnostic, steps: Vec::new(), suspect: None };
        self.problems.splice(..0, faults.into_iter().map(problem));
        self.problems.truncate(MAX_PROBLEMS);
    }

    pub fn is_complete(&self) -> bool {
        self.ending == SearchEnd::Exhausted && !self.sampled_random
    }
}

/// A state whose moves are still to be tried.
struct Pending {
    id: StateId,
    snapshot: Snapshot,
    /// The memory that is freed once the state has been left.
    bytes: usize,
}

struct Explorer<'p> {
    session: Session,
    keys: KeyMaker,
    moves: Moves,
    problems: Problems<'p>,
    coverage: Coverage<'p>,
    trail: Trail<'p>,
    seen: FxHashSet<u64>,
    layouts: FxHashSet<u64>,
    /// The pending states that were the first with their layout.
    novel: VecDeque<Pending>,
    /// The pending states whose layout an earlier state had.
    familiar: VecDeque<Pending>,
    memory: usize,
    max_states: usize,
    refusal: Option<EvalError>,
}

/// Searches a page. `progress` is told the number of states found, as each one is left.
pub fn explore(
    page: &OwnedPage,
    source: &Source,
    network: &CannedNetwork,
    width: u32,
    max_states: usize,
    progress: impl FnMut(usize),
) -> Exploration {
    let session = Session::open(page.clone(), network.clone(), width);
    let page = page.get();
    let mut explorer = Explorer {
        keys: KeyMaker::new(page, &session),
        moves: Moves::default(),
        problems: Problems::new(page, source, network),
        coverage: Coverage::new(page, source, &session),
        trail: Trail::new(page, source),
        seen: FxHashSet::default(),
        layouts: FxHashSet::default(),
        novel: VecDeque::new(),
        familiar: VecDeque::new(),
        memory: 0,
        max_states,
        refusal: None,
        session,
    };
    let limit = explorer.run(progress).err().or(explorer.refusal.take().map(SearchEnd::Refused));
    let Explorer { session, mut problems, coverage, moves, seen, .. } = explorer;
    let sampled_random = session.draws() > 0;
    let unusable = if limit.is_none() && !sampled_random {
        coverage.unusable_controls(&session, &moves)
    } else {
        Vec::new()
    };
    unusable.iter().for_each(|&control| problems.never_usable(control));
    let is_incomplete = coverage.is_incomplete(&session, &moves, &unusable);
    let handlers = coverage.handlers(&session);
    Exploration {
        states: seen.len(),
        ending: limit.unwrap_or(if is_incomplete {
            SearchEnd::Incomplete
        } else {
            SearchEnd::Exhausted
        }),
        sampled_random,
        problems: problems.found,
        not_modelled: coverage.notes(&session, &moves),
        reached: handlers.reached,
        unreached: handlers.unreached,
    }
}

impl Explorer<'_> {
    /// Tries every move from every state. The error is the limit that stopped the search.
    fn run(&mut self, mut progress: impl FnMut(usize)) -> Result<(), SearchEnd> {
        self.arrive(None)?;
        while let Some(from) = self.next_state() {
            self.session.restore(&from.snapshot);
            self.keys.start_from(&self.session);
            for gesture in self.moves.list(&self.session, &self.keys) {
                for _ in 0..SAMPLES {
                    let draws = self.session.draws();
                    self.session.restore(&from.snapshot);
                    if self.session.perform(&gesture).is_ok() {
                        self.arrive(Some((&from, &gesture)))?;
                    }
                    if self.session.draws() == draws {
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
        let is_older = |other: &Pending| self.novel.front().is_none_or(|first| other.id < first.id);
        let keeps_order = self.seen.len() <= BREADTH_FIRST_STATES || self.novel.is_empty();
        if keeps_order && self.familiar.front().is_some_and(is_older) {
            self.familiar.pop_front()
        } else {
            self.novel.pop_front()
        }
    }

    /// Looks at the page as a move has left it, and queues it if it is new.
    fn arrive(&mut self, by: Option<(&Pending, &Gesture)>) -> Result<(), SearchEnd> {
        let log = self.session.take_log();
        for entry in &log {
            self.coverage.note(entry);
            if let RunFault::Refused(refusal) = &entry.fault {
                self.refusal = Some(refusal.clone());
            }
        }
        let last_step =
            || by.map(|(from, gesture)| (from.id, self.trail.step(from.snapshot.dom(), gesture)));
        self.problems.check(&self.session, &log, &self.coverage, &|| self.trail.path(last_step()));
        let key = self.keys.of(&self.session);
        let work = self.session.work() + self.keys.work();
        if work > self.max_states.saturating_mul(WORK_PER_STATE).max(LEAST_WORK) {
            return Err(SearchEnd::WorkLimit);
        } else if self.session.has_left_page() || self.seen.contains(&key.whole) {
            return Ok(());
        } else if self.seen.len() == self.max_states {
            return Err(SearchEnd::StateLimit);
        }
        let footprint = self.session.footprint();
        self.memory += footprint.own_bytes + footprint.lasting_bytes + BYTES_PER_STATE;
        let id = self.trail.push(last_step());
        self.seen.insert(key.whole);
        let queue =
            if self.layouts.insert(key.layout) { &mut self.novel } else { &mut self.familiar };
        queue.push_back(Pending {
            id,
            snapshot: self.session.snapshot(),
            bytes: footprint.own_bytes,
        });
        if self.memory > MAX_MEMORY_BYTES { Err(SearchEnd::MemoryLimit) } else { Ok(()) }
    }
}
