//! Wrong cleaners, for the matrix's planted lane.

use gridjudge_verify::CleanerCase;
use gridjudge_verify::internal::grid::{ahead, get};

use crate::subject::planted;

planted! {
    algorithms:
        CountWrapsAt256,
        CountWrapsAt65536,
        GivesUpAfterBacking40Cells,
        GivesUpAfterBacking256Cells,
        StopsAfter512Retreats,
        StopsAfterOneMoveForEachCell,
        StopsAfter65536Moves,
        LosesAColumnAtWidthsOf16,
        LosesARowAtHeight43,
        BlindAcrossA64BitWord,
        ShortRetreatStopsAtColumn32,
        ColumnsWrapAt256,
        PlacesWrapAt65536,
        WrapsAroundAnOpenBorder;
    functions:
        TraceSkipsInLongRetreats,
        TraceEndsWithTheStartHeading,
}

pub(super) fn count(bug: Bug, case: &CleanerCase) -> usize {
    let (rows, columns) = (case.room().len() as isize, case.room()[0].len() as isize);
    let is_floor = |from: (isize, isize), (row, column): (isize, isize)| match bug {
        Bug::LosesAColumnAtWidthsOf16 if columns % 16 == 0 && column == columns - 2 => false,
        Bug::LosesARowAtHeight43 if rows == 43 && row == 41 => false,
        Bug::BlindAcrossA64BitWord if (from.1, column) == (64, 63) => false,
        Bug::WrapsAroundAnOpenBorder if column == columns => {
            get(case.room(), (row + 1, 0)) == Some(0)
        }
        _ => get(case.room(), (row, column)) == Some(0),
    };
    let place = |(row, column): (isize, isize)| match bug {
        Bug::ColumnsWrapAt256 => (row * columns + column % 256) as usize,
        Bug::PlacesWrapAt65536 => (row * columns + column) as usize % 65_536,
        _ => (row * columns + column) as usize,
    };
    let max_moves = match bug {
        Bug::StopsAfterOneMoveForEachCell => rows * columns,
        Bug::StopsAfter65536Moves => 65_536,
        _ => isize::MAX,
    };

    let (mut cell, mut heading) =
        ((case.start().0 as isize, case.start().1 as isize), case.heading());
    let mut is_clean = vec![false; (rows * columns) as usize];
    let (mut cleaned, mut backed, mut retreats) = (0, 0, 0);
    for _ in 0..max_moves {
        cleaned += usize::from(!std::mem::replace(&mut is_clean[place(cell)], true));
        let is_dirty = |next| is_floor(cell, next) && !is_clean[place(next)];
        let mut ways = [3, 2, 1, 0].into_iter().map(|turn| (heading + turn) % 4);
        if let Some(way) = ways.find(|&way| is_dirty(ahead(cell, way))) {
            (cell, heading, backed) = (ahead(cell, way), way, 0);
            continue;
        }
        (backed, retreats) = (backed + 1, retreats + usize::from(backed == 0));
        let gives_up = match bug {
            Bug::GivesUpAfterBacking40Cells => backed > 40,
            Bug::GivesUpAfterBacking256Cells => backed > 256,
            Bug::ShortRetreatStopsAtColumn32 => {
                (cell.1, heading, backed) == (32, 1, 1) && rows < 12
            }
            Bug::StopsAfter512Retreats => retreats > 512,
            _ => false,
        };
        if gives_up || !is_floor(cell, ahead(cell, heading + 2)) {
            break;
        }
        cell = ahead(cell, heading + 2);
    }
    match bug {
        Bug::CountWrapsAt256 => cleaned % 256,
        Bug::CountWrapsAt65536 => cleaned % 65_536,
        _ => cleaned,
    }
}

/// A move's rule, and the cell and heading after it. The last one is the stop, C5.
pub(super) type Move = (&'static str, (isize, isize), u8);

pub(super) fn spoil_trace(bug: Bug, case: &CleanerCase, moves: &mut Vec<Move>) {
    match bug {
        Bug::TraceSkipsInLongRetreats => {
            let is_retreat = |moves: &[Move]| moves.iter().all(|(rule, ..)| *rule == "C4");
            if let Some(first) = moves.windows(65).position(is_retreat) {
                moves.remove(first + 64);
            }
        }
        Bug::TraceEndsWithTheStartHeading => {
            moves.iter_mut().rev().take(1).for_each(|stop| stop.2 = case.heading());
        }
        _ => {}
    }
}
