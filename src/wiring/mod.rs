//! How the parts of a page refer to one another: ids, events and the shape of state. It knows no rules.

mod definitions;
mod events;
mod ids;
mod results;
pub mod shape;
mod templates;

pub use definitions::{Definition, Definitions};
pub use events::{EventSource, EventSources, event_sources, own_source};
pub use ids::Ids;
pub use results::{PossibleText, possible_texts};
pub use templates::{IdLoss, id_loss, named_responses, template_around};
