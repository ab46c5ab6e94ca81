//! Diagonal Traverse.

pub(super) mod read;
mod scene;
mod teach;

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, ensure};
use gridjudge_verify::{Diagonal, DiagonalCase, Source};

use super::flags::Flags;
use super::format::Format;
use super::input::Input;
use super::problem::Problem;
use super::staging::{self, Staged};
use crate::draw::Scene;
use crate::read::Notes;
use gridjudge_run::{Signature, Site, Type, encode_grid};
use read::Matrix;

impl Format for Diagonal {
    const SIGNATURE: Option<fn() -> Signature> = Some(|| Signature {
        name: "findDiagonalOrder".to_owned(),
        parameters: vec![("mat".to_owned(), Type::Int.array().array())],
        returns: Some(Type::Int.array()),
    });
    const SITE: Site = Site::LeetCode;
    const CORE: [(Source, usize); 5] = [
        (Source::Trap, 200),
        (Source::Exhaustive, 60),
        (Source::Random, 200),
        (Source::Largest, 6),
        (Source::Sweep, 1900),
    ];

    /// The judge accepts code that is quadratic in the longer side, so of the full matrices that
    /// are long, only one for each doubling is kept.
    fn is_cheap(case: &DiagonalCase) -> bool {
        let (rows, columns) = (case.matrix().len(), case.matrix()[0].len());
        let (cells, long) = (rows * columns, rows.max(columns));
        let is_full = cells + long > 10_000;
        rows == columns
            || (cells <= 1100 && long <= 520)
            || (is_full && [101, 129, 257, 513, 1025, 2049].contains(&long))
    }

    /// The slowest accepted solutions look at the whole matrix for each diagonal.
    fn work(case: &DiagonalCase) -> Duration {
        let (rows, columns) = (case.matrix().len() as u64, case.matrix()[0].len() as u64);
        Duration::from_micros((rows + columns) * (rows * columns + rows + columns))
    }

    fn returned(text: &str) -> Option<Vec<i32>> {
        Self::value(text).filter(|_| text.starts_with('['))
    }

    fn text(answer: &Vec<i32>) -> String {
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
        encode_grid(case.matrix(), |value| value, bytes);
    }
}

impl Problem for Diagonal {
    fn read_cases(input: &mut Input<'_>) -> anyhow::Result<Vec<DiagonalCase>> {
        let (text, matrices) = matrices(input)?;
        let case = |(number, matrix): (usize, &Matrix)| {
            let outside = |limit| {
                format!("case {number} of {} is outside the judge's limits: {limit}", input.name)
            };
            ensure!(matrix.columns > 0, outside("there must be at least one value"));
            ensure!(
                matrix.rows * matrix.columns <= 10_000,
                outside("there must be at most 10,000 values")
            );
            // A spreadsheet's `1.0` is a whole number.
            let whole = |value: &str| {
                value
                    .parse::<f64>()
                    .map_or_else(|_| value.to_owned(), |value| (value + 0.0).to_string())
            };
            let values: Vec<_> = matrix.values(&text).map(whole).collect();
            let rows: Vec<_> = values.chunks(matrix.columns).map(|row| row.join(",")).collect();
            parse::<Self>(&format!("[[{}]]", rows.join("],[")))
                .with_context(|| outside("values must be whole numbers within ±100,000"))
        };
        (1..).zip(&matrices).map(case).collect()
    }

    fn solve(input: &mut Input<'_>, flags: &Flags, out: &mut impl Write) -> anyhow::Result<()> {
        let (text, matrices) = matrices(input)?;
        for matrix @ Matrix { rows, columns, .. } in &matrices {
            if flags.json {
                write!(
                    out,
                    r#"{{"problem":"diagonal","rows":{rows},"columns":{columns},"answer":"#
                )?;
            }
            out.write_all(b"[")?;
            for (index, value) in matrix.traverse(&text).enumerate() {
                out.write_all(if index == 0 { b"" } else { b"," })?;
                let parts = if flags.json { json_number(value) } else { [value, "", "", ""] };
                parts
                    .iter()
                    .filter(|part| !part.is_empty())
                    .try_for_each(|part| out.write_all(part.as_bytes()))?;
            }
            out.write_all(if flags.json { b"]}\n" } else { b"]\n" })?;
        }
        Ok(())
    }

    fn show(input: &mut Input<'_>, flags: &Flags) -> anyhow::Result<Scene> {
        let (text, matrices) = matrices(input)?;
        let matrix = &matrices[input.pick(flags.board, matrices.len())?];
        ensure!(matrix.columns > 0, "the matrix is empty, so there is nothing to draw");
        staging::check_size(matrix.rows * matrix.columns)?;
        let mut scene = Self.scene(&DiagonalCase::numbered(matrix.rows, matrix.columns));
        scene.tiles = matrix.values(&text).map(scene::as_written).collect();
        Ok(scene)
    }

    fn check_reader(text: &str) -> bool {
        read::read(text, &mut Notes::default()).is_ok()
    }
}

fn matrices(input: &mut Input<'_>) -> anyhow::Result<(String, Vec<Matrix>)> {
    let (text, matrices) = input.read(read::read)?;
    matrices.check(&mut input.notes, |matrix| {
        let mut list = "[".to_owned();
        matrix.traverse(&text).for_each(|value| list.extend([value, ","]));
        list.truncate(list.trim_end_matches(',').len());
        list + "]"
    });
    Ok((text, matrices.all))
}

fn parse<P: Problem>(text: &str) -> Option<P::Case> {
    P::parse(text)
}

/// The same digits in JSON's stricter syntax, which has no `+1`, `007`, `1.` or `.5`.
fn json_number(written: &str) -> [&str; 4] {
    let (sign, unsigned) = written.strip_prefix('-').map_or(("", written), |rest| ("-", rest));
    let (mantissa, exponent) =
        unsigned.split_at(unsigned.find(['e', 'E']).unwrap_or(unsigned.len()));
    let mantissa = mantissa.trim_start_matches(['+', '0']).trim_end_matches('.');
    let zero = if mantissa.is_empty() || mantissa.starts_with('.') { "0" } else { "" };
    [sign, zero, mantissa, exponent]
}
