//! Recovers the order in which a program marks cells, from its writes into arrays and sets.
//!
//! Nothing in a write says that it marks a cell. So every guess at which writes do, and at how they
//! number cells, is first held to small cases whose right runs are known. An order is given only if
//! all guesses that are left agree on it.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use gridjudge_run::Mark;

use crate::draw::scene::Cell;
use crate::problems::order::Visit;

/// On this many of them, a guess must give just the cells of the right run.
const MIN_AGREEMENTS: usize = 3;
/// Row lengths that people choose for a flat list, whatever the room's.
const FIXED_STRIDES: [isize; 14] =
    [50, 51, 52, 55, 60, 64, 100, 101, 128, 256, 1000, 1024, 10_000, 65_536];

pub(super) type Sites = BTreeSet<usize>;

/// One run of the marked program.
pub(super) struct Sample {
    pub(super) marks: Vec<Mark>,
    pub(super) columns: isize,
    /// The cells of the right run, in order.
    pub(super) right: Vec<Cell>,
    /// The program's answer.
    pub(super) count: Option<usize>,
}

/// How a program numbers cells.
#[derive(Clone, Copy)]
struct Numbering {
    /// The width of a border that it has put around the room, or taken off.
    padding: isize,
    layout: Layout,
    /// Whether it counts its start with no write that is seen, as after `seen = {start}`.
    skips_start: bool,
}

#[derive(Clone, Copy)]
enum Layout {
    RowFirst,
    ColumnFirst,
    /// One number, for rows that are so much longer than the room's.
    Flat(isize),
    /// One number, for rows of this length.
    Fixed(isize),
}

/// The line of the jump that ended a run: its first that no run takes twice, or before a mark.
pub(super) fn ending(marking: &Sites, samples: &[Sample], own: &Sample) -> Option<usize> {
    let is_final = |jump: usize, sample: &Sample| {
        let mut later = sample.marks.iter().skip_while(|mark| mark.site != jump).skip(1);
        later.all(|mark| mark.site != jump && !marking.contains(&mark.site))
    };
    let mut jumps = own.marks.iter().filter(|mark| mark.target.is_none());
    let jump = jumps.find(|jump| samples.iter().chain([own]).all(|run| is_final(jump.site, run)));
    jump.map(|jump| jump.line)
}

/// The order of one run and the sites that mark, under each guess that the samples bear out.
pub(super) fn orders(
    samples: &[Sample],
    own: &Sample,
    skips_start: bool,
) -> Vec<(Vec<Visit>, Sites)> {
    let mut targets = BTreeMap::<_, BTreeSet<_>>::new();
    for mark in samples.iter().chain([own]).flat_map(|sample| &sample.marks) {
        if let Some(target) = &mark.target {
            targets.entry(target).or_default().insert(mark.site);
        }
    }
    let mut orders = Vec::new();
    for numbering in Numbering::all(skips_start) {
        let marking = |sites: &Sites| -> BTreeSet<_> {
            sites.iter().copied().filter(|&site| !numbering.is_stray(site, samples)).collect()
        };
        let groups: Vec<_> = targets.values().map(marking).collect();
        // One array may go by several names, and one name may be set up at several places.
        let all: BTreeSet<_> = groups.iter().flatten().copied().collect();
        let singles = all.iter().map(|&site| BTreeSet::from([site]));
        for sites in singles.chain(groups).chain([all.clone()]) {
            let is_anchored = |sample| !skips_start || numbering.is_anchored(&sites, sample);
            if numbering.fits(&sites, samples) && samples.iter().chain([own]).all(is_anchored) {
                orders.push((numbering.order(&sites, own), sites));
            }
        }
    }
    orders
}

impl Numbering {
    fn all(skips_start: bool) -> impl Iterator<Item = Self> {
        let flat = (-2..=4).map(Layout::Flat).chain(FIXED_STRIDES.map(Layout::Fixed));
        let layouts = [Layout::RowFirst, Layout::ColumnFirst].into_iter().chain(flat);
        layouts.flat_map(move |layout| {
            (-1..=2).map(move |padding| Self { padding, layout, skips_start })
        })
    }

    fn cell(self, key: &[isize], columns: isize) -> Option<Cell> {
        let split = |index: isize, stride| Some((index.checked_div(stride)?, index % stride));
        let (row, column) = match (self.layout, key) {
            (Layout::RowFirst, &[row, column, ..]) | (Layout::ColumnFirst, &[column, row, ..]) => {
                (row, column)
            }
            (Layout::Flat(more), &[index]) => split(index, columns + more)?,
            (Layout::Fixed(stride), &[index]) => split(index, stride)?,
            _ => return None,
        };
        Some((row.checked_sub(self.padding)?, column.checked_sub(self.padding)?))
    }

    /// Whether a site mostly writes beyond the right run, as one that reads the room in does.
    fn is_stray(self, site: usize, samples: &[Sample]) -> bool {
        let (mut runs, mut strays) = (0, 0);
        for Sample { marks, columns, right, .. } in samples {
            let mut marks = marks.iter().filter(|mark| mark.site == site).peekable();
            runs += usize::from(marks.peek().is_some());
            strays += usize::from(marks.any(|mark| {
                self.cell(&mark.key, *columns).is_none_or(|cell| !right.contains(&cell))
            }));
        }
        runs > 0 && 4 * strays > 3 * runs
    }

    /// Each cell that these sites write, when they first do.
    fn order(self, sites: &Sites, sample: &Sample) -> Vec<Visit> {
        let mut seen = HashSet::new();
        let marks = sample.marks.iter().filter(|mark| sites.contains(&mark.site));
        let visits = marks.filter_map(|mark| {
            let cell = self.cell(&mark.key, sample.columns).filter(|&cell| seen.insert(cell))?;
            Some(Visit { cell: Some(cell), value: None, line: Some(mark.line) })
        });
        let start = Visit { cell: sample.right.first().copied(), ..Visit::default() };
        self.skips_start.then_some(start).into_iter().chain(visits).collect()
    }

    /// A start that was not seen is believed only if the first mark is beside it, and it makes up
    /// the program's answer.
    fn is_anchored(self, sites: &Sites, sample: &Sample) -> bool {
        let cells: Vec<_> = self.order(sites, sample).iter().flat_map(|visit| visit.cell).collect();
        let is_beside = match cells[..] {
            [start, next, ..] => start.0.abs_diff(next.0) + start.1.abs_diff(next.1) == 1,
            _ => true,
        };
        is_beside && sample.count == Some(cells.len())
    }

    /// Every run must begin at its start, and a right answer must be the number of marks.
    fn fits(self, sites: &Sites, samples: &[Sample]) -> bool {
        let mut agreements = 0;
        for sample @ Sample { right, count, .. } in samples {
            let cells: Vec<_> =
                self.order(sites, sample).iter().flat_map(|visit| visit.cell).collect();
            let is_right = *count == Some(right.len());
            if cells.first() != right.first() || (is_right && cells.len() != right.len()) {
                return false;
            }
            agreements += usize::from(BTreeSet::from_iter(&cells) == BTreeSet::from_iter(right));
        }
        agreements >= MIN_AGREEMENTS
    }
}
