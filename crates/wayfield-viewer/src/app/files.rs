//! File dialogs, dropped files and screenshots.

use std::{path::PathBuf, time::Duration};

use eframe::egui;
use image::RgbaImage;
use web_time::Instant;

use super::{picture::Picture, platform};
use crate::{Notice, Viewer, work::Pending};

/// A dialog that cannot open looks like one that was cancelled, but for its speed.
const QUICKEST_CANCEL: Duration = Duration::from_millis(250);
const NO_DIALOG: &str = "No file dialog opened. On Linux it takes a desktop portal or zenity.";

/// What the user has asked for.
#[derive(Clone, Copy)]
pub enum Request {
    Open,
    Save,
    Screenshot,
}

/// What is to be done once a dialog has closed.
type Sequel = Box<dyn FnOnce(&mut Viewer) + Send>;

#[derive(Default)]
pub struct Files {
    pub request: Option<Request>,
    dialogs: Vec<Option<Pending<Sequel>>>,
    screenshot: Option<Pending<Option<RgbaImage>>>,
}

impl Files {
    pub fn is_busy(&self) -> bool {
        !self.dialogs.is_empty() || self.screenshot.is_some()
    }

    pub fn update(&mut self, context: &egui::Context, viewer: &mut Viewer, picture: &Picture) {
        let dropped = context.input(|input| input.raw.dropped_files.clone());
        if !dropped.is_empty() {
            self.wait_for(platform::dropped(dropped), Viewer::open);
        }
        match self.request.take() {
            Some(Request::Open) => {
                self.wait_for(platform::choose_source(), Viewer::open);
            }
            Some(Request::Save) => {
                self.wait_for(platform::choose_path("world.wayfield"), platform::save)
            }
            Some(Request::Screenshot) => self.screenshot = Some(picture.read()),
            None => {}
        }
        if let Some(Some(image)) = Pending::take(&mut self.screenshot) {
            self.wait_for(platform::choose_path("wayfield.png"), move |viewer, path| {
                viewer.notice = Some(save_screenshot(path, &image));
            });
        }
        self.dialogs.iter_mut().filter_map(Pending::take).for_each(|sequel| sequel(viewer));
        self.dialogs.retain(Option::is_some);
    }

    fn wait_for<T: Send + 'static>(
        &mut self,
        choice: impl platform::Choice<T>,
        then: impl FnOnce(&mut Viewer, T) + Send + 'static,
    ) {
        let ((deliver, pending), opened) = (Pending::<Sequel>::promise(), Instant::now());
        platform::spawn(async move {
            match choice.await {
                Some(chosen) => deliver(Box::new(|viewer| then(viewer, chosen))),
                None if opened.elapsed() < QUICKEST_CANCEL => deliver(Box::new(|viewer| {
                    viewer.notice = Some(Notice::Failed(NO_DIALOG.into()));
                })),
                None => {}
            }
        });
        self.dialogs.push(Some(pending));
    }
}

fn save_screenshot(path: PathBuf, image: &RgbaImage) -> Notice {
    match platform::write(&path, png(image)) {
        Ok(()) => Notice::Done(format!("Wrote {}", path.display())),
        Err(error) => Notice::Failed(error.to_string()),
    }
}

pub fn png(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = image::codecs::png::PngEncoder::new(&mut bytes);
    image.write_with_encoder(encoder).expect("a picture in memory can be encoded");
    bytes
}
