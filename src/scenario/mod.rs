//! Tests of a page, as steps that a visitor takes and what they should then see.

mod expectation;
mod file;
mod play;
mod sent;
mod step;
mod visitor;

pub use file::{FILE_ENDING, INVALID, Scenario};
pub use play::{Verdict, play};
pub use step::TestStep;
pub use visitor::{Failure, Visitor, Wording, check_runtime};
