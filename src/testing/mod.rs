//! Shared by the unit tests.

pub mod rules;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Properties run on the same inputs each time, so that a failure can be repeated.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(50), failure_persistence: None, ..Config::default() }
}

/// Runs of like characters, some longer than the bytes that are compared at once.
pub fn text_of_runs() -> impl Strategy<Value = String> {
    let character = prop::sample::select(Vec::from_iter("aZ[_-9 \n\x0c\x1f\0\"\\]\x7fé".chars()));
    let run = (character, prop_oneof![1..3usize, 1..70usize]);
    let runs = prop::collection::vec(run, 0..8);
    runs.prop_map(|runs| {
        runs.into_iter().flat_map(|(c, count)| std::iter::repeat_n(c, count)).collect()
    })
}
