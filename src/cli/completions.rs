use super::Cli;
use super::support::{Outcome, Verdict, print};
use clap::CommandFactory;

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
    pub fn run(self) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "ampgen", &mut script);
        print(script)?;
        Ok(Verdict::Clean)
    }
}
