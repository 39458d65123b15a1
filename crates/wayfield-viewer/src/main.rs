//! The viewer, as a program or as a page.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    let options = wayfield_viewer::Options::from_args(std::env::args_os());
    match wayfield_viewer::app::run(&options.unwrap_or_else(|error| error.exit())) {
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
