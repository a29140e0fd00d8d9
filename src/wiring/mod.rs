//! How the parts of a page refer to one another: ids, events and the shape of state. It knows no rules.

mod events;
mod ids;
mod results;
pub mod shape;
mod site;

pub use events::{Source, Sources, event_sources, own_source};
pub use ids::Ids;
pub use results::{Outcome, outcomes};
pub use site::{Definition, Site};
