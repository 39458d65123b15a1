//! The generators, through the public interface.

mod cities;
mod golden;
mod measures;
mod paths;
