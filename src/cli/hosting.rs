use super::support::{ConfigFlag, Outcome, Verdict, print};
use crate::site::pages::hosting::{Host, instructions};

/// Print how to serve the 404 page on a host
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ampgen hosting nginx")]
pub struct Args {
    /// Where the site is hosted
    host: Host,
    #[command(flatten)]
    config: ConfigFlag,
}

impl Args {
    pub fn run(self) -> Outcome {
        print(instructions(self.host, &self.config.load()?))?;
        Ok(Verdict::Clean)
    }
}
