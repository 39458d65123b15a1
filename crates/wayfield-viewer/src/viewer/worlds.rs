//! Generating, opening and saving worlds, so that no edit is lost unasked.

use std::path::{Path, PathBuf};

use wayfield::Grid;
use wayfield_gen::World;
use wayfield_io::{Dropped, LoadOptions, Overlay};

use super::Viewer;
use crate::{Design, Error, Origin, stage::Stage, work::Pending};

/// A file to open.
#[derive(Clone, Debug)]
pub enum Source {
    /// One on this computer.
    Path(PathBuf),
    /// The names and contents of those that a browser has read: a map, and any that it names.
    Bytes(Vec<(String, Vec<u8>)>),
}

/// A line for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Something was done.
    Done(String),
    /// Something could not be done, or not wholly.
    Failed(String),
}

/// An answer to the question about unsaved edits. [Saving](Viewer::save) answers it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Go on, and lose the edits.
    Discard,
    /// Keep the world as it is.
    Cancel,
}

/// Something that ends the present world.
enum Intent {
    Generate,
    Open(Source),
    Quit,
}

/// A new world, and what the user should know of it.
type Loaded = (Stage, Option<Notice>);

/// A file that was written.
struct Saved {
    name: String,
    dropped: Dropped,
    /// The version of the map that opening the file gives back, if it gives one back.
    version: Option<u64>,
}

pub(super) struct Worlds {
    /// The design that was last acted on.
    design: Design,
    /// How to read the formats that leave a choice.
    reading: LoadOptions,
    /// What waits for an answer.
    question: Option<Intent>,
    loading: Option<Pending<Result<Loaded, Error>>>,
    saving: Option<Pending<Result<Saved, Error>>>,
    has_quit: bool,
}

impl Worlds {
    pub fn new(design: Design, reading: LoadOptions) -> Self {
        Self { design, reading, question: None, loading: None, saving: None, has_quit: false }
    }
}

impl Viewer {
    /// Generates the world of [`design`](Self::design), even if that has not changed.
    pub fn generate(&mut self) {
        self.intend(Intent::Generate);
    }

    /// Opens a file. If it cannot be read, the present world stays.
    pub fn open(&mut self, source: Source) {
        self.intend(Intent::Open(source));
    }

    /// Opens the file that the reading options were given for.
    pub(super) fn open_first(&mut self, path: PathBuf) {
        let (reading, seed) = (self.worlds.reading.clone(), self.design.seed);
        let open = move || Ok((Source::Path(path).open(&reading, seed)?, None));
        self.worlds.loading = Some(Pending::spawn(open));
    }

    /// Asks to close the viewer.
    pub fn quit(&mut self) {
        self.intend(Intent::Quit);
    }

    /// Whether the window may close.
    pub fn has_quit(&self) -> bool {
        self.worlds.has_quit && self.worlds.saving.is_none()
    }

    /// Whether there are edits that no file holds.
    pub fn is_unsaved(&self) -> bool {
        self.stage.history.version() != self.stage.saved
    }

    /// Whether something waits for the user to say what becomes of unsaved edits.
    pub fn is_asking(&self) -> bool {
        self.worlds.question.is_some()
    }

    /// Answers the question about unsaved edits.
    pub fn answer(&mut self, answer: Answer) {
        match (self.worlds.question.take(), answer) {
            (Some(intent), Answer::Discard) => self.carry_out(intent),
            _ => self.design = self.worlds.design,
        }
    }

