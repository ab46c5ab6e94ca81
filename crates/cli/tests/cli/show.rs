//! `show`, in the terminal and as SVG.

use crate::support::{Desk, finish, published};

const EXAMPLES: [(&str, &str); 4] = [
    ("cleaner", "cleaner/official-2.in"),
    ("warp-robot", "warp-robot/official.in"),
    ("diagonal", "diagonal/official-1.in"),
    ("sudoku", "sudoku/official-2.in"),
];

pub(crate) fn open_room(side: usize) -> String {
    format!(
        "{side} {side}\n{0} {0} 0\n{1}",
        side / 2,
        format!("{}\n", "0 ".repeat(side)).repeat(side)
    )
}

#[test]
fn snapshots() {
    let desk = Desk::new();
    for (problem, file) in EXAMPLES {
        desk.write("input", published(file));
        // Which of several best starts is drawn is unspecified.
        let start = if problem == "warp-robot" { "--start 3,1,south" } else { "" };
        insta::assert_snapshot!(
            problem,
            desk.run(&format!("show {problem} input {start}")).success()
        );
        desk.run(&format!("show {problem} input {start} --svg out.svg")).success();
        insta::assert_snapshot!(format!("{problem}-svg"), desk.read("out.svg"));
    }
    insta::assert_snapshot!("dense", desk.pipe("show cleaner", &open_room(36)).success());
}

#[test]
fn a_board_and_a_start_can_be_picked() {
    let desk = Desk::new();
    desk.write("boards", published("warp-robot/official.in"));
    let best = desk.run("show warp-robot boards");
    assert!(best.err.contains("first of 4 boards") && best.out.starts_with("Warp robot: 9 cells"));
    for (start, score) in [("0,0,east", 6), ("3,1,2", 9), ("4,0,E", 4)] {
        let text = desk.run(&format!("show warp-robot boards --board 1 --start {start}")).success();
        assert!(text.starts_with(&format!("Warp robot: {score} cells")), "{text}");
    }
    desk.run("show warp-robot boards --board 5").assert_refused("holds 4");
    desk.run("show warp-robot boards --start 9,9,n").assert_refused("--start");
    desk.run("show warp-robot boards --start 0,0,up").assert_refused("heading");
    assert!(desk.pipe("show warp-robot", "5 5\n5 5\n").success().contains("no floor"));
}

#[test]
fn large_inputs_are_cropped_or_refused() {
    let desk = Desk::new();
    desk.write("room", open_room(400)).write("hall", open_room(1001));
    assert!(desk.run("show cleaner room").success().contains("Cropped to rows 150–249"));
    desk.run("show cleaner room --svg out.svg").success();
    assert!(desk.read("out.svg").len() < 1_000_000);
    desk.run("show cleaner room --html out.html").assert_refused("--svg draws a cropped view");
    desk.run("show cleaner hall").assert_refused("too many to draw");
}

#[test]
fn only_its_own_pictures_are_replaced() {
    let desk = Desk::new();
    desk.write("matrix", "[[1.50,2]]")
        .run("show diagonal matrix --svg matrix")
        .assert_refused("not a picture");
    assert!(desk.run("show diagonal matrix").success().contains("1.50"));
    for _ in 0..2 {
        desk.run("show diagonal matrix --svg a.svg --html a.html").success();
    }
    let page = desk.read("a.html");
    desk.run("show diagonal matrix --svg ./a.html --html a.html").assert_refused("the same file");
    desk.run("show diagonal matrix --svg new --html ./new").assert_refused("the same file");
    assert!(desk.read("a.html") == page && !desk.path("new").exists());
}

#[test]
fn an_empty_matrix_is_refused() {
    let desk = Desk::new();
    for empty in ["[]", "[[]]", "[[],[]]"] {
        desk.write("empty", empty).run("show diagonal empty").assert_refused("nothing to draw");
        desk.run("check diagonal --case empty -- none").assert_refused("at least one value");
    }
}

#[test]
fn arguments_are_echoed_as_text() {
    let desk = Desk::new();
    for words in [&["show", "a\x1b[2J"][..], &["--\x1b[2J"], &["show", "sudoku", "a\nb\u{2066}"]] {
        let err = finish(desk.command("").args(words).env("CLICOLOR_FORCE", "1"), "").err;
        let is_raw = ["\x1b[2J", "a\nb", "\u{2066}"].iter().any(|raw| err.contains(raw));
        assert!(!is_raw && err.contains('\u{fffd}'), "{err:?}");
    }
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let desk = Desk::new();
    let has_colour = |variable| {
        finish(desk.command("show diagonal").env_remove("NO_COLOR").env(variable, "1"), "[[1,2]]")
            .success()
            .contains('\x1b')
    };
    assert!(has_colour("CLICOLOR_FORCE") && !has_colour("NO_COLOR"));
}
