//! What AMP does with a piece of a page. Each fact is decided here once, by a pure function with a
//! typed fault, and both the linter and the simulator ask.

pub mod actions;
pub mod bindings;
pub mod components;
pub mod mustache;
mod profile;
pub mod results;
pub mod sanitizer;
pub mod scripts;

pub use profile::Profile;
