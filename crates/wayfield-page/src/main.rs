//! Builds the viewer as a static page in `target/page`: `cargo run -p wayfield-page [PROFILE]`.

use std::{env, fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};

const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> Result<()> {
    let profile = env::args().nth(1).unwrap_or_else(|| "release".into());
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let program = env::current_exe()?;
    let builds = program.ancestors().nth(2).context("run this through cargo")?;

    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(["build", "-p", "wayfield-viewer", "--target", TARGET, "--profile", &profile]);
    let status = cargo.arg("--target-dir").arg(builds).current_dir(&root).status()?;
    ensure!(status.success(), "the viewer did not build; it needs `rustup target add {TARGET}`");

    let folder = if profile == "dev" { "debug" } else { &profile };
    let page = builds.join("page");
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(builds.join(TARGET).join(folder).join("wayfield-viewer.wasm"))
        .web(true)?
        .omit_default_module_path(false)
        .remove_name_section(true)
        .generate(&page)?;
    fs::copy(root.join("crates/wayfield-viewer/web/index.html"), page.join("index.html"))?;
    println!("Built the page. To see it: python3 -m http.server -d {}", page.display());
    Ok(())
}
