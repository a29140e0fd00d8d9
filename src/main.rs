//! The `ampgen` command.

fn main() -> std::process::ExitCode {
    ampgen::cli::main()
}
