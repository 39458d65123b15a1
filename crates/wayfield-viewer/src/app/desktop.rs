//! The desktop: a window, or a screenshot without one.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, bail, ensure};
use eframe::egui;
use rfd::AsyncFileDialog;

use super::{App, files::png};
use crate::{
    Design, Notice, Options, Source, Viewer,
    render::{Canvas, Gpu, Renderer},
    work::Pending,
};

const ADVICE: &str = "`wayfield simulate -o run.gif` runs and draws the bots with neither";

/// Opens the window, or writes the screenshot that `options` ask for.
pub fn run(options: &Options) -> anyhow::Result<()> {
    if let Some(path) = &options.screenshot {
        return screenshot(options, path);
    }
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("wayfield")
        .with_inner_size(options.window.map(|side| side as f32));
    let native = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("Wayfield", native, App::creator(options.clone())).map_err(unavailable)
}

fn unavailable(cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("the viewer found no display or no graphics adapter. {ADVICE}\ncause: {cause}")
}

fn screenshot(options: &Options, path: &Path) -> anyhow::Result<()> {
    let is_png = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    ensure!(is_png, "{}: the name of a screenshot must end in .png", path.display());
    wayfield_io::check_files([path], &options.map)?;
    let mut viewer = Viewer::new(options);
    viewer.settle();
    if let Some(Notice::Failed(reason)) = viewer.notice {
        bail!(reason);
    }
    viewer.race.iter_mut().for_each(|race| race.steps = f64::MAX);

    let mut renderer = Renderer::new(pollster::block_on(headless_gpu()).map_err(unavailable)?);
    let (frames, [width, height]) = (viewer.frames(), options.window);
    let draw = |frame| {
        let mut canvas = Canvas::new(&renderer.gpu, [width / frames.len() as u32, height]);
        renderer.draw(frame, &mut canvas);
        canvas
    };
    let canvases: Vec<Canvas> = frames.iter().map(draw).collect();
    let mut pixels = Some(renderer.gpu.read(&canvases.iter().collect::<Vec<_>>()));
    renderer.gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
    let image = Pending::take(&mut pixels).flatten().context("the adapter gave no picture")?;
    Ok(write(path, png(&image))?)
}

async fn headless_gpu() -> anyhow::Result<Gpu> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = instance.request_adapter(&Default::default()).await?;
    let request =
        wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
    let (device, queue) = adapter.request_device(&request).await?;
    Ok(Gpu { device, queue })
}

/// What the user will choose, unless they cancel.
pub trait Choice<T>: Future<Output = Option<T>> + Send + 'static {}
impl<T, F: Future<Output = Option<T>> + Send + 'static> Choice<T> for F {}

pub fn spawn(task: impl Future<Output = ()> + Send + 'static) {
    std::thread::spawn(|| pollster::block_on(task));
}

pub fn dropped(files: Vec<egui::DroppedFileHandle>) -> impl Choice<Source> {
    std::future::ready(files.first().map(|file| Source::Path(file.path().into())))
}

pub fn choose_source() -> impl Choice<Source> {
    let extensions = wayfield_io::Format::EXTENSIONS.map(|(extension, _)| extension);
    let file = AsyncFileDialog::new().add_filter("Maps", &extensions).pick_file();
    async { Some(Source::Path(file.await?.into())) }
}

pub fn choose_path(name: &'static str) -> impl Choice<PathBuf> {
    let file = AsyncFileDialog::new().set_file_name(name).save_file();
    async { Some(file.await?.into()) }
}

pub fn save(viewer: &mut Viewer, path: PathBuf) {
    viewer.save(path);
}

pub fn write(path: &Path, bytes: Vec<u8>) -> Result<(), wayfield_io::Error> {
    wayfield_io::write_atomically(path, |file| file.write_all(&bytes))
}

pub fn announce(context: &egui::Context, title: &str, _is_unsaved: bool) {
    context.send_viewport_cmd(egui::ViewportCommand::Title(title.into()));
}

/// The address of a page that shows the world of `design`.
pub fn link(_design: &Design) -> Option<String> {
    None
}
