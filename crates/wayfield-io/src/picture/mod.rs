//! Pictures. A world and its overlay become one [`Drawing`], which every picture format renders.

mod animation;
mod color;
mod contact_sheet;
mod drawing;
mod overlay;
mod palette;
pub(crate) mod png;
mod shading;
mod street_map;
pub(crate) mod svg;
mod terminal;
mod terrain;
mod traffic;

pub use animation::Animation;
pub use contact_sheet::ContactSheet;
pub(crate) use drawing::Drawing;
pub use overlay::{Overlay, Route};
pub use terminal::Terminal;
pub(crate) use terrain::corners;
