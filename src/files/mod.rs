//! The disk: finding files, reading them, and writing them safely.

mod error;
mod path;
mod read;
mod select;
pub mod system;
mod walk;
pub mod write;

pub use error::{Cause, FileError};
pub use path::{
    below, display, folder_of, is_stdin, lowercase_name, named, path_in_diff, real_path_from,
    resolve,
};
pub use read::{read, read_part, read_start, read_text, read_up_to};
pub use select::{Ending, Selection, Served};
pub use walk::{Filter, find};

/// A file to lint.
pub type Input = walk::Found<crate::project::Origin>;
