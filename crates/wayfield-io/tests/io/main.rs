//! Files and pictures, through the public interface.

mod movingai;
mod pictures;
mod streets;
mod writing;
