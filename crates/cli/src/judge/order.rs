//! Recovers the order in which a program marks cells, from its writes into arrays and sets.
//!
//! Nothing in a write says that it marks a cell. So every guess at which writes do, and at how they
//! number cells, is first held to small cases whose right runs are known. An order is given only if
//! all guesses that are left agree on it.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::slice;

use gridjudge_verify::engine::Rule;

use super::candidate::Candidate;
use super::evidence::{counted, difference};
use super::timing::Timing;
use super::{Outcome, schedule};
use crate::findings::{Cell, Crash, Exit, Failure, Fault, Role, Visit};
use crate::problems::Format;
use gridjudge_run::Mark;

const SAMPLES: usize = 14;
/// On this many of them, a guess must give just the cells of the right run.
const LEAST_AGREEMENTS: usize = 3;
/// A wrong program is often right on runs this short, and they still tell rows from columns.
const SAMPLE_LENGTHS: [usize; 7] = [2, 3, 4, 2, 3, 5, 7];
/// Row lengths that people choose for a flat list, whatever the room's.
const FIXED_STRIDES: [isize; 14] =
    [50, 51, 52, 55, 60, 64, 100, 101, 128, 256, 1000, 1024, 10_000, 65_536];

type Sites = BTreeSet<usize>;

/// One run of the marked program.
struct Sample {
    marks: Vec<Mark>,
    columns: isize,
    /// The cells of the right run, in order.
    right: Vec<Cell>,
    /// The program's answer.
    count: Option<usize>,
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

/// Adds the order to the evidence, if it is sure. The candidate's program reports its writes.
pub(super) fn recover<P: Format>(
    candidate: &Candidate<'_, P>,
    failure: &mut Failure<P>,
) -> anyhow::Result<()> {
    let (case, reading) = (&failure.cases[0], failure.expected[0].0);
    let (own, outcome) = sample(candidate, case, Timing::AGAIN)?;
    match outcome {
        Outcome::Answer(answer) if Some(P::line(1, &answer)) == failure.evidence.answer => {}
        Outcome::Fault(Fault::Crash(_)) if matches!(failure.fault, Fault::Crash(_)) => {}
        _ => return Ok(()),
    }
    // A failing status with no message comes from the last `exit` or `return`.
    if let Fault::Crash(Crash { exit: Exit::Status(_), .. }) = failure.fault {
        let jump =
            own.marks.last().filter(|mark| mark.target.is_none() && failure.stderr.is_empty());
        failure.evidence.line =
            failure.evidence.line.or(jump.map(|jump| (jump.line, Role::Crashed)));
    }
    let mut samples = Vec::new();
    for case in sample_cases(reading) {
        if let (sample, Outcome::Answer(_)) = sample(candidate, &case, Timing::Quick)? {
            samples.push(sample);
        }
    }
    let is_counted = |order: &[Visit]| Some(order.len()) == own.count;
    let mut guesses = [false, true].into_iter().map(|skips| orders(&samples, &own, skips));
    let mut orders = guesses.find(|orders| !orders.is_empty()).unwrap_or_default();
    if orders.iter().any(|(order, _)| is_counted(order)) {
        orders.retain(|(order, _)| is_counted(order));
    }
    let cells = |order: &[Visit]| order.iter().map(|visit| visit.cell).collect::<Vec<_>>();
    let Some((order, sites)) = orders.pop() else { return Ok(()) };
    if orders.iter().any(|(other, _)| cells(other) != cells(&order)) {
        return Ok(());
    }
    let difference = difference(&counted(&reading.walk(case)), &order, Rule::C5);
    let strays = difference.and_then(|difference| difference.actual);
    // A crash cuts an order short, and an answer that is not its length may mean an unseen mark.
    if strays.is_some() || (own.count.is_some() && (is_counted(&order) || difference.is_none())) {
        let line = match strays {
            Some(visit) => visit.line.map(|line| (line, Role::Marked)),
            None => difference.and(ending(&sites, &samples, &own)).map(|line| (line, Role::Ended)),
        };
        let evidence = &mut failure.evidence;
        evidence.line = evidence.line.or(line);
        (evidence.order, evidence.difference) = (Some(order), difference);
    }
    Ok(())
}

fn sample<P: Format>(
    candidate: &Candidate<'_, P>,
    case: &P::Case,
    timing: Timing<'_>,
) -> anyhow::Result<(Sample, Outcome<P::Answer>)> {
    let (seen, mut outcomes) = candidate.observe(slice::from_ref(case), timing)?;
    let (outcome, reading) =
        (outcomes.pop().unwrap_or(Outcome::Unjudged), candidate.options.readings[0]);
    let sample = Sample {
        marks: seen.marks,
        columns: P::shape(case).1 as isize,
        right: counted(&reading.walk(case)).iter().filter_map(|(visit, _)| visit.cell).collect(),
        count: match &outcome {
            Outcome::Answer(answer) => P::line(1, answer).parse().ok(),
            _ => None,
        },
    };
    Ok((sample, outcome))
}

/// Small cases with short runs, no two of which have the same width and start.
fn sample_cases<P: Format>(reading: P) -> Vec<P::Case> {
    let mut pool: Vec<_> = schedule::core::<P>().into_iter().map(|(_, case)| case).collect();
    pool.retain(|case| P::cells(case) <= 400);
    pool.sort_by_key(P::cells);
    let walks: Vec<_> = pool.iter().map(|case| reading.walk(case)).collect();
    let mut seen = HashSet::new();
    let cases = SAMPLE_LENGTHS.iter().cycle().take(SAMPLES).filter_map(|&length| {
        pool.iter().zip(&walks).find(|(case, walk)| {
            walk.count() == length && seen.insert((P::shape(case).1, walk.steps[0].cell))
        })
    });
    cases.map(|(case, _)| case.clone()).collect()
}

/// The line of the jump that ended a run: its first that no run takes twice, or before a mark.
fn ending(marking: &Sites, samples: &[Sample], own: &Sample) -> Option<usize> {
    let is_final = |jump: usize, sample: &Sample| {
        let mut later = sample.marks.iter().skip_while(|mark| mark.site != jump).skip(1);
        later.all(|mark| mark.site != jump && !marking.contains(&mark.site))
    };
    let mut jumps = own.marks.iter().filter(|mark| mark.target.is_none());
    let jump = jumps.find(|jump| samples.iter().chain([own]).all(|run| is_final(jump.site, run)));
    jump.map(|jump| jump.line)
}

/// The order of one run and the sites that mark, under each guess that the samples bear out.
fn orders(samples: &[Sample], own: &Sample, skips_start: bool) -> Vec<(Vec<Visit>, Sites)> {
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
        agreements >= LEAST_AGREEMENTS
    }
}
