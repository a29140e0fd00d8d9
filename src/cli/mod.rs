//! The command line: one file a command.

mod build;
mod completions;
mod count;
mod eval;
mod explain;
mod explore;
mod hosting;
mod init;
mod lint;
mod serve;
mod support;

use clap::{Parser, Subcommand};
use std::process::ExitCode;
use support::{Failure, Verdict};

/// Lint, count and run amp-bind expressions, and build a 404 page with a game in pure AMP.
#[derive(Parser)]
#[command(
    name = "ampgen",
    version,
    after_help = "\
Examples:
  ampgen lint --max-operands 250 site/
  ampgen build --only 404 --out public

Exit status: 0 clean, 1 findings, 2 wrong usage, config or I/O."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Build(build::Args),
    Lint(lint::Args),
    Explain(explain::Args),
    Count(count::Args),
    Eval(eval::Args),
    Explore(explore::Args),
    Init(init::Args),
    Serve(serve::Args),
    Hosting(hosting::Args),
    Completions(completions::Args),
}

/// Runs the command line.
pub fn main() -> ExitCode {
    let command = Cli::parse().command;
    // Windows gives the main thread too small a stack for the deepest expressions we accept.
    let pool = rayon::ThreadPoolBuilder::new().stack_size(16 << 20).build();
    match pool
        .map_err(|error| Failure::from(format!("cannot start threads: {error}")))
        .and_then(|pool| pool.install(|| run(command)))
    {
        Ok(verdict) => ExitCode::from(verdict as u8),
        Err(failure) => {
            failure.print();
            ExitCode::from(Verdict::Trouble as u8)
        }
    }
}

fn run(command: Command) -> Result<Verdict, Failure> {
    match command {
        Command::Build(args) => args.run(),
        Command::Lint(args) => args.run(),
        Command::Explain(args) => args.run(),
        Command::Count(args) => args.run(),
        Command::Eval(args) => args.run(),
        Command::Explore(args) => args.run(),
        Command::Init(args) => args.run(),
        Command::Serve(args) => args.run(),
        Command::Hosting(args) => args.run(),
        Command::Completions(args) => args.run(),
    }
}
