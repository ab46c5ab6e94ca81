use alloc::vec::Vec;

use crate::kernels::{ALL, Kernel};
use crate::{Board, ParseError};

/// One of the interchangeable validation kernels, for tests and benchmarks.
#[derive(Clone, Copy, Debug)]
pub struct Algorithm {
    name: &'static str,
    kernel: &'static Kernel,
}

impl Algorithm {
    /// Every algorithm that this CPU runs. The first is the one that [`Board::is_valid`] uses.
    pub fn all() -> impl Iterator<Item = Self> {
        ALL.iter().filter_map(|&(name, detect)| Some(Self { name, kernel: detect()? }))
    }

    /// The names of this build's algorithms that the CPU cannot run.
    pub fn unavailable() -> impl Iterator<Item = &'static str> {
        ALL.iter().filter(|(_, detect)| detect().is_none()).map(|&(name, _)| name)
    }

    /// A short name. The names may change in any release.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.name
    }

    /// [`Board::is_valid`], by this algorithm.
    #[inline]
    #[must_use]
    pub fn is_valid(self, board: &Board) -> bool {
        (self.kernel.is_valid)(&board.cells)
    }

    /// [`validate_lines`](crate::validate_lines), by this algorithm.
    ///
    /// # Errors
    ///
    /// The same as that function's.
    pub fn validate_lines(self, text: &[u8], verdicts: &mut Vec<bool>) -> Result<(), ParseError> {
        (self.kernel.validate_lines)(text, verdicts)
    }
}

#[cfg(test)]
mod tests {
    use std::string::ToString;
    use std::{format, vec};

    use super::*;

    const SOLVED: &str =
        "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

    fn verdicts(algorithm: Algorithm, text: &[u8]) -> (Vec<bool>, Result<(), ParseError>) {
        let mut verdicts = vec![false];
        let result = algorithm.validate_lines(text, &mut verdicts);
        (verdicts.split_off(1), result)
    }

    #[test]
    fn every_kernel_is_either_run_or_named_as_unavailable() {
        let names: Vec<_> = Algorithm::all().map(Algorithm::name).collect();
        assert_eq!(names.last(), Some(&"portable"));
        assert_eq!(names.len() + Algorithm::unavailable().count(), ALL.len());
        #[cfg(all(target_arch = "x86_64", feature = "std", not(miri)))]
        for (name, has) in [
            ("avx2", std::is_x86_feature_detected!("avx2")),
            ("avx512", std::is_x86_feature_detected!("avx512vbmi")),
        ] {
            assert_eq!(names.contains(&name), has);
        }
    }

    #[test]
    fn every_kernel_judges_every_pair_of_cells() {
        for (first, second) in
            (0..81).flat_map(|first| (0..first).map(move |second| (first, second)))
        {
            let units = |at: usize| [at / 9, at % 9, at / 27 * 3 + at % 9 / 3];
            let are_apart = units(first).iter().zip(units(second)).all(|(&a, b)| a != b);
            for (digit, other) in
                (b'1'..=b'9').flat_map(|digit| [(digit, digit), (digit, b'1' + digit % 9)])
            {
                let mut cells = [b'.'; 81];
                (cells[first], cells[second]) = (digit, other);
                let board = Board::from_bytes(&cells).unwrap();
                for algorithm in Algorithm::all() {
                    let is_valid = are_apart || digit != other;
                    assert_eq!(algorithm.is_valid(&board), is_valid, "{} {board}", algorithm.name);
                }
            }
        }
    }

    #[test]
    fn every_kernel_judges_every_byte_in_every_cell() {
        for (index, byte) in (0..81).flat_map(|index| (0..=255).map(move |byte| (index, byte))) {
            let mut line = SOLVED.as_bytes().to_vec();
            let is_valid = [line[index], b'.', b'0'].contains(&byte);
            line[index] = byte;
            for algorithm in Algorithm::all() {
                let (verdicts, result) = verdicts(algorithm, &line);
                if byte == b'.' || byte.is_ascii_digit() {
                    assert_eq!((verdicts, result), (vec![is_valid], Ok(())), "{}", algorithm.name);
                } else {
                    assert_eq!(result.unwrap_err().column(), index + 1, "{}", algorithm.name);
                }
            }
        }
    }

    #[test]
    fn a_bad_byte_among_blanks_is_an_error() {
        for algorithm in Algorithm::all() {
            let (_, result) = verdicts(algorithm, format!("{:.<81}", "..x").as_bytes());
            assert_eq!(result.unwrap_err().column(), 3, "{}", algorithm.name);
        }
    }

    #[test]
    fn lines_end_either_way_and_errors_name_the_place() {
        let nines = "9".repeat(81);
        for algorithm in Algorithm::all() {
            for count in [0, 1, 2, 31, 32, 33, 100] {
                let good = format!("{SOLVED}\n{nines}\r\n{nines}\n").repeat(count);
                let expected = [true, false, false].repeat(count);
                assert_eq!(verdicts(algorithm, good.as_bytes()), (expected.clone(), Ok(())));
                for (line, message) in [
                    ("\n", "column 1: the line ends after 0 of 81 cells"),
                    ("12\r\n", "column 3: the line ends after 2 of 81 cells"),
                    ("1x", "column 2: `x` is not a digit from 1 to 9 or a blank (`.` or `0`)"),
                    (&format!("{nines}1"), "column 82: there is more text after the 81st cell"),
                    (&nines[1..], "column 81: the line ends after 80 of 81 cells"),
                ] {
                    let (verdicts, result) =
                        verdicts(algorithm, format!("{good}{line}").as_bytes());
                    let error = result.unwrap_err();
                    assert_eq!((verdicts, error.line()), (expected.clone(), 3 * count + 1));
                    assert_eq!(error.to_string(), format!("line {}, {message}", 3 * count + 1));
                }
            }
        }
    }
}
