//! The robot cleaner.

mod marks;
pub(super) mod read;
mod scene;
mod teach;

use std::io::Write;
use std::time::Duration;

use anyhow::ensure;
use gridjudge_run::Site;
use gridjudge_verify::{Cleaner, CleanerCase, Source};
use serde_json::json;

use super::flags::Flags;
use super::format::{Format, json_pose, plain_number};
use super::input::Input;
use super::input::compare_readers;
use super::problem::Problem;
use super::staging::{self, Staged};
use crate::draw::Scene;

/// Beyond this, even a cropped picture would need too much memory.
const MAX_MOVES: u64 = 2_000_000;

impl Format for Cleaner {
    const SITE: Site = Site::Baekjoon;
    const LIMITS: Option<(Duration, u64)> = Some((Duration::from_secs(2), 512 << 20));
    const CORE: [(Source, usize); 5] = [
        (Source::Trap, 56),
        (Source::Exhaustive, 24),
        (Source::Random, 60),
        (Source::Largest, 7),
        (Source::Sweep, 575),
    ];

    fn text(answer: &usize) -> String {
        answer.to_string()
    }

    fn value(text: &str) -> Option<usize> {
        text.trim().parse().ok()
    }

    fn answer(_: usize, line: &str) -> Option<usize> {
        plain_number(line)
    }
}

impl Problem for Cleaner {
    fn read_cases(input: &mut Input<'_>) -> anyhow::Result<Vec<CleanerCase>> {
        Ok(rooms(input)?.iter().map(CleanerCase::from_input).collect())
    }

    fn solve(input: &mut Input<'_>, flags: &Flags, out: &mut impl Write) -> anyhow::Result<()> {
        for case in rooms(input)? {
            if !flags.json {
                writeln!(out, "{}", case.count())?;
                continue;
            }
            let run = case.run();
            let (answer, moves) = (run.cleaned(), run.moves());
            let [start, end] = [case.start(), run.end()]
                .map(|pose| json_pose(pose.row(), pose.column(), pose.heading().number()));
            let report = json!({"problem": "cleaner", "answer": answer, "moves": moves, "start": start, "end": end});
            writeln!(out, "{report}")?;
        }
        Ok(())
    }

    fn show(input: &mut Input<'_>, flags: &Flags) -> anyhow::Result<Scene> {
        let rooms = rooms(input)?;
        let case = &rooms[input.pick(flags.board, rooms.len())?];
        staging::check_size(case.room().rows() * case.room().columns())?;
        ensure!(
            case.run().moves() <= MAX_MOVES,
            "the run has more than {MAX_MOVES} moves, too many to draw; `solve` answers it"
        );
        Ok(Self.scene(&CleanerCase::from_input(case)))
    }

    fn check_reader(text: &str) -> bool {
        compare_readers(text, read::fast, read::general)
    }
}

fn rooms(input: &mut Input<'_>) -> anyhow::Result<Vec<gridjudge_cleaner::Input>> {
    let (_, rooms) = input.read(read::read)?;
    rooms.check(&mut input.notes, |room| room.count().to_string());
    Ok(rooms.all)
}
