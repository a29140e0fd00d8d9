use super::output::{eprint, print};
use super::{Error, ExitStatus};
use crate::config::FILE_NAME;
use crate::files;
use crate::site::config::{Config, STARTER};

/// Write a starter ampgen.toml
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ampgen init && ampgen serve")]
pub struct Args {
    /// Write nothing, and print every key of [text] to translate
    #[arg(long)]
    text: bool,
}

impl Args {
    pub fn run(self) -> Result<ExitStatus, Error> {
        if self.text {
            let config = Config::parse("").expect("every key is optional");
            let lines = config.text.table().map(|(key, text)| format!("{key} = \"{text}\"\n"));
            print(lines.collect::<String>())?;
        } else {
            files::write::create(FILE_NAME.as_ref(), STARTER.as_bytes())?;
            eprint(&format!("Wrote {FILE_NAME}. Edit it, and preview with `ampgen serve`.\n"));
        }
        Ok(ExitStatus::Clean)
    }
}
