use super::arguments::{ConfigFlag, one_of};
use super::output::print;
use super::{Error, ExitStatus};
use crate::site::hosting::{Host, instructions};

/// Print how to serve the 404 page on a host
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ampgen hosting nginx")]
pub struct Args {
    /// Where the site is hosted
    #[arg(value_parser = one_of(Host::NAMES))]
    host: Host,
    /// For your own page, after `ampgen embed`: leave its policy alone
    #[arg(long)]
    embedded: bool,
    #[command(flatten)]
    config: ConfigFlag,
}

impl Args {
    pub fn run(self) -> Result<ExitStatus, Error> {
        print(instructions(self.host, &self.config.load()?, self.embedded))?;
        Ok(ExitStatus::Clean)
    }
}
