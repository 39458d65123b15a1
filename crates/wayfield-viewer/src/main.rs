//! The viewer, as a program or as a page.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    match wayfield_viewer::app::run(&clap::Parser::parse()) {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            std::process::ExitCode::from(2)
        }
    }
}

#[cfg(target_arch = "wasm32")]
fn main() {
    wayfield_viewer::app::run();
}
