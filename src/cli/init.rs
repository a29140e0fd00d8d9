use super::support::{Outcome, Verdict, print, remark};
use crate::files;
use crate::site::config::{FILE_NAME, STARTER, Texts};

/// Write a starter ampgen.toml
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ampgen init && ampgen serve")]
pub struct Args {
    /// Write nothing, and print every key of [text] to translate
    #[arg(long)]
    text: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        if self.text {
            print(
                Texts::KEYS
                    .iter()
                    .map(|(key, text)| format!("{key} = \"{text}\"\n"))
                    .collect::<String>(),
            )?;
        } else {
            files::write::create(FILE_NAME.as_ref(), STARTER.as_bytes())?;
            remark(&format!("Wrote {FILE_NAME}. Edit it, and preview with `ampgen serve`.\n"));
        }
        Ok(Verdict::Clean)
    }
}
