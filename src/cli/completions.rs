use super::output::print;
use super::{Error, ExitStatus};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ampgen completions fish > ~/.config/fish/completions/ampgen.fish"
)]
pub struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self, mut command: clap::Command) -> Result<ExitStatus, Error> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "ampgen", &mut script);
        print(script)?;
        Ok(ExitStatus::Clean)
    }
}
