//! The language server. It answers one message at a time, so it needs no threads, and runs in the npm package too.

mod answers;
mod document;
mod rule_pages;
mod server;
mod transport;
mod uri;
mod workspace;

use super::{Error, ExitStatus};
use server::Server;

/// Run the language server for an editor, on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ampgen lsp")]
pub struct Args {
    /// Many editors pass this, and it is the only transport
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Args {
    pub fn run(self) -> Result<ExitStatus, Error> {
        let mut server = Server::default();
        while let Some(message) = transport::receive() {
            let goes_on = server.handle(message);
            server.outbox.drain(..).try_for_each(|message| transport::send(&message))?;
            if !goes_on {
                break;
            }
        }
        // The protocol wants 1 of a server that was not asked to shut down.
        Ok(ExitStatus::findings_if(!server.is_shut_down))
    }
}
