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
mod keys;
mod log;
mod mustache;
mod network;
mod owned_page;
mod questions;
mod reach;
mod session;
mod shared_vec;
mod simulator;
mod standard_actions;
mod style;
mod template;
mod visibility;
mod world;

#[cfg(test)]
mod tests;

pub use bindings::as_text;
pub use code::{CompiledAction, CompiledExpression};
pub use components::form::is_post;
pub use components::{is_tappable, suggests};
pub use dom::{DOCUMENT, LiveDom, LiveNode, NodeId, RadioGroups, Selector};
pub use error::SessionError;
pub use event::Key;
pub use gestures::Gesture;
pub use log::{LogEntry, RunFault};
pub use network::{CannedNetwork, CannedResponse, HttpMethod, Reply, Request, fields_as_json};
pub use owned_page::OwnedPage;
pub use session::{Session, Snapshot};
pub use style::{Cascade, DEFAULT_WIDTH, Outcome};
pub use visibility::{Device, Obstacle, Sight};
pub use world::LiveBinding;
