//! Batches that put one case among different boards, whose verdicts the reference has given.

use std::sync::LazyLock;

use gridjudge_sudoku::BOUNDARIES;
use gridjudge_verify::internal::{Dice, PAST_U16, around, around_powers};
use gridjudge_verify::{Problem, Sudoku, SudokuCase, Verifier};

use crate::subject::Options;

pub(super) struct Batch {
    pub(super) text: Vec<u8>,
    /// Those of the lines before the bad one.
    pub(super) verdicts: Vec<bool>,
    /// The number of the first line that is no board, from 1.
    pub(super) bad_line: Option<usize>,
}

/// A board as a line with dots for blanks, the same with zeros, and its verdict.
struct Line([[u8; 81]; 2], bool);

/// Their number is prime, so that no block of a batch equals another.
static OTHERS: LazyLock<Vec<Line>> = LazyLock::new(|| {
    let mut dice = Dice(0);
    let case = |_| Verifier::new(Sudoku).decode(&dice.bytes());
    (0..251).map(case).map(|case| Line::new(&case, Sudoku.expected(&case))).collect()
});

/// Every length up to 70, and those around a block of any size.
static LENGTHS: LazyLock<Vec<usize>> = LazyLock::new(|| {
    let blocks = around(BOUNDARIES.iter().flat_map(|&lines| [lines, 2 * lines]));
    (0..=70).chain(around_powers(71, 1025)).chain(blocks).collect()
});

pub(super) fn cells(case: &SudokuCase) -> [u8; 81] {
    std::array::from_fn(|at| case.board()[at / 9][at % 9] as u8)
}

pub(super) fn around_case(
    case: &SudokuCase,
    verdict: bool,
    options: Options,
) -> impl Iterator<Item = Batch> {
    let line = Line::new(case, verdict);
    let (lengths, salt) = match options {
        // Most are short, so that a fuzzer spends its time on the board.
        Options::Chosen([_, length, salt, _]) if !options.is_thorough() => {
            (vec![1 + usize::from(length % 4)], salt)
        }
        Options::Chosen([.., salt, _]) => (options.among(1, &LENGTHS).to_vec(), salt),
        Options::Every => {
            let is_blank = case.board().iter().flatten().all(|&cell| cell == '.');
            let salt = line.0[0].iter().fold(0_u8, |salt, &cell| salt.rotate_left(3) ^ cell);
            (LENGTHS.iter().copied().chain(is_blank.then_some(PAST_U16)).collect(), salt)
        }
    };
    let styles = options.among(3, &Style::ALL).to_vec();
    let choices = lengths.into_iter().enumerate();
    choices.flat_map(move |(number, length)| {
        // Over the cases of a lane, each length meets each style.
        let style = styles[(number + usize::from(salt)) % styles.len()];
        let batch = Batch::new(&line, length, usize::from(salt), style);
        let spoiled = (options.is_thorough() && length > 0)
            .then(|| batch.spoiled(number + usize::from(salt)));
        [batch].into_iter().chain(spoiled)
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Lf,
    CrLf,
    NoFinalNewline,
    /// Both line ends and both kinds of blank.
    Mixed,
}

impl Style {
    const ALL: [Self; 4] = [Self::Lf, Self::CrLf, Self::NoFinalNewline, Self::Mixed];
}

impl Line {
    fn new(case: &SudokuCase, verdict: bool) -> Self {
        let dots = cells(case);
        Self([dots, dots.map(|cell| cell.max(b'0'))], verdict)
    }
}

impl Batch {
    fn new(ours: &Line, length: usize, salt: usize, style: Style) -> Self {
        let (text, verdicts) = (Vec::with_capacity(83 * length), Vec::with_capacity(length));
        let mut batch = Self { text, verdicts, bad_line: None };
        for number in 0..length {
            let is_ours = number == salt % length;
            let Line(texts, verdict) =
                if is_ours { ours } else { &OTHERS[(salt + number) % OTHERS.len()] };
            let is_odd = style == Style::Mixed && (number + salt).is_multiple_of(3);
            let has_zeros = style == Style::Mixed && (number + salt) % 5 < 2;
            batch.text.extend(&texts[usize::from(has_zeros)]);
            batch.text.extend(match style {
                Style::NoFinalNewline if number + 1 == length => &b""[..],
                _ if style == Style::CrLf || is_odd => b"\r\n",
                _ => b"\n",
            });
            batch.verdicts.push(*verdict);
        }
        batch
    }

    /// The same text with one line that is no board: the last, or another that the salt chooses.
    fn spoiled(&self, salt: usize) -> Self {
        let count = self.verdicts.len();
        let before = if salt.is_multiple_of(2) { count - 1 } else { salt * 7919 % count };
        let start = (0..before).fold(0, |at, _| at + 82 + usize::from(self.text[at + 81] == b'\r'));
        let (mut text, at) = (self.text.clone(), start + salt * 13 % 81);
        match salt % 9 {
            0 => drop(text.remove(at)),
            1 => text.insert(at, b'.'),
            2 => text.insert(start, b'\n'),
            kind => text[at] = b"/:- \xb1\0"[kind - 3],
        }
        Self { text, verdicts: self.verdicts[..before].to_vec(), bad_line: Some(before + 1) }
    }
}
