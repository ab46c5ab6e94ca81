use super::{Cleaner, CleanerCase};
use crate::Scope;
use crate::engine::{Edits, Shrink, edits};
use crate::grid;

impl Shrink<CleanerCase> for Cleaner {
    fn weight(case: &CleanerCase) -> [usize; 3] {
        [grid::area(&case.room), grid::count(&case.room, |&cell| cell == 0), case.heading.into()]
    }

    fn simpler(case: &CleanerCase) -> Edits<'_, CleanerCase> {
        let &CleanerCase { ref room, start, heading } = case;
        let cut = edits(grid::cuts(room.len(), room[0].len()), move |(rows, columns)| {
            let mut room = grid::without(room, &rows, &columns);
            let start = grid::moved(start, &(rows, columns));
            *room.get_mut(start.0)?.get_mut(start.1)? = 0;
            Some(CleanerCase { room, start, heading })
        });
        let floor = grid::selections(room, move |place, cell| cell == 0 && place != start);
        let filled = edits(floor, move |cells| {
            Some(CleanerCase { room: cells.filled(room, 1), start, heading })
        });
        let turned = edits(0..heading, |heading| Some(CleanerCase { heading, ..case.clone() }));
        Box::new(cut.chain(filled).chain(turned))
    }

    fn is_exhaustive_below(size: usize, _: Scope) -> bool {
        size <= 32
    }
}
