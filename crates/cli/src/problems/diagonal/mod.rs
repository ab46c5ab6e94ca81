//! Diagonal Traverse.

pub(super) mod read;
mod scene;

use std::io::Write;

use anyhow::Context;
use gridjudge_diagonal::{Direction, Matrix, traverse_into};
use gridjudge_verify::{Diagonal, DiagonalCase};

use super::{Flags, Format, Input, Problem, Staged, staging};
use crate::draw::Scene;
use crate::signature::{self, Cell, Returns, Signature};

impl Format for Diagonal {
    const SIGNATURE: Option<Signature> = Some(Signature {
        name: "findDiagonalOrder",
        cell: Cell::Integer,
        returns: Returns::Integers,
    });

    fn line(_: usize, answer: &Vec<i32>) -> String {
        format!("{answer:?}").replace(' ', "")
    }

    fn value(text: &str) -> Option<Vec<i32>> {
        let text = text.trim();
        let list = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
        let words = list.as_bytes().split(|&byte| byte == b',' || byte.is_ascii_whitespace());
        let values = words
            .filter(|word| !word.is_empty())
            .map(|word| str::from_utf8(word).ok()?.parse().ok());
        values.collect::<Option<_>>().filter(|_| !text.is_empty())
    }

    fn encode(case: &DiagonalCase, bytes: &mut Vec<u8>) {
        signature::encode(case.matrix(), |value| value, bytes);
    }
}

impl Problem for Diagonal {
    fn read_cases(input: &mut Input<'_>) -> anyhow::Result<Vec<DiagonalCase>> {
        let matrix = input.read::<Self, _>(read::read)?;
        let rows: Vec<_> =
            matrix.values().chunks(matrix.columns).map(|row| row.join(",")).collect();
        let case = parse::<Self>(&format!("[[{}]]", rows.join("],["))).with_context(|| {
            let limit = "values must be whole numbers within ±100,000";
            format!("{} is outside the judge's limits: {limit}", input.name)
        });
        Ok(vec![case?])
    }

    fn solve(input: &mut Input<'_>, flags: &Flags, out: &mut impl Write) -> anyhow::Result<()> {
        let matrix = input.read::<Self, _>(read::read)?;
        let (values, rows, columns) = (matrix.values(), matrix.rows, matrix.columns);
        let mut order = vec![""; values.len()];
        traverse_into(Matrix::new(&values, rows, columns)?, Direction::UpRight, &mut order)?;
        if !flags.json {
            return Ok(writeln!(out, "[{}]", order.join(","))?);
        }
        let answer = order.into_iter().map(json_number).collect::<Vec<_>>().join(",");
        let size = format!(r#""rows":{rows},"columns":{columns}"#);
        Ok(writeln!(out, r#"{{"problem":"diagonal",{size},"answer":[{answer}]}}"#)?)
    }

    fn show(input: &mut Input<'_>, flags: &Flags) -> anyhow::Result<Scene> {
        let matrix = input.read::<Self, _>(read::read)?;
        input.pick(flags, 1)?;
        staging::check_size(matrix.rows * matrix.columns)?;
        let mut scene = Self.scene(&DiagonalCase::numbered(matrix.rows, matrix.columns));
        scene.tiles = matrix.values().into_iter().map(scene::as_written).collect();
        Ok(scene)
    }

    fn check_reader(data: &[u8]) {
        let matrix = Input::new("input", data).read::<Self, _>(read::read);
        drop(matrix.map_err(|error| error.render("input")));
    }
}

fn parse<P: Problem>(text: &str) -> Option<P::Case> {
    P::parse(text)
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
