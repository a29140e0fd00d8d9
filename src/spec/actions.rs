//! The actions that the grammar of `on` treats specially. `components.rs` has them all.

/// The actions of `AMP` that take an expression and merge its value into the state.
/// Source: `src/service/standard-actions-impl.js`, 2023.
pub const STATE_ACTIONS: &[&str] = &["setState", "pushState"];

/// The method of an action that names none. Source: `src/service/action-impl.js`, 2023.
pub const DEFAULT_ACTION: &str = "activate";
