//! Installs the command, and uses it far from the checkout.

use std::path::Path;

use anyhow::ensure;
use xshell::{Shell, cmd};

use crate::{PYTHON, has_tool, root, target_folder};

/// `source` holds the arguments of `cargo install` that say where from.
pub(super) fn check(shell: &Shell, source: &[&str], target: &Path) -> anyhow::Result<()> {
    let home = shell.create_temp_dir()?;
    let home = home.path();
    cmd!(shell, "cargo install --quiet --debug --root {home} --target-dir {target} {source...}")
        .run()?;
    try_out(shell, &home.join("bin/gridjudge"))
}

/// Installs the last commit, as someone who has only the repository's address would.
pub(super) fn check_from_git(shell: &Shell) -> anyhow::Result<()> {
    let url = format!("file://{}", root().display());
    check(shell, &["--locked", "--git", &url, "gridjudge"], &target_folder())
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
        judge_described(shell, gridjudge)?;
    }
    Ok(())
}

/// A problem of the user's needs the description crate and the runners' scripts to be in the binary.
fn judge_described(shell: &Shell, gridjudge: &Path) -> anyhow::Result<()> {
    let solution =
        |answer| format!("input()\na = list(map(int, input().split()))\nprint({answer})\n");
    shell.write_file("max.problem", "n\na[n]\n\n1 <= n <= 5\n-3 <= a <= 3\n")?;
    shell.write_file("brute.py", solution("sorted(a)[-1]"))?;
    shell.write_file("right.py", solution("max(a)"))?;
    shell.write_file("wrong.py", solution("max(a + [0])"))?;
    let flags = ["--reference", "brute.py", "--budget", "0", "--no-cache", "--json"];
    for (file, wanted) in
        [("right.py", r#""verdict":"pass""#), ("wrong.py", r#""input":"1\n-1\n""#)]
    {
        let report = cmd!(shell, "{gridjudge} check max.problem {file} {flags...}");
        let report = report.ignore_status().read()?;
        ensure!(report.contains(wanted), "the installed `check` misjudged {file}: {report}");
    }
    Ok(())
}
