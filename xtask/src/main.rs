//! The workspace's tasks, run as `cargo xtask COMMAND`. Each command is one module.

mod ci;

use std::path::Path;

use clap::Parser;
use xshell::Shell;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "The workspace's tasks")]
enum Command {
    /// Run everything that must pass before a change lands
    Ci,
}

fn main() -> anyhow::Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(root());
    match Command::parse() {
        Command::Ci => ci::run(&shell),
    }
}

/// The workspace's top folder.
fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}
