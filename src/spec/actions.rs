//! The actions that the grammar of `on` treats specially. `components.rs` has them all.

/// The actions of `AMP` that take an expression and merge its value into the state.
/// Source: `src/service/standard-actions-impl.js`, 2023.
pub const STATE_ACTIONS: &[&str] = &["setState", "pushState"];

/// The arguments that are numbers in every action that names them. Source: each action's handler, 2021.
pub const NUMBER_ARGUMENTS: &[&str] =
    &["index", "delta", "percent", "time", "offset", "duration", "scale", "x", "y"];

/// The arguments whose value is an element's id. Source: each action's handler, 2023.
pub const ID_ARGUMENTS: &[&str] = &["id", "section"];

/// The method of an action that names none. Source: `src/service/action-impl.js`, 2023.
pub const DEFAULT_ACTION: &str = "activate";
