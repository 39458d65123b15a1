//! The `wayfield` command.

fn main() -> std::process::ExitCode {
    wayfield_cli::run(std::env::args_os()).into()
}
