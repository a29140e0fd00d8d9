//! AMP, simulated: the state, the bindings that follow it, and what a tap does. It knows no rules.

pub mod explore;
mod graph;
pub mod machine;
pub mod store;

pub use graph::ControlId;
