//! Visits every state that taps can reach, breadth first, and notes what goes wrong.

mod blind_spots;
mod problems;

use super::machine::{Machine, Snapshot};
use crate::expr::eval::EvalError;
use crate::page::Page;
use blind_spots::BlindSpots;
pub use problems::Problem;
use problems::Problems;
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// How often an action that calls `random()` is tried from each state.
const SAMPLES: usize = 8;
/// The work allowed for each state that may be visited, so that ever larger states also end.
const WORK_PER_STATE: usize = 2000;
const LEAST_WORK: usize = 20_000_000;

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
    Refused(EvalError),
}

impl Exploration {
    pub fn is_complete(&self) -> bool {
        self.ending == Ending::Exhausted && !self.sampled_random
    }
}

/// For each state after the first, the state it was first reached from and the element tapped.
#[derive(Default)]
struct Trail(Vec<(usize, usize)>);

impl Trail {
    fn taps(&self, mut state: usize, last: usize) -> Vec<usize> {
        let mut taps = vec![last];
        while state > 0 {
            let (from, element) = self.0[state - 1];
            taps.push(element);
            state = from;
        }
        taps.reverse();
        taps
    }
}

/// `progress` is told the number of states found, as each one is left.
pub fn explore(
    page: &Page,
    max_states: usize,
    mut progress: impl FnMut(usize),
) -> Result<Exploration, EvalError> {
    let mut machine = Machine::new(page);
    let wiring = machine.wiring.clone();
    let blind_spots = BlindSpots::new(page, &wiring);
    let mut problems = Problems::new(&machine, &blind_spots);
    let key = |machine: &mut Machine, snapshot: &Snapshot| {
        (machine.state_key(snapshot), snapshot.gates().to_vec())
    };

    let start = machine.start()?;
    let mut seen = FxHashSet::from_iter([key(&mut machine, &start)]);
    let (mut queue, mut trail) = (VecDeque::from([(0, start)]), Trail::default());
    let (mut ending, mut usable, mut thrown) =
        (Ending::Exhausted, vec![false; wiring.controls.len()], Vec::new());
    let mut sampled_random = wiring
        .formulas
        .iter()
        .any(|formula| page.can_call(&page.expressions[formula.expression], "random"));
    'search: while let Some((state, snapshot)) = queue.pop_front() {
        for (index, control) in wiring.controls.iter().enumerate() {
            if !machine.can_tap(&snapshot, index) {
                continue;
            }
            usable[index] = true;
            sampled_random |= control.is_random;
            for _ in 0..if control.is_random { SAMPLES } else { 1 } {
                let mut next = machine.tap(&snapshot, index, &mut thrown);
                machine.render(&mut next, &mut thrown);
                if let Some((_, refusal)) =
                    thrown.iter().find(|(_, error)| !matches!(error, EvalError::Thrown(_)))
                {
                    ending = Ending::Refused(refusal.clone());
                }
                problems.inspect(&machine, &next, thrown.drain(..), || {
                    trail.taps(state, control.element)
                });
                let key = key(&mut machine, &next);
                if machine.work > max_states.saturating_mul(WORK_PER_STATE).max(LEAST_WORK) {
                    ending = Ending::WorkLimit;
                    break 'search;
                } else if seen.contains(&key) {
                    continue;
                } else if seen.len() == max_states {
                    ending = Ending::StateLimit;
                    break 'search;
                }
                queue.push_back((seen.len(), next));
                seen.insert(key);
                trail.0.push((state, control.element));
            }
        }
        progress(seen.len());
    }
    if ending == Ending::Exhausted && !sampled_random {
        let unusable = wiring.controls.iter().zip(usable).filter(|(_, usable)| !usable);
        unusable.for_each(|(control, _)| problems.never_usable(&machine, control));
    }
    Ok(Exploration {
        states: seen.len(),
        ending,
        sampled_random,
        problems: problems.found,
        not_modelled: blind_spots.notes,
    })
}
