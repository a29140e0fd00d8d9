//! Template tags: mustache, and the merge tags of mail services and site generators.

mod includes;
mod mask;
pub mod placeholders;
mod tags;

pub use includes::has_includes;
pub use mask::Masked;
