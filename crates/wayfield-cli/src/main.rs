//! The `wayfield` command.

use std::sync::{Arc, atomic::AtomicBool};

fn main() -> std::process::ExitCode {
    // When memory runs out, Rust says how much it lacked and aborts. That is no crash of the
    // program, so it ends with the status of any other job that is too large, and dumps no core.
    let _ = signal_hook::flag::register_conditional_shutdown(
        signal_hook::consts::SIGABRT,
        wayfield_cli::BAD_INPUT.into(),
        Arc::new(AtomicBool::new(true)),
    );
    wayfield_cli::run(std::env::args_os()).into()
}
