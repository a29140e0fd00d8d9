//! Results go to stdout, and everything else to stderr.

use super::Error;
use crate::diagnostic::Severity;
use crate::files::system::{self, Stream};
use crate::report::human;
use std::io::ErrorKind;

/// Writes a result that has no colour, byte for byte.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<(), Error> {
    write(bytes.as_ref(), false)
}

/// Writes a result, with its colour only on a terminal.
pub fn print_styled(text: &str) -> Result<(), Error> {
    write(text.as_bytes(), true)
}

pub fn warn(message: &str) {
    eprint(&human::unplaced(Severity::Warning, message));
}

/// Writes to stderr and ignores a failure, since there is nowhere left to report it.
pub fn eprint(text: &str) {
    system::print(Stream::Error, text.as_bytes(), true).ok();
}

fn write(bytes: &[u8], has_styles: bool) -> Result<(), Error> {
    if bytes.is_empty() {
        return Ok(());
    }
    match system::print(Stream::Out, bytes, has_styles) {
        // After a closed pipe the command goes on, so that its exit status is still right.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::Output(error)),
        _ => Ok(()),
    }
}
