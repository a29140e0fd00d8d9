//! What a page means to AMP: its bindings, actions, macros and state, and what a tap does.

pub mod action;
pub mod bindable;
pub mod explore;
mod expression;
mod handlers;
mod holes;
pub mod machine;
mod page;
mod scan;
mod state;
mod store;
mod tags;
mod wiring;

pub use expression::{Expression, ExpressionKind};
pub use handlers::Handlers;
pub use page::{Extent, MAX_BINDINGS, Page, STRUCTURE};
pub use state::State;
