//! AMP's facts, as data. Each table names the file of ampproject/amphtml that it describes.
//!
//! "2021" is the runtime of December 2021, and "2023" the source of September 2023.

pub mod actions;
pub mod bindable;
pub mod builtins;
pub mod components;
pub mod documents;
pub mod email;
pub mod limits;
pub mod sanitizer;
