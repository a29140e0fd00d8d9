//! AMP, simulated: the state, the element tree, bindings, actions and components. It knows no rules.
//! A [`Session`] is the only way to run a page, and the rest of what is exported only describes one.

mod actions;
mod bindings;
mod code;
mod components;
mod dom;
mod error;
mod event;
mod fetch;
mod gestures;
mod log;
mod mustache;
mod network;
mod owned_page;
mod session;
mod shared_vec;
mod simulator;
mod standard_actions;
mod template;
mod visibility;
mod world;

#[cfg(test)]
mod tests;

pub use bindings::as_text;
pub use code::{CompiledAction, CompiledExpression};
pub use components::form::is_post;
pub use components::is_tappable;
pub use dom::{DOCUMENT, LiveDom, LiveNode, NodeId, Selector};
pub use error::SessionError;
pub use gestures::{Gesture, Key};
pub use log::{LogEntry, RunFault};
pub use network::{CannedNetwork, CannedResponse};
pub use owned_page::OwnedPage;
pub use session::{Session, Snapshot};
pub use world::LiveBinding;
