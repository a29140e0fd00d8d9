//! Visits every state that taps can reach, breadth first, and notes what goes wrong.

mod blind_spots;
mod problems;

pub use problems::Problem;

use super::graph::BlockerId;
use super::machine::{Machine, Snapshot};
use crate::diagnostic::Diagnostic;
use crate::expr::eval::{EvalError, EvalResult};
use crate::markup::html::ElementId;
use crate::page::Page;
use crate::text::Source;
use blind_spots::BlindSpots;
use index_vec::{IndexVec, index_vec};
use problems::{MOST_PROBLEMS, Problems};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// How often an action that calls `random()` is tried from each state.
const SAMPLES: usize = 8;
/// The work allowed for each state that may be visited, so that ever larger states also end.
const WORK_PER_STATE: usize = 2000;
const LEAST_WORK: usize = 20_000_000;
pub const MAX_MEMORY_BYTES: usize = 192 << 20;

pub struct Exploration {
    pub states: usize,
    pub ending: Ending,
    pub sampled_random: bool,
    pub problems: Vec<Problem>,
    pub not_modelled: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub enum Ending {
    /// No tap leads to a new state.
    Exhausted,
    StateLimit,
    WorkLimit,
    MemoryLimit,
    Refused(EvalError),
}

impl Exploration {
    /// Adds faults that show without any tap.
    pub fn add_first(&mut self, diagnostics: Vec<Diagnostic>) {
        self.problems.splice(
            ..0,
            diagnostics.into_iter().map(|diagnostic| Problem { diagnostic, taps: Vec::new() }),
        );
        self.problems.truncate(MOST_PROBLEMS);
    }

    pub fn is_complete(&self) -> bool {
        self.ending == Ending::Exhausted && !self.sampled_random
    }
}

index_vec::define_index_type! { struct StateId = u32; }

/// For each state, the one that it was first reached from and the element tapped.
struct Trail(IndexVec<StateId, Option<(StateId, ElementId)>>);

impl Trail {
    fn taps(&self, state: StateId, last: ElementId) -> Vec<ElementId> {
        let steps = std::iter::successors(Some((state, last)), |(state, _)| self.0[*state]);
        let mut taps: Vec<ElementId> = steps.map(|(_, element)| element).collect();
        taps.reverse();
        taps
    }
}

/// `progress` is told the number of states found, as each one is left.
pub fn explore(
    page: &Page,
    source: &Source,
    max_states: usize,
    mut progress: impl FnMut(usize),
) -> EvalResult<Exploration> {
    let mut machine = Machine::new(page);
    let graph = machine.graph.clone();
    let blind_spots = BlindSpots::new(page, &graph);
    let mut problems = Problems::new(&machine, source, &blind_spots);
    let max_work = max_states.saturating_mul(WORK_PER_STATE).max(LEAST_WORK);

    let start = machine.start()?;
    let lasting = graph.lasting_blockers();
    let start_key = key(&mut machine, &start, &lasting);
    // No binding runs until the first change, so the first state has yet to be shown.
    let mut has_shown_start = false;
    let mut seen = FxHashSet::from_iter([start_key.clone()]);
    let mut trail = Trail(index_vec![None]);
    let mut memory = start.bytes();
    let mut queue = VecDeque::from([(StateId::new(0), start)]);
    let mut ending = Ending::Exhausted;
    let mut was_usable = index_vec![false; graph.controls.len()];
    let mut sampled_random = graph
        .shared
        .iter()
        .any(|shared| page.can_call(&page.expressions[shared.expression], "random"));
    'search: while let Some((state, snapshot)) = queue.pop_front() {
        memory -= snapshot.bytes();
        machine.work += graph.controls.len();
        for (id, control) in graph.controls.iter_enumerated() {
            if !machine.can_tap(&snapshot, id) {
                continue;
            }
            was_usable[id] = true;
            sampled_random |= control.is_random;
            for _ in 0..if control.is_random { SAMPLES } else { 1 } {
                let mut thrown = Vec::new();
                machine.stored_bytes = 0;
                let mut next = machine.tap(&snapshot, id, &mut thrown);
                // Where the state alone decides what can be tapped, one that was shown before holds nothing new.
                if lasting.is_empty()
                    && thrown.is_empty()
                    && !sampled_random
                    && machine.work <= max_work
                {
                    let key = key(&mut machine, &next, &lasting);
                    if seen.contains(&key)
                        && (key != start_key || std::mem::replace(&mut has_shown_start, true))
                    {
                        continue;
                    }
                }
                machine.render(&mut next, &mut thrown);
                if let Some(refusal) =
                    thrown.iter().find(|thrown| !matches!(thrown.error, EvalError::Thrown(_)))
                {
                    ending = Ending::Refused(refusal.error.clone());
                }
                problems.inspect(&machine, &next, thrown, || trail.taps(state, control.element));
                let key = key(&mut machine, &next, &lasting);
                let is_new = !seen.contains(&key);
                if is_new {
                    memory += key.len() + next.bytes() + machine.stored_bytes;
                }
                let limits = [
                    (machine.work > max_work, Ending::WorkLimit),
                    (is_new && seen.len() == max_states, Ending::StateLimit),
                    (memory > MAX_MEMORY_BYTES, Ending::MemoryLimit),
                ];
                if let Some((_, limit)) = limits.into_iter().find(|(is_reached, _)| *is_reached) {
                    ending = limit;
                    break 'search;
                } else if is_new {
                    seen.insert(key);
                    queue.push_back((trail.0.push(Some((state, control.element))), next));
                }
            }
        }
        progress(seen.len());
    }
    if ending == Ending::Exhausted && !sampled_random {
        problems.never_usable(&machine, graph.controls.indices().filter(|&id| !was_usable[id]));
    }
    Ok(Exploration {
        states: seen.len(),
        ending,
        sampled_random,
        problems: problems.found,
        not_modelled: blind_spots.notes,
    })
}

/// Bytes that are equal for two snapshots from which the same things can happen.
fn key(machine: &mut Machine, snapshot: &Snapshot, blockers: &[BlockerId]) -> Box<[u8]> {
    let mut key = machine.state_key(snapshot);
    let bits = |eight: &[BlockerId]| {
        eight.iter().fold(0, |byte, &blocker| byte << 1 | u8::from(snapshot.is_blocked(blocker)))
    };
    key.extend(blockers.chunks(8).map(bits));
    machine.work += blockers.len() / 8;
    key.into()
}
