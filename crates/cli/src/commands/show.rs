//! `gridjudge show`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use gridjudge_verify::{
    Cleaner, CleanerCase, Diagonal, DiagonalCase, Problem as _, Sudoku, SudokuCase, WarpRobot,
    WarpRobotCase,
};
use gridjudge_warp_robot::{Heading, Pose};

use super::{Problem, Reading, input, note, output};
use crate::draw::{self, Scene, Staged};
use crate::read;

/// Beyond these, even a cropped picture would need too much memory.
const MOST_CELLS: usize = 1_000_000;
const MOST_MOVES: usize = 2_000_000;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  gridjudge show cleaner room.txt
  gridjudge show warp-robot boards.txt --board 2 --start 3,1,south --html run.html
  echo '[[1,2,3],[4,5,6]]' | gridjudge show diagonal --svg zigzag.svg")]
pub(super) struct Args {
    problem: Problem,
    /// The input; none or `-` means stdin
    file: Option<PathBuf>,
    /// Write a page that plays the run
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a still picture
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Of a file with many boards, draw this one, counting from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    board: Option<u32>,
    /// warp-robot: draw the run from here, not the best one. A heading is 0-3 or its name
    #[arg(long, value_name = "ROW,COLUMN,HEADING", value_parser = pose)]
    start: Option<Pose>,
    /// warp-robot: the reading of rule W7 [default: stop]
    #[arg(long)]
    rewarp: Option<Reading>,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    args.problem.accepts(Problem::WarpRobot, "--rewarp", args.rewarp.is_some())?;
    args.problem.accepts(Problem::WarpRobot, "--start", args.start.is_some())?;
    ensure!(args.html.is_none() || args.html != args.svg, "--html and --svg name the same file");
    let scene = match args.problem {
        Problem::Cleaner => cleaner(args),
        Problem::WarpRobot => warp_robot(args),
        Problem::Diagonal => diagonal(args),
        Problem::Sudoku => sudoku(args),
    }?;
    if let Some(path) = &args.html {
        output::picture(path, &draw::page(&scene, &[])?)?;
    }
    if let Some(path) = &args.svg {
        output::picture(path, &draw::svg(&scene))?;
    }
    if args.html.is_none() && args.svg.is_none() {
        write!(anstream::stdout(), "{}", draw::terminal(&scene, output::space()))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn cleaner(args: &Args) -> anyhow::Result<Scene> {
    let input = input::with(args.file.as_deref(), read::cleaner)?;
    args.pick(1)?;
    check_size(input.room().rows() * input.room().columns())?;
    ensure!(
        input.trace().nth(MOST_MOVES).is_none(),
        "the run has more than {MOST_MOVES} moves, too many to draw; `solve` answers it"
    );
    Ok(Cleaner.scene(&CleanerCase::from_input(&input)))
}

fn warp_robot(args: &Args) -> anyhow::Result<Scene> {
    let boards = input::with(args.file.as_deref(), read::warp_robot)?.boards;
    let board = &boards[args.pick(boards.len())?];
    check_size(board.rows() * board.columns())?;
    let (case, reading) = (WarpRobotCase::from_board(board), args.rewarp.unwrap_or(Reading::Stop));
    let walk = |reading: Reading| match args.start {
        Some(start) => reading.problem().walk_from(&case, start).context("--start cannot be used"),
        None => Ok(reading.problem().walk(&case)),
    };
    let walks = [walk(Reading::Stop)?, walk(Reading::Again)?];
    let mut scene = WarpRobot::stage(&case, &walks[reading as usize]);
    let [stop, again] = walks.map(|walk| walk.count());
    if stop != again {
        scene.note(format!(
            "This is --rewarp {}: W7 gives {stop} as stop, and {again} as again.",
            reading.name()
        ));
    }
    Ok(scene)
}

fn diagonal(args: &Args) -> anyhow::Result<Scene> {
    let matrix = input::with(args.file.as_deref(), read::diagonal)?;
    args.pick(1)?;
    check_size(matrix.rows * matrix.columns)?;
    let mut scene = Diagonal.scene(&DiagonalCase::numbered(matrix.rows, matrix.columns));
    scene.relabel(&matrix.values());
    Ok(scene)
}

fn sudoku(args: &Args) -> anyhow::Result<Scene> {
    let (mut count, mut wanted) = (0, None);
    input::sudoku_boards(args.file.as_deref(), |board| {
        count += 1;
        if count == args.board.unwrap_or(1) as usize {
            wanted = Some(SudokuCase::from_board(board));
        }
    })?;
    args.pick(count)?;
    Ok(Sudoku.scene(&wanted.context("there is no board")?))
}

impl Args {
    /// The index of the board to draw.
    fn pick(&self, count: usize) -> anyhow::Result<usize> {
        let number = self.board.unwrap_or(1) as usize;
        ensure!(
            number <= count,
            "there is no board {number}: {} holds {count}",
            input::name(self.file.as_deref())
        );
        if self.board.is_none() && count > 1 {
            note(format_args!("this is the first of {count} boards; --board N picks another"));
        }
        Ok(number - 1)
    }
}

fn check_size(cells: usize) -> anyhow::Result<()> {
    ensure!(
        cells <= MOST_CELLS,
        "{cells} cells are too many to draw: the limit is {MOST_CELLS}; `solve` answers it"
    );
    Ok(())
}

fn pose(text: &str) -> anyhow::Result<Pose> {
    let words: Vec<_> = text.split([',', ' ', '(', ')']).filter(|word| !word.is_empty()).collect();
    let [row, column, heading] = words[..] else {
        anyhow::bail!("expected a row, a column and a heading, such as 3,1,south");
    };
    let heading = heading.to_lowercase();
    let mut names = draw::HEADINGS.iter().zip(Heading::ALL);
    let heading =
        names.find(|(name, it)| name.starts_with(&heading) || it.number().to_string() == heading);
    let (_, heading) =
        heading.context("the heading must be north, east, south or west, or 0 to 3")?;
    let number = |word: &str| {
        word.parse().ok().with_context(|| format!("`{word}` is not a row or column number"))
    };
    Ok(Pose::new(number(row)?, number(column)?, heading))
}
