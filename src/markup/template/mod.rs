pub mod placeholders;
pub mod tags;
