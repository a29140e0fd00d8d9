//! Style sheets, as far as they decide what shows and what takes a tap.

mod cascade;
mod conditions;
mod properties;
mod sheet;

#[cfg(test)]
mod tests;

pub use cascade::{Cascade, Cause, Outcome};
pub use conditions::{DEFAULT_WIDTH, media_holds};
pub use sheet::{RuleText, StyleSheet};
