//! What a page means to AMP: its bindings, actions, macros and state, and what a tap does.

pub mod action;
pub mod bindable;
pub mod explore;
mod expression;
pub mod machine;
mod page;
mod state;
mod store;
mod tags;
mod wiring;

pub use expression::{Expression, ExpressionKind};
pub use page::{Extent, Handlers, MAX_BINDINGS, Page, STRUCTURE};
pub use state::State;
