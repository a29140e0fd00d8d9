//! AMP, simulated: the state, the element tree, bindings, actions and components. It knows no rules.

mod actions;
mod bindings;
pub mod code;
mod components;
pub mod dom;
pub mod explore;
pub mod gestures;
pub mod log;
mod mustache;
pub mod network;
pub mod scenario;
mod shared_vec;
mod simulator;
mod standard_actions;
mod template;
mod visibility;

pub use simulator::{Simulator, World};
