//! `wayfield completions`

use std::io::Write;

use clap::CommandFactory;

use super::Status;
use crate::Cli;

const EXAMPLES: &str = "\
Examples:
  source <(wayfield completions bash)
  wayfield completions fish > ~/.config/fish/completions/wayfield.fish";

/// Print the script with which a shell completes these commands
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell that will read it
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> anyhow::Result<Status> {
        // The generator panics when a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "wayfield", &mut script);
        out.write_all(&script)?;
        Ok(Status::Done)
    }
}
