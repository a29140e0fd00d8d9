//! Shared by the unit tests.

use proptest::test_runner::{Config, RngSeed};

/// Properties run on the same inputs each time, so that a failure can be repeated.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(50), failure_persistence: None, ..Config::default() }
}
