//! `gridjudge solve` on large files, against counting their lines or words.

use std::fmt::Display;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use gridjudge_cleaner::{Heading, Pose};
use gridjudge_verify::timing::inputs;
use gridjudge_verify::timing::{Race, Row};
use gridjudge_warp_robot::{Algorithm, Board, Rewarp};

use crate::table::Report;
use crate::{cleaner, gridjudge, sudoku};

/// A tenth of the Sudoku file.
const MAX_KILOBYTES: usize = 16_000;

pub(crate) fn run(report: &mut Report) {
    let (folder, random) = (tempfile::tempdir().unwrap(), &mut Rng::with_seed(1));
    let folder = folder.path();

    let lines = inputs::sudoku_lines(2_000_000);
    let verdicts: String =
        lines.as_chunks().0.iter().map(|line| format!("{}\n", sudoku::bitmasks(line))).collect();
    let sudoku = race(folder, ["sudoku", "2 million lines", "-l"], &lines, &verdicts);
    let mut capped = Command::new("sh");
    capped.args([
        "-c",
        &format!("ulimit -d {MAX_KILOBYTES} && exec \"$GRIDJUDGE\" solve sudoku input"),
    ]);
    assert!(
        capped.current_dir(folder).output().unwrap().stdout == verdicts.as_bytes(),
        "memory is not constant"
    );

    let warp = [
        ("random 4000²", inputs::random(4000, random)),
        ("serpentine 4000²", inputs::serpentine(4000, random)),
    ];
    let [random_board, serpentine] = warp.map(|(input, grid)| {
        let score = Algorithm::all()
            .find(|algorithm| algorithm.name() == "tracks")
            .unwrap()
            .best(&Board::from_rows(&grid).unwrap(), Rewarp::Stop)
            .score();
        let text = format!("1\n4000\n{}", written(&grid));
        race(folder, ["warp-robot", input, "-w"], text.as_bytes(), &format!("#1 {score}\n"))
    });

    let case = (inputs::open(4000, random), Pose::new(2000, 2000, Heading::North));
    let text = format!("4000 4000\n2000 2000 0\n{}", written(&case.0));
    let room = race(
        folder,
        ["cleaner", "open 4000²", "-w"],
        text.as_bytes(),
        &format!("{}\n", cleaner::plain_loop(&case)),
    );

    for (row, name) in
        [(&sudoku, "wc -l"), (&random_board, "wc -w"), (&serpentine, "wc -w"), (&room, "wc -w")]
    {
        report
            .ratio(&format!("`solve` {}: time over `{name}`", row.input), row.ratio("solve", "wc"));
    }
    let shuttle = shuttle(folder);
    report.ratio(
        "`solve` cleaner, shuttle 5×50,000: time with `--json` over without",
        shuttle.ratio("solve --json", "solve"),
    );
    report.table("The solve command", "ms", &[sudoku, random_board, serpentine, room, shuttle]);
}

/// The room of the cleaner's README, in which the moves grow with the square of the area.
fn shuttle(folder: &Path) -> Row {
    const HALF: usize = 25_000;
    let cell = |row, column: usize| match row {
        1 if column < HALF => (HALF - 1 - column) as u8 % 2,
        3 if column >= HALF => (column - HALF) as u8 % 2,
        _ => 0,
    };
    let grid: Vec<Vec<u8>> =
        (0..5).map(|row| (0..2 * HALF).map(|column| cell(row, column)).collect()).collect();
    fs::write(folder.join("input"), format!("5 {}\n0 {HALF} 2\n{}", 2 * HALF, written(&grid)))
        .unwrap();
    let solve = |flags: &[&str]| -> serde_json::Value {
        let output = gridjudge()
            .args(["solve", "cleaner", "input"])
            .args(flags)
            .current_dir(folder)
            .output();
        serde_json::from_slice(&output.unwrap().stdout).unwrap()
    };
    let expected = cleaner::plain_loop(&(grid, Pose::new(0, HALF, Heading::South)));
    let mut race = Race::new(serde_json::Value::Null, expected.into());
    race.add("solve", |answer| *answer = solve(&[]));
    race.add("solve --json", |answer| *answer = solve(&["--json"])["answer"].take());
    race.run("cleaner, shuttle 5×50,000", 1_000_000)
}

fn race(folder: &Path, [problem, input, flag]: [&str; 3], text: &[u8], expected: &str) -> Row {
    fs::write(folder.join("input"), text).unwrap();
    let solve = || {
        let mut command = gridjudge();
        command.args(["solve", problem, "input"]).current_dir(folder);
        command
    };
    assert!(solve().output().unwrap().stdout == expected.as_bytes(), "{problem} is wrong");
    let succeeds = |command: &mut Command| {
        let nowhere = || File::create("/dev/null").unwrap();
        command.stdout(nowhere()).stderr(nowhere()).status().unwrap().success()
    };
    let mut race = Race::new(false, true);
    race.add("solve", |done| *done = succeeds(&mut solve()));
    // In this locale `wc` is at its fastest.
    race.add("wc", |done| {
        *done = succeeds(
            Command::new("wc").args([flag, "input"]).env("LC_ALL", "C").current_dir(folder),
        );
    });
    race.run(&format!("{problem}, {input}"), 1_000_000)
}

fn written<T: Display>(grid: &[Vec<T>]) -> String {
    grid.iter()
        .map(|row| row.iter().map(T::to_string).collect::<Vec<_>>().join(" ") + "\n")
        .collect()
}
