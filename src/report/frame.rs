//! The parts of a report that belong to no file.

/// What a format writes around the output for each file.
#[derive(Default)]
pub struct Frame {
    pub opening: String,
    /// It stands between two files that have output.
    pub separator: &'static str,
    pub closing: &'static str,
}