    /// The slow work that is under way, if any.
    pub fn activity(&self) -> Option<&'static str> {
        let Worlds { loading, saving, .. } = &self.worlds;
        let activities = [(loading.is_some(), "Building the world"), (saving.is_some(), "Saving")];
        activities.into_iter().find_map(|(is_busy, name)| is_busy.then_some(name))
    }

    /// Writes the world in the format that the extension of `path` names.
    pub fn save(&mut self, path: PathBuf) {
        let (world, version) = (self.stage.world_to_save(), self.stage.history.version());
        self.worlds.saving = Some(Pending::spawn(move || {
            let dropped = wayfield_io::save_map(&path, &world)?;
            let version = gives_back(&path, &world).then_some(version);
            Ok(Saved { name: file_name(&path), dropped, version })
        }));
    }

    /// Hands the world as a scene file to `download`, where there is no disk to write to.
    pub fn download(&mut self, name: &str, download: impl FnOnce(&[u8])) {
        let bytes = wayfield_io::save_bytes(name, &self.stage.world_to_save(), &Overlay::default());
        let version = Some(self.stage.history.version());
        let saved = Saved { name: name.into(), dropped: Dropped::default(), version };
        self.finish_saving(
            bytes.map(|bytes| download(&bytes)).map(|()| saved).map_err(Error::from),
        );
    }

    pub(super) fn is_world_leaving(&self) -> bool {
        self.worlds.loading.is_some() || self.is_asking()
    }

    pub(super) fn update_worlds(&mut self) {
        if let Some(saved) = Pending::take(&mut self.worlds.saving) {
            self.finish_saving(saved);
        }
        match Pending::take(&mut self.worlds.loading) {
            Some(Ok((stage, notice))) => {
                self.notice = notice.or(self.notice.take());
                self.enter(stage);
            }
            Some(Err(error)) => self.notice = Some(Notice::Failed(error.to_string())),
            None => {}
        }
        // As text too, since a setting of NaN never equals itself.
        let (wanted, last) = (&self.design, &self.worlds.design);
        if wanted != last && wanted.query() != last.query() && !self.is_world_leaving() {
            self.generate();
        }
    }

    fn finish_saving(&mut self, saved: Result<Saved, Error>) {
        let Saved { name, dropped, version } = match saved {
            Ok(saved) => saved,
            Err(error) => return self.notice = Some(Notice::Failed(error.to_string())),
        };
        self.stage.saved = version.unwrap_or(self.stage.saved);
        if self.is_asking() && !self.is_unsaved() {
            self.answer(Answer::Discard);
        }
        self.notice = Some(if version.is_none() && self.is_unsaved() {
            Notice::Failed(format!("{name} cannot hold your edits. Save a .wayfield file too."))
        } else if dropped.is_empty() {
            Notice::Done(format!("Saved {name}"))
        } else {
            Notice::Done(format!("Saved {name}, which leaves out: {dropped}"))
        });
    }

    fn intend(&mut self, intent: Intent) {
        if self.is_unsaved() {
            (self.worlds.question, self.notice) = (Some(intent), None);
        } else {
            self.carry_out(intent);
        }
    }

    fn carry_out(&mut self, intent: Intent) {
        let design = self.design;
        (self.worlds.design, self.notice) = (design, None);
        self.worlds.loading = Some(match intent {
            Intent::Quit => return self.worlds.has_quit = true,
            Intent::Open(source) => {
                let reading = self.worlds.reading.clone();
                Pending::spawn(move || source.open_somehow(&reading, design.seed))
            }
            Intent::Generate => Pending::spawn(move || {
                Ok((Stage::new(design.generate()?, Origin::Generated(design), design.seed)?, None))
            }),
        });
    }
}

impl Source {
    fn open(&self, reading: &LoadOptions, seed: u64) -> Result<Stage, Error> {
        let (world, name) = self.read(reading)?;
        Stage::new(world, Origin::File(name), seed)
    }

    /// Options that were given for one kind of file do not keep another kind from opening.
    fn open_somehow(&self, reading: &LoadOptions, seed: u64) -> Result<Loaded, Error> {
        let plain = LoadOptions::default();
        match self.open(reading, seed) {
            Err(Error::File(error)) if *reading != plain => {
                let notice = Notice::Failed(format!("Opened without the reading options: {error}"));
                Ok((self.open(&plain, seed).map_err(|_| error)?, Some(notice)))
            }
            opened => Ok((opened?, None)),
        }
    }

    fn read(&self, options: &LoadOptions) -> Result<(World, String), Error> {
        Ok(match self {
            Self::Path(path) => (wayfield_io::load(path, options)?, file_name(path)),
            Self::Bytes(files) => {
                let (names, files): (Vec<_>, Vec<_>) =
                    files.iter().map(|(name, bytes)| (&name[..], (&name[..], &bytes[..]))).unzip();
                (wayfield_io::load_files(&files, options)?, names.join(", "))
            }
        })
    }
}

/// Whether the file at `path` can be read as the walls and costs of `world`.
fn gives_back(path: &Path, World { grid, .. }: &World) -> bool {
    let cells = |grid: &Grid, cell| grid.is_walkable(cell).then(|| grid.cost(cell));
    let is_same = |copy: &Grid| {
        copy.bounds() == grid.bounds()
            && grid.bounds().cells().all(|at| cells(copy, at) == cells(grid, at))
    };
    // A table is written as costs, and has to be read so.
    let mut readings =
        [false, true].into_iter().map(|costs| LoadOptions { costs, ..Default::default() });
    path.is_file()
        && readings
            .any(|options| wayfield_io::load(path, &options).is_ok_and(|copy| is_same(&copy.grid)))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
