//! The error of every public function.

use crate::text::MAX_TEXT_BYTES;
use std::fmt;

/// Why a call failed. Its `Display` is worded for the person who wrote the input.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What went wrong, for programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The expression does not parse.
    Syntax,
    /// The expression throws, or would grow beyond ampgen's limits.
    Evaluation,
    /// The state, config, HTML or a rule's name cannot be used.
    Input,
    /// A rendered page failed its lint or its proof.
    Rejected,
    /// A step on an open page failed, as it would in a scenario.
    Step,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string() }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

pub(super) fn check_length(text: &[u8]) -> Result<(), Error> {
    // Decoding can make a text three times as long.
    let is_too_long = text.len() > MAX_TEXT_BYTES / 4;
    if is_too_long {
        Err(Error::new(ErrorKind::Input, "the text is too large: the limit is 1 GiB"))
    } else {
        Ok(())
    }
}
