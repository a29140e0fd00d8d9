//! Results go to stdout, and everything else to stderr.

use super::Error;
use crate::diagnostic::Severity;
use crate::report::human;
use std::io::{self, Write};

/// Writes a result that has no colour, byte for byte.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<(), Error> {
    write(io::stdout().lock(), bytes.as_ref())
}

/// Writes a result, with its colour only on a terminal.
pub fn print_styled(text: &str) -> Result<(), Error> {
    write(anstream::stdout().lock(), text.as_bytes())
}

pub fn warn(message: &str) {
    eprint(&human::unplaced(Severity::Warning, message));
}

/// If this fails, there is nowhere left to say so.
pub fn eprint(text: &str) {
    anstream::stderr().write_all(text.as_bytes()).ok();
}

fn write(mut stream: impl Write, bytes: &[u8]) -> Result<(), Error> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        // After a closed pipe the command goes on, so that its exit status is still right.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error::Output(error)),
        _ => Ok(()),
    }
}
