//! Bots, through the public interface.

mod edits;
mod endless;
mod independent;
mod orders;
mod plans;
mod rules;
mod saving;
