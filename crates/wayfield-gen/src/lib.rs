//! Worlds for Wayfield. The same settings and seed give the same world on any platform.

pub mod random;
mod world;

pub use world::World;
