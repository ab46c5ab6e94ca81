//! Installs the command, and uses it far from the checkout.

use std::path::Path;

use anyhow::ensure;
use xshell::{Shell, cmd};

use crate::{PYTHON, has_tool};

/// `source` holds the arguments of `cargo install` that say where from.
pub(super) fn check(shell: &Shell, source: &[&str], target: &Path) -> anyhow::Result<()> {
    let home = shell.create_temp_dir()?;
    let home = home.path();
    cmd!(shell, "cargo install --quiet --debug --root {home} --target-dir {target} {source...}")
        .run()?;
    try_out(shell, &home.join("bin/gridjudge"))
}

/// Solves, draws and checks with an installed command, in an empty folder.
pub(crate) fn try_out(shell: &Shell, gridjudge: &Path) -> anyhow::Result<()> {
    let desk = shell.create_temp_dir()?;
    let _folder = shell.push_dir(desk.path());
    let answer = |words: &[&str]| {
        cmd!(shell, "{gridjudge} {words...}").stdin("[[1,2],[3,4],[5,6]]").ignore_status().read()
    };
    ensure!(answer(&["solve", "diagonal"])? == "[1,2,3,5,4,6]", "the installed `solve` is wrong");
    ensure!(answer(&["show", "diagonal"])?.contains('↙'), "the installed `show` drew nothing");
    if has_tool(PYTHON)? {
        shell.write_file("yes.py", "def isValidSudoku(board): return True")?;
        ensure!(
            answer(&["check", "sudoku", "yes.py", "--no-cache"])?.starts_with("Wrong answer"),
            "the installed `check` missed a bug"
        );
    }
    Ok(())
}
