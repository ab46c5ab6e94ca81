//! Wrong validators, for the matrix's planted lane.

use gridjudge_sudoku::Board;
use gridjudge_verify::internal::sudoku::unit;

use crate::subject::planted;

planted! {
    algorithms:
        Line2RepeatsLine1,
        Line64RepeatsLine63,
        LineNumbersWrapAt256,
        PassesTheTailAfterBlocksOf16,
        LineAfterCrLfLosesACell,
        ZeroIsADigitInBatches,
        BatchClearsEarlierVerdicts,
        ErrorLineCountsFromItsBlockOf512,
        SolvedLookingBoardIsJudgedByItsSums,
        ThreeEqualDigitsCancel,
        FullUnitIsJudgedByItsSum,
        StopsAfter64Digits,
        BlindAcrossByte32,
        LastBoxMissesNine;
    functions:
        AllowsAnythingOnABlank,
        AllowsIgnoresOnePeer,
        ConflictListsOnlyTwoCells,
        ListsOnly16Conflicts,
}

pub(super) fn is_valid(bug: Bug, cells: &[u8]) -> bool {
    let mut digits_read = 0;
    let digit = |(at, &byte): (usize, &u8)| {
        let is_digit = byte > b'0' || (byte == b'0' && bug == Bug::ZeroIsADigitInBatches);
        digits_read += usize::from(is_digit);
        let is_unread = bug == Bug::StopsAfter64Digits && digits_read > 64;
        (is_digit && !is_unread).then(|| (at, usize::from(byte - b'0')))
    };
    let digits: Vec<_> = cells.iter().enumerate().map(digit).collect();
    if bug == Bug::SolvedLookingBoardIsJudgedByItsSums && !digits.contains(&None) {
        let sum = |number| unit(number).map(|at| cells[at] - b'0').iter().sum::<u8>();
        let has_every_digit =
            |number| (b'1'..=b'9').all(|digit| unit(number).iter().any(|&at| cells[at] == digit));
        return (0..9).all(has_every_digit) && (9..27).all(|number| sum(number) == 45);
    }
    (0..27).all(|number| {
        let (mut counts, mut sum) = ([0; 10], 0);
        for (at, digit) in unit(number).into_iter().filter_map(|at| digits[at]) {
            let is_missed = match bug {
                Bug::BlindAcrossByte32 => at == 32 && number < 9,
                Bug::LastBoxMissesNine => number == 26 && digit == 9,
                _ => false,
            };
            counts[digit] += usize::from(!is_missed);
            sum += digit;
        }
        match bug {
            Bug::ThreeEqualDigitsCancel => counts.iter().all(|&count| count == 0 || count % 2 == 1),
            Bug::FullUnitIsJudgedByItsSum if counts.iter().sum::<usize>() == 9 => sum == 45,
            _ => counts.iter().all(|&count| count <= 1),
        }
    })
}

/// An error is the number of its line.
pub(super) fn validate_lines(bug: Bug, text: &[u8], verdicts: &mut Vec<bool>) -> Result<(), usize> {
    let lines: Vec<_> = text.split_inclusive(|&byte| byte == b'\n').collect();
    if bug == Bug::BatchClearsEarlierVerdicts {
        verdicts.clear();
    }
    for number in 0..lines.len() {
        let line = lines[number].strip_suffix(b"\n").unwrap_or(lines[number]);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        if line.len() != 81 || !line.iter().all(|byte| b".0123456789".contains(byte)) {
            let is_hit = bug == Bug::ErrorLineCountsFromItsBlockOf512;
            return Err(1 + if is_hit { number % 512 } else { number });
        }
        let read = match (bug, number) {
            (Bug::Line2RepeatsLine1, 1) | (Bug::Line64RepeatsLine63, 63) => number - 1,
            (Bug::LineNumbersWrapAt256, _) => number % 256,
            _ => number,
        };
        let mut cells = lines[read][..81].to_vec();
        if bug == Bug::LineAfterCrLfLosesACell && number > 0 && lines[number - 1].len() == 83 {
            cells[0] = b'.';
        }
        let is_tail = lines.len() > 16 && number >= lines.len() / 16 * 16;
        verdicts
            .push((bug == Bug::PassesTheTailAfterBlocksOf16 && is_tail) || is_valid(bug, &cells));
    }
    Ok(())
}

pub(super) fn allows(bug: Bug, board: &Board, (row, column): (usize, usize), digit: u8) -> bool {
    board.allows(row, column, digit)
        || match bug {
            Bug::AllowsAnythingOnABlank => board.get(row, column).is_none(),
            Bug::AllowsIgnoresOnePeer => (row, column) == (4, 4) && board.get(5, 5) == Some(digit),
            _ => false,
        }
}
