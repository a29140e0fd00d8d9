//! What an editor asks of an open file. Every span counts bytes of the file's text.

mod completion;
mod definition;
mod fixes;
mod hover;
mod open_file;
mod pointer;
mod sizes;

#[cfg(test)]
mod tests;

pub use completion::{Choice, ChoiceKind, complete};
pub use definition::definitions;
pub use fixes::{QuickFix, fix_all, quick_fixes};
pub use hover::hover;
pub use open_file::OpenFile;
pub use sizes::sizes;
