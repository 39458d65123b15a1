//! Files and pictures, through the public interface.

mod fuzz;
mod images;
mod marks;
mod movingai;
mod pictures;
mod reading;
mod scenes;
mod streets;
mod tables;
mod tiled;
mod writing;
