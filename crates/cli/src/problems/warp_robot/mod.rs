//! The robot among triangles and warps.

pub(super) mod read;
mod scene;
mod teach;

use std::io::Write;
use std::time::Duration;

use anyhow::Context;
use gridjudge_run::Site;
use gridjudge_verify::engine::Answers;
use gridjudge_verify::{Source, WarpRobot, WarpRobotCase};
use serde_json::json;

use super::flags::{Flags, Reading};
use super::format::{Format, json_pose, plain_number};
use super::input::Input;
use super::input::compare_readers;
use super::problem::Problem;
use super::staging::{self, Staged};
use crate::draw::Scene;
use crate::read::check_memory;
use read::{Case, Header};
pub(crate) use scene::parse_pose;

/// What the search may need beside the board.
const BYTES_A_CELL: usize = 2;

impl Format for WarpRobot {
    const SITE: Site = Site::Other;
    const CASES_PER_INPUT: usize = 50;
    const CORE: [(Source, usize); 5] = [
        (Source::Trap, 300),
        (Source::Exhaustive, 40),
        (Source::Random, 400),
        (Source::Largest, 2),
        (Source::Sweep, 900),
    ];

    /// Brute force follows four runs from each floor cell, and the best score shows how long.
    fn is_cheap(case: &WarpRobotCase) -> bool {
        let (floor, score) = (floor(case), Self::STOP.quick_answer(case));
        floor * score <= 20_000 || score <= 16 || (floor <= 100 && case.board().len() == 100)
    }

    /// Each run may clear a whole table of marks, and enter each of its cells four times.
    fn work(case: &WarpRobotCase) -> Duration {
        let score = Self::STOP.quick_answer(case).max(Self::AGAIN.quick_answer(case));
        let cells = case.board().len().pow(2);
        let run = cells / 2 + 3 * (4 * score + 8);
        Duration::from_micros((20 * cells + 4 * floor(case) * run) as u64)
    }

    /// Each board has a short corridor in its last row, so brute force has little to do, and a
    /// reader that stops early gives another answer.
    fn largest_input() -> Vec<WarpRobotCase> {
        let board = |number: usize| {
            let mut board = vec![vec![5; 100]; 100];
            board[99][98 - number % 5..].fill(0);
            board[number][number] = 0;
            WarpRobotCase::new(&board).expect("it is a legal board")
        };
        (0..Self::CASES_PER_INPUT).map(board).collect()
    }

    fn reading(self) -> Option<&'static str> {
        Some(if self == Self::STOP { Reading::Stop } else { Reading::Again }.name())
    }

    fn input(cases: &[WarpRobotCase]) -> String {
        // Each is written as an input of its own, which starts with a count of 1.
        let boards = cases.iter().map(|case| case.to_string().split_off("1\n".len()));
        boards.fold(format!("{}\n", cases.len()), |input, board| input + &board + "\n")
    }

    fn label(number: usize) -> String {
        format!("#{number} ")
    }

    fn text(answer: &usize) -> String {
        answer.to_string()
    }

    fn value(text: &str) -> Option<usize> {
        text.trim().parse().ok()
    }

    fn answer(number: usize, line: &str) -> Option<usize> {
        let (label, score) = line.trim().split_once([' ', '\t'])?;
        plain_number(score).filter(|_| label == format!("#{number}"))
    }
}

impl Problem for WarpRobot {
    fn readings(flags: &Flags) -> Vec<Self> {
        flags.rewarp.map_or(vec![Self::STOP, Self::AGAIN], |reading| vec![reading.problem()])
    }

    fn read_cases(input: &mut Input<'_>) -> anyhow::Result<Vec<WarpRobotCase>> {
        let cases = cases(input, None)?;
        Ok(cases.iter().map(|case| WarpRobotCase::from_board(&case.board)).collect())
    }

    fn solve(input: &mut Input<'_>, flags: &Flags, out: &mut impl Write) -> anyhow::Result<()> {
        let cases = cases(input, flags.rewarp)?;
        let rewarp = flags.rewarp.unwrap_or(Reading::Stop);
        let mut before = format!(r#"{{"problem":"warp-robot","rewarp":"{rewarp}","boards":["#);
        for (number, Case { board, header }) in (1..).zip(&cases) {
            let (best, again) = match flags.rewarp {
                Some(reading) => (board.best(reading.problem().rewarp()), None),
                None => {
                    let (stop, again) = board.best_both();
                    (stop, Some(again.score()))
                }
            };
            let score = best.score();
            let other = again.filter(|&other| other != score);
            if let Some(other) = other {
                input.notes.push(format!(
                    "board {number} depends on the reading of W7: {score} with --rewarp stop (the \
                     default), {other} with --rewarp again"
                ));
            }
            if flags.json {
                let start = best
                    .start()
                    .map(|pose| json_pose(pose.row(), pose.column(), pose.heading().number()));
                let report = json!({"answer": score, "start": start, "other_answer": other});
                write!(out, "{}{report}", std::mem::replace(&mut before, ",".to_owned()))?;
            } else if let Header::Count(number) = *header {
                writeln!(out, "{}{score}", Self::label(number))?;
            } else {
                writeln!(out, "{score}")?;
            }
        }
        Ok(write!(out, "{}", if flags.json { "]}\n" } else { "" })?)
    }

    fn show(input: &mut Input<'_>, flags: &Flags) -> anyhow::Result<Scene> {
        let cases = cases(input, flags.rewarp)?;
        let board = &cases[input.pick(flags.board, cases.len())?].board;
        staging::check_size(board.rows() * board.columns())?;
        let case = WarpRobotCase::from_board(board);
        let walk = |problem: Self| match flags.start {
            Some(start) => problem.walk_from(&case, start).context("--start cannot be used"),
            None => Ok(staging::walk(problem, &case)),
        };
        let (stop, again) = (walk(Self::STOP)?, walk(Self::AGAIN)?);
        let reading = flags.rewarp.unwrap_or(Reading::Stop);
        let mut scene = Self::stage(&case, if reading == Reading::Stop { &stop } else { &again });
        let (stop, again) = (stop.count(), again.count());
        if stop != again {
            scene.note(format!(
                "This is --rewarp {reading}: W7 gives {stop} as stop, and {again} as again."
            ));
        }
        Ok(scene)
    }

    fn check_reader(text: &str) -> bool {
        compare_readers(text, read::fast, read::general)
    }
}

fn cases(input: &mut Input<'_>, reading: Option<Reading>) -> anyhow::Result<Vec<Case>> {
    let (_, cases) = input.read(read::read)?;
    let cells = cases.all.iter().map(|Case { board, .. }| board.rows() * board.columns());
    check_memory(cells.max().unwrap_or(0) * BYTES_A_CELL)?;
    let rewarp = reading.unwrap_or(Reading::Stop).problem().rewarp();
    cases.check(&mut input.notes, |case| case.board.best(rewarp).score().to_string());
    Ok(cases.all)
}

fn floor(case: &WarpRobotCase) -> usize {
    case.board().iter().flatten().filter(|&&cell| cell == 0).count()
}
