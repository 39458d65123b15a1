//! Watch, edit and experiment with Wayfield's worlds in 3D, on the desktop and in a browser.
//!
//! [`Viewer`] holds all the state and does all that the controls do, with no window. It describes
//! each picture as a [`Frame`]. The `window` feature adds the thin layer that draws frames and
//! panels.
//!
//! The product is the program. This library serves its tests and benchmarks, and may change in any
//! release.

#[cfg(feature = "window")]
pub mod app;
mod camera;
mod crowd;
mod design;
mod edits;
mod error;
mod options;
mod overlay;
mod prepare;
mod race;
#[cfg(feature = "window")]
mod render;
mod route;
pub mod scene;
mod stage;
mod stamped;
mod viewer;
mod work;
mod world_options;

pub use camera::{Camera, Mode, Pose};
pub use crowd::{Crowd, Journey, Pace};
pub use design::{Design, Generator};
pub use options::{MAX_BOTS, Options, Show};
pub use overlay::{Overlay, Painting};
pub use prepare::Readiness;
pub use race::{Playback, Recording};
pub use route::{Route, Rules};
pub use stage::Origin;
pub use stamped::Stamped;
pub use viewer::{Answer, Button, Frame, Notice, Pointer, Source, Tool, Viewer};

use error::Error;
use scene::Scene;
