//! Tries all that a visitor can do to a page, and reports what goes wrong.

mod coverage;
mod key;
mod moves;
mod problems;
mod search;
mod trail;
mod typing;

pub use problems::Problem;
pub use search::{Exploration, MAX_MEMORY_BYTES, SearchEnd, explore};
pub use trail::TrailStep;
