use super::arguments::{ConfigFlag, base_path, one_of};
use super::output::print;
use super::{Error, ExitStatus};
use crate::site::config::BasePath;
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
    /// Where the site is served [default: the config's]
    #[arg(long, value_name = "PATH", value_parser = base_path)]
    base_path: Option<BasePath>,
    #[command(flatten)]
    config: ConfigFlag,
}

impl Args {
    pub fn run(self) -> Result<ExitStatus, Error> {
        let mut config = self.config.load()?;
        config.site.base_path = self.base_path.unwrap_or(config.site.base_path);
        print(instructions(self.host, &config, self.embedded))?;
        Ok(ExitStatus::Clean)
    }
}
