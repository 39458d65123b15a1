//! The browser: a canvas on the page of web/index.html, which lends it a few functions.

use std::path::{Path, PathBuf};

use eframe::egui;
use rfd::AsyncFileDialog;
use wasm_bindgen::prelude::*;

pub use wasm_bindgen_futures::spawn_local as spawn;

use super::App;
use crate::{Design, Options, Source, Viewer};

#[wasm_bindgen(js_namespace = page)]
extern "C" {
    fn canvas() -> web_sys::HtmlCanvasElement;
    fn query() -> String;
    fn address(query: &str) -> String;
    fn describe(title: &str, is_unsaved: bool);
    fn download(name: &str, bytes: &[u8]);
    fn fail(reason: &str);
}

/// Starts the viewer with the options in the page's address.
pub fn run() {
    spawn(async {
        let options = match Options::from_query(&query()) {
            Ok(options) => options,
            Err(error) => return fail(error.to_string().lines().next().unwrap_or_default()),
        };
        let runner = eframe::WebRunner::new();
        if let Err(error) = runner.start(canvas(), Default::default(), App::creator(options)).await
        {
            let cause = error.as_string().unwrap_or_default();
            fail(&format!("The viewer needs WebGL 2, which `wayfield simulate` does not. {cause}"));
        }
    });
}

/// What the user will choose, unless they cancel.
pub trait Choice<T>: Future<Output = Option<T>> + 'static {}
impl<T, F: Future<Output = Option<T>> + 'static> Choice<T> for F {}

pub async fn dropped(files: Vec<egui::DroppedFileHandle>) -> Option<Source> {
    let mut read = Vec::new();
    for file in files {
        // A file that cannot be read is reported as an empty one.
        let bytes = file.bytes_async().await.unwrap_or_default();
        read.push((file.path().display().to_string(), bytes));
    }
    Some(Source::Bytes(read))
}

pub async fn choose_source() -> Option<Source> {
    let mut read = Vec::new();
    for file in AsyncFileDialog::new().pick_files().await? {
        read.push((file.file_name(), file.read().await));
    }
    (!read.is_empty()).then_some(Source::Bytes(read))
}

/// The browser decides where a download goes.
pub async fn choose_path(name: &'static str) -> Option<PathBuf> {
    Some(name.into())
}

pub fn save(viewer: &mut Viewer, path: PathBuf) {
    let name = path.to_string_lossy();
    viewer.download(&name, |bytes| download(&name, bytes));
}

pub fn write(path: &Path, bytes: Vec<u8>) -> Result<(), wayfield_io::Error> {
    download(&path.to_string_lossy(), &bytes);
    Ok(())
}

pub fn announce(_context: &egui::Context, title: &str, is_unsaved: bool) {
    describe(title, is_unsaved);
}

/// The address of a page that shows the world of `design`.
pub fn link(design: &Design) -> Option<String> {
    Some(address(&design.query()))
}
