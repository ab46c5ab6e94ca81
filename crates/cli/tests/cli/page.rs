//! The page, in a real browser.

use std::process::Command;

use crate::show::open_room;
use crate::support::{Desk, finish, has_compiler_for, in_package, published, require, solution};

#[test]
#[ignore = "slow"]
fn pages_play_in_chromium() {
    let Some(mut node) = in_browser("page.cjs") else { return };
    let desk = Desk::new();
    for (name, problem, input) in [
        ("cleaner", "cleaner", published("cleaner/official-2.in")),
        ("warp-robot", "warp-robot", published("warp-robot/official.in")),
        ("diagonal", "diagonal", published("diagonal/official-1.in")),
        ("sudoku", "sudoku", published("sudoku/official-2.in")),
        ("largest", "cleaner", open_room(100)),
    ] {
        desk.pipe(&format!("show {problem} --html {name}.html"), &input).success();
    }
    desk.write("<i>.py", solution("cleaner.py", &[("(d + 3)", "(d + 1)")]))
        .check("cleaner <i>.py --budget 0 --html order.html");
    let late = solution("diagonal.py", &[("k % 2 == 0", "k % 2 == 0 or k == 7 < min(m, n)")]);
    desk.write("list.py", late).check("diagonal list.py --budget 0 --html list.html");
    desk.write("model.py", solution("sudoku.py", &[("columns[c], ", "")]))
        .check("sudoku model.py --budget 0 --html model.html");
    desk.write("pass.html", desk.read("model.html"))
        .write("model.py", solution("sudoku.py", &[]))
        .check("sudoku model.py --budget 0 --html pass.html");
    desk.write("markup.py", "print('</pre></script><i>{title}')")
        .check("cleaner markup.py --html markup.html");
    for (name, problem, source) in [
        ("crash", "cleaner", "n, m = map(int, input().split())\nprint([0][n])".to_owned()),
        ("endless", "cleaner", "n = 1\nwhile n: pass".to_owned()),
        ("long", "cleaner", "print('a long line of text ' * 99)".to_owned()),
        ("brackets", "diagonal", "def findDiagonalOrder(mat): return mat[0][0]".to_owned()),
        ("mixed", "warp-robot", solution("warp-robot.py", &[("and STOPS", "and len(board) % 2")])),
    ] {
        desk.write("a.py", source).check(&format!("{problem} a.py --budget 0 --html {name}.html"));
    }

    node.arg(desk.path(""));
    assert_eq!(finish(&mut node, "").success(), "15 pages\n");
}

/// The command for a script that drives Chromium. None if the test must be skipped.
pub(crate) fn in_browser(script: &str) -> Option<Command> {
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let browser = names.iter().find_map(|name| which::which(name).ok());
    let modules = in_package("../../.ci/node_modules");
    let is_ready = require("Chromium", browser.is_some())
        && require(
            "playwright-core, which `cargo xtask lint` installs,",
            modules.join("playwright-core").is_dir(),
        )
        && has_compiler_for("js")
        && has_compiler_for("py");
    let mut node = Command::new("node");
    node.arg(in_package("tests/cli").join(script)).arg(browser?).env("NODE_PATH", modules);
    is_ready.then_some(node)
}
