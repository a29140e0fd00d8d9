//! Tests of a page, as steps that a visitor takes and what they should then see.

mod expectation;
mod file;
mod play;
mod step;

pub use file::{FILE_ENDING, INVALID, Scenario};
pub use play::{Verdict, play};
