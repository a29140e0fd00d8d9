//! The command line: one file a command.

mod arguments;
mod build;
mod completions;
mod count;
mod embed;
mod error;
mod eval;
mod explain;
mod explore;
mod hosting;
mod http;
mod init;
mod lint;
mod lsp;
mod on_disk;
mod output;
mod page_file;
mod published;
mod serve;
mod status;
mod test;

use crate::files::system;
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use error::Error;
use status::ExitStatus;
use std::ffi::OsString;
use std::path::PathBuf;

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
    Embed(embed::Args),
    Lint(lint::Args),
    Test(test::Args),
    Lsp(lsp::Args),
    Explain(explain::Args),
    Count(count::Args),
    Eval(eval::Args),
    Explore(explore::Args),
    Init(init::Args),
    Serve(serve::Args),
    Hosting(hosting::Args),
    Completions(completions::Args),
}

/// Runs a command line, which begins with the program's name, and returns its exit status.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let status = match parse(arguments) {
        Ok(Cli { command }) => on_threads(|| run(command)),
        Err(usage) if usage.use_stderr() => {
            output::eprint(&usage.render().ansi().to_string());
            Ok(ExitStatus::Error)
        }
        Err(help) => {
            output::print_styled(&help.render().ansi().to_string()).map(|()| ExitStatus::Clean)
        }
    };
    status.inspect_err(|error| output::eprint(&error.render())).unwrap_or(ExitStatus::Error) as u8
}

/// Parses a command line. Every argument that is a path is read in the system's own way.
fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Cli, clap::Error> {
    let as_path = || PathBufValueParser::new().map(|path| system::path(path.as_os_str()));
    let with_paths = |argument: clap::Arg| {
        let is_path = argument.get_value_parser().type_id() == std::any::TypeId::of::<PathBuf>();
        if is_path { argument.value_parser(as_path()) } else { argument }
    };
    let command = Cli::command().mut_subcommands(|command| command.mut_args(with_paths));
    Cli::from_arg_matches(&command.try_get_matches_from(arguments)?)
}

fn on_threads(
    work: impl FnOnce() -> Result<ExitStatus, Error> + Send,
) -> Result<ExitStatus, Error> {
    if cfg!(target_family = "wasm") {
        return work();
    }
    // Windows gives the main thread too small a stack for the deepest expressions we accept.
    let pool = rayon::ThreadPoolBuilder::new().stack_size(16 << 20).build();
    pool.map_err(Error::Threads)?.install(work)
}

fn run(command: Command) -> Result<ExitStatus, Error> {
    match command {
        Command::Build(args) => args.run(),
        Command::Embed(args) => args.run(),
        Command::Lint(args) => args.run(),
        Command::Test(args) => args.run(),
        Command::Lsp(args) => args.run(),
        Command::Explain(args) => args.run(),
        Command::Count(args) => args.run(),
        Command::Eval(args) => args.run(),
        Command::Explore(args) => args.run(),
        Command::Init(args) => args.run(),
        Command::Serve(_) if cfg!(target_family = "wasm") => Err(Error::NoServer),
        Command::Serve(args) => args.run(),
        Command::Hosting(args) => args.run(),
        Command::Completions(args) => args.run(Cli::command()),
    }
}
