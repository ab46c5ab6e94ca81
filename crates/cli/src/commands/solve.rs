//! `gridjudge solve`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use gridjudge_diagonal::{Direction, Matrix, traverse_into};
use gridjudge_sudoku::{Conflict, Unit};
use serde_json::{Value, json};

use super::{Problem, Reading, input, note};
use crate::read::{self, Found, SudokuOptions};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  gridjudge solve cleaner room.txt
  echo '[[1,2,3],[4,5,6]]' | gridjudge solve diagonal
  gridjudge solve sudoku puzzles.csv --explain")]
pub(super) struct Args {
    problem: Problem,
    /// The input; none or `-` means stdin
    file: Option<PathBuf>,
    /// warp-robot: the reading of rule W7 [default: stop]
    #[arg(long)]
    rewarp: Option<Reading>,
    /// sudoku: list each conflict
    #[arg(long)]
    explain: bool,
    /// sudoku: where lines hold a puzzle and its solution, judge the second
    #[arg(long)]
    second: bool,
    /// Print the answers and their details as one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    args.problem.accepts(Problem::WarpRobot, "--rewarp", args.rewarp.is_some())?;
    args.problem.accepts(Problem::Sudoku, "--explain", args.explain)?;
    args.problem.accepts(Problem::Sudoku, "--second", args.second)?;
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match args.problem {
        Problem::Cleaner => cleaner(args, &mut out),
        Problem::WarpRobot => warp_robot(args, &mut out),
        Problem::Diagonal => diagonal(args, &mut out),
        Problem::Sudoku => sudoku(args, &mut out),
    }?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn cleaner(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let input = input::with(args.file.as_deref(), read::cleaner)?;
    if !args.json {
        return Ok(writeln!(out, "{}", input.count())?);
    }
    let mut trace = input.trace();
    let moves = trace.by_ref().count();
    let [start, end] =
        [input.start(), trace.pose()].map(|it| pose(it.row(), it.column(), it.heading().number()));
    let report = json!({"problem": "cleaner", "answer": trace.cleaned(), "moves": moves, "start": start, "end": end});
    Ok(writeln!(out, "{report}")?)
}

fn warp_robot(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let input = input::with(args.file.as_deref(), read::warp_robot)?;
    let reading = args.rewarp.unwrap_or(Reading::Stop);
    let mut boards = Vec::new();
    for (number, board) in (1..).zip(&input.boards) {
        let (best, again) = match args.rewarp {
            Some(_) => (board.best(reading.problem().rewarp()), None),
            None => {
                let (stop, again) = board.best_both();
                (stop, Some(again.score()))
            }
        };
        let other = again.filter(|&score| score != best.score());
        if let Some(other) = other {
            let score = best.score();
            note(format_args!(
                "board {number} depends on the reading of W7: {score} with --rewarp stop (the \
                 default), {other} with --rewarp again"
            ));
        }
        if args.json {
            let start = best.start().map(|it| pose(it.row(), it.column(), it.heading().number()));
            boards.push(json!({"answer": best.score(), "start": start, "other_answer": other}));
        } else if input.has_count {
            writeln!(out, "#{number} {}", best.score())?;
        } else {
            writeln!(out, "{}", best.score())?;
        }
    }
    if args.json {
        writeln!(
            out,
            "{}",
            json!({"problem": "warp-robot", "rewarp": reading.name(), "boards": boards})
        )?;
    }
    Ok(())
}

fn diagonal(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let matrix = input::with(args.file.as_deref(), read::diagonal)?;
    let (values, read::Matrix { rows, columns, .. }) = (matrix.values(), &matrix);
    let mut order = vec![""; values.len()];
    traverse_into(Matrix::new(&values, *rows, *columns)?, Direction::UpRight, &mut order)?;
    if args.json {
        let answer = order.into_iter().map(json_number).collect::<Vec<_>>().join(",");
        writeln!(
            out,
            r#"{{"problem":"diagonal","rows":{rows},"columns":{columns},"answer":[{answer}]}}"#
        )?;
    } else {
        writeln!(out, "[{}]", order.join(","))?;
    }
    Ok(())
}

fn sudoku(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let options = SudokuOptions { wants_boards: args.explain || args.json, second: args.second };
    let (mut before, mut lines) = (r#"{"problem":"sudoku","boards":["#, Vec::new());
    let sink = |found: Found<'_>| {
        match found {
            Found::Verdicts(verdicts) => out.write_all(verdict_lines(verdicts, &mut lines))?,
            Found::Board { board, line } if args.json => {
                let conflicts: Value = board.conflicts().map(conflict).collect();
                let report =
                    json!({"answer": board.is_valid(), "line": line, "conflicts": conflicts});
                write!(out, "{}{report}", std::mem::replace(&mut before, ","))?;
            }
            Found::Board { board, .. } => {
                writeln!(out, "{}", board.is_valid())?;
                if args.explain {
                    board.conflicts().try_for_each(|conflict| writeln!(out, "  {conflict}"))?;
                }
            }
        }
        anyhow::Ok(())
    };
    input::with(args.file.as_deref(), |input, notes| read::sudoku(input, options, notes, sink))?;
    Ok(write!(out, "{}", if args.json { "]}\n" } else { "" })?)
}

/// Without a branch per board, which would cost more than validating it.
fn verdict_lines<'a>(verdicts: &[bool], buffer: &'a mut Vec<u8>) -> &'a [u8] {
    buffer.resize(6 * verdicts.len() + 2, 0);
    let mut end = 0;
    for &verdict in verdicts {
        buffer[end..end + 8].copy_from_slice([b"false\n  ", b"true\n   "][usize::from(verdict)]);
        end += 6 - usize::from(verdict);
    }
    &buffer[..end]
}

fn pose(row: usize, column: usize, heading: u8) -> Value {
    json!({"row": row, "column": column, "heading": heading})
}

fn conflict(conflict: Conflict) -> Value {
    let (unit, index) = match conflict.unit() {
        Unit::Row(index) => ("row", index),
        Unit::Column(index) => ("column", index),
        Unit::Box(index) => ("box", index),
    };
    let cells: Vec<_> = conflict.cells().collect();
    json!({"digit": conflict.digit(), "unit": unit, "index": index, "cells": cells})
}

/// The same digits in JSON's stricter syntax, which has no `+1`, `007`, `1.` or `.5`.
fn json_number(written: &str) -> String {
    let (sign, unsigned) = written.strip_prefix('-').map_or(("", written), |rest| ("-", rest));
    let (mantissa, exponent) =
        unsigned.split_at(unsigned.find(['e', 'E']).unwrap_or(unsigned.len()));
    let mantissa = mantissa.trim_start_matches(['+', '0']).trim_end_matches('.');
    let zero = if mantissa.is_empty() || mantissa.starts_with('.') { "0" } else { "" };
    format!("{sign}{zero}{mantissa}{exponent}")
}
