//! The `ampgen` command.

fn main() -> std::process::ExitCode {
    ampgen::run_command_line()
}
