//! Valid Sudoku.

pub(super) mod read;
mod scene;
mod teach;

use std::io::Write;
use std::mem;

use anyhow::Context;
use gridjudge_sudoku::{Conflict, Unit};
use gridjudge_verify::{Source, Sudoku, SudokuCase};
use serde_json::{Value, json};

use super::flags::Flags;
use super::format::Format;
use super::input::Input;
use super::problem::Problem;
use super::staging::Staged;
use crate::draw::Scene;
use gridjudge_run::{Signature, Site, Type, encode_grid};
use read::{Found, Options};

impl Format for Sudoku {
    const SIGNATURE: Option<fn() -> Signature> = Some(|| Signature {
        name: "isValidSudoku".to_owned(),
        parameters: vec![("board".to_owned(), Type::Char.array().array())],
        returns: Some(Type::Bool),
    });
    const SITE: Site = Site::LeetCode;
    const MEASURE: &str = "digits";
    const CORE: [(Source, usize); 5] = [
        (Source::Trap, 300),
        (Source::Exhaustive, 20),
        (Source::Random, 100),
        (Source::Largest, 9),
        (Source::Sweep, 3396),
    ];

    fn returned(text: &str) -> Option<bool> {
        text.parse().ok()
    }

    fn text(answer: &bool) -> String {
        answer.to_string()
    }

    fn value(text: &str) -> Option<bool> {
        match text.trim() {
            "true" | "True" | "TRUE" | "1" => Some(true),
            "false" | "False" | "FALSE" | "0" => Some(false),
            _ => None,
        }
    }

    fn encode(case: &SudokuCase, bytes: &mut Vec<u8>) {
        encode_grid(case.board(), |digit| digit as i32, bytes);
    }
}

impl Problem for Sudoku {
    fn read_cases(input: &mut Input<'_>) -> anyhow::Result<Vec<SudokuCase>> {
        let mut cases = Vec::new();
        read::boards(input, |board| cases.push(SudokuCase::from_board(board)))?;
        Ok(cases)
    }

    fn solve(input: &mut Input<'_>, flags: &Flags, out: &mut impl Write) -> anyhow::Result<()> {
        let options = Options { wants_boards: flags.explain || flags.json, second: flags.second };
        let (mut before, mut lines) = (r#"{"problem":"sudoku","boards":["#, Vec::new());
        read::stream(input, options, |found| {
            match found {
                Found::Verdicts(verdicts) => out.write_all(verdict_lines(verdicts, &mut lines))?,
                Found::Board { board, line } if flags.json => {
                    let conflicts: Value = board.conflicts().map(json_conflict).collect();
                    let report =
                        json!({"answer": board.is_valid(), "line": line, "conflicts": conflicts});
                    write!(out, "{}{report}", mem::replace(&mut before, ","))?;
                }
                Found::Board { board, .. } => {
                    writeln!(out, "{}", board.is_valid())?;
                    if flags.explain {
                        board.conflicts().try_for_each(|conflict| writeln!(out, "  {conflict}"))?;
                    }
                }
            }
            anyhow::Ok(())
        })?;
        Ok(write!(out, "{}", if flags.json { "]}\n" } else { "" })?)
    }

    fn show(input: &mut Input<'_>, flags: &Flags) -> anyhow::Result<Scene> {
        let (mut count, mut wanted) = (0, None);
        read::boards(input, |board| {
            count += 1;
            if count == flags.board.unwrap_or(1) as usize {
                wanted = Some(SudokuCase::from_board(board));
            }
        })?;
        input.pick(flags.board, count)?;
        Ok(Self.scene(&wanted.context("there is no board")?))
    }

    fn check_reader(text: &str) -> bool {
        let fast = read::verdicts(text, false);
        if text.lines().any(|line| line.len() == 81) {
            assert_eq!(fast, read::verdicts(text, true));
        }
        fast.2.is_ok()
    }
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

fn json_conflict(conflict: Conflict) -> Value {
    let (unit, index) = match conflict.unit() {
        Unit::Row(index) => ("row", index),
        Unit::Column(index) => ("column", index),
        Unit::Box(index) => ("box", index),
    };
    let cells: Vec<_> = conflict.cells().collect();
    json!({"digit": conflict.digit(), "unit": unit, "index": index, "cells": cells})
}
