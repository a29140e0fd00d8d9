//! Why a file's bytes cannot be read as a page or an email.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReadError {
    /// The file is in another format, which is named with its article.
    NotMarkup(&'static str),
    NotAnEmail,
    DamagedPart,
    UnreachablePart,
    ForwardedTooOften {
        limit: usize,
    },
    TooLarge {
        limit: u64,
    },
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotMarkup(format) => write!(formatter, "it is {format}, not HTML or an email"),
            Self::NotAnEmail => formatter.write_str("it is not an email: it has no headers"),
            Self::DamagedPart => formatter.write_str("its AMP part is damaged or cut short"),
            Self::UnreachablePart => formatter.write_str(
                "it has an AMP part that its MIME structure does not lead to; check the boundaries and line ends, and save one message a file",
            ),
            Self::TooLarge { limit } => write!(formatter, "it is past the limit of {} MiB", limit >> 20),
            Self::ForwardedTooOften { limit } => {
                write!(formatter, "it holds more than {limit} forwarded messages")
            }
        }
    }
}

impl std::error::Error for ReadError {}
