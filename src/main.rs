//! The `ampgen` command.

// Linting and proving are mostly small allocations, on which this saves about a tenth of the time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    ampgen::run_command_line(std::env::args_os()).into()
}
