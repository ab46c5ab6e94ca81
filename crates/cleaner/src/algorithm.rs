use crate::{Error, Pose, Room};

/// One of the interchangeable ways to count, for tests and benchmarks.
#[derive(Clone, Copy, Debug)]
pub struct Algorithm {
    name: &'static str,
    count: fn(&Room, Pose) -> Result<usize, Error>,
}

const ALL: &[Algorithm] = &[
    Algorithm { name: "shortcuts", count: Room::count },
    Algorithm { name: "trace", count: by_trace },
];

fn by_trace(room: &Room, start: Pose) -> Result<usize, Error> {
    let mut trace = room.trace(start)?;
    trace.by_ref().for_each(drop);
    Ok(trace.cleaned())
}

impl Algorithm {
    /// Every algorithm. The first is the one that [`Room::count`] uses.
    pub fn all() -> impl Iterator<Item = Self> {
        ALL.iter().copied()
    }

    /// A short name. The names may change in any release.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.name
    }

    /// [`Room::count`], by this algorithm.
    ///
    /// # Errors
    ///
    /// The same as that method's.
    pub fn count(self, room: &Room, start: Pose) -> Result<usize, Error> {
        (self.count)(room, start)
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::Heading;

    /// The README's room, `half` cells to each side of the start.
    fn shuttle(half: usize) -> Vec<Vec<u8>> {
        let is_pillar = |distance: usize| u8::from(distance % 2 == 1);
        let cell = |row, column| match row {
            1 if column < half => is_pillar(half - 1 - column),
            3 if column >= half => is_pillar(column - half),
            _ => 0,
        };
        (0..5).map(|row| (0..2 * half).map(|column| cell(row, column)).collect()).collect()
    }

    fn assert_all_agree(rows: &[Vec<u8>], start: Pose) {
        let room = Room::from_rows(rows).unwrap();
        let advances = room.trace(start).unwrap().filter(|step| step.rule().id() == "C2").count();
        let (run, trace) = (room.run(start).unwrap(), room.trace(start).unwrap());
        assert_eq!(run.moves(), trace.clone().count() as u64);
        assert_eq!(Some(run.end()), trace.last().map(|step| step.pose()));
        for algorithm in Algorithm::all() {
            assert_eq!(algorithm.count(&room, start), Ok(advances + 1), "{}", algorithm.name());
        }
    }

    #[test]
    fn moves_can_grow_with_the_square_of_the_area() {
        let moves = |half| {
            let room = Room::from_rows(&shuttle(half)).unwrap();
            room.trace(Pose::new(0, half, Heading::South)).unwrap().count()
        };
        assert!([100, 1000].into_iter().all(|half| moves(half) > half * half / 2));
    }

    #[test]
    fn shortcuts_keep_the_run_along_rows_and_columns() {
        for half in [40, 63, 64, 65, 200, 333] {
            let rows = shuttle(half);
            assert_all_agree(&rows, Pose::new(0, half, Heading::South));
            let turned: Vec<Vec<u8>> =
                (0..2 * half).map(|at| rows.iter().rev().map(|row| row[at]).collect()).collect();
            assert_all_agree(&turned, Pose::new(half, 4, Heading::West));
        }
    }

    #[test]
    fn every_algorithm_has_a_name_and_checks_the_start() {
        let room = Room::from_rows(&[[1]]).unwrap();
        let start = Pose::new(0, 0, Heading::North);
        assert!(Algorithm::all().map(Algorithm::name).take(2).eq(["shortcuts", "trace"]));
        assert!(Algorithm::all().all(|each| each.count(&room, start) == Err(Error::StartOnWall)));
    }
}
