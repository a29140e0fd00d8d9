pub mod explore;
mod graph;
pub mod machine;
mod store;
