//! The order in which a cleaner cleans, beside the right one.

use std::collections::HashSet;
use std::slice;

use gridjudge_run::{Crash, End, Exit};
use gridjudge_verify::engine::{Describe, Explain, Rule, Walk};
use gridjudge_verify::{Cleaner, CleanerCase};

use super::marks::{self, Sample};
use crate::explain::Role;
use crate::judge::{Case, Fault, Tester, Timing};
use crate::problems::order::{Order, Visit};
use crate::problems::teach::{Pupil, Study, Teach};

const SAMPLES: usize = 14;
/// A wrong program is often right on runs this short, and they still tell rows from columns.
const SAMPLE_LENGTHS: [usize; 7] = [2, 3, 4, 2, 3, 5, 7];

impl Teach for Cleaner {
    fn study(self, pupil: &Pupil<'_, Self>) -> anyhow::Result<Study> {
        let failure = pupil.failure;
        let has_order = matches!(failure.fault, Fault::WrongAnswer | Fault::Crash(_));
        let is_wanted = has_order && !failure.varies && !failure.is_hurried;
        let Some(program) = (if is_wanted { (pupil.marked)()? } else { None }) else {
            return Ok(Study::default());
        };
        let tester = Tester { runner: &program, ..pupil.tester };
        let (own, has_crashed) = sample(tester, failure.case(), Timing::AGAIN)?;
        // The build that reports its writes must do as the solution did.
        if own.count != pupil.answer || has_crashed != pupil.answer.is_none() {
            return Ok(Study::default());
        }
        let mut study = Study::default();
        // A failing status with no message comes from the last `exit` or `return`.
        if let Fault::Crash(Crash { exit: Exit::Status(_), .. }) = failure.fault {
            let jump =
                own.marks.last().filter(|mark| mark.target.is_none() && failure.stderr.is_empty());
            study.line = jump.map(|jump| (jump.line, Role::Crashed));
        }
        if let Some((order, line)) = recover(tester, pupil.case, &own)? {
            study.sentences.push(match order.parting {
                Some(parting) => parting.sentence("cell"),
                None => format!(
                    "It marks the same cells as the rules, in the same order ({} in all), yet \
                     answers {}: look at how it counts.",
                    order.visits.len(),
                    own.count.unwrap_or_default()
                ),
            });
            (study.line, study.order) = (study.line.or(line), Some(order));
        }
        Ok(study)
    }

    fn recursion_depth(self, case: &CleanerCase) -> usize {
        self.walk(case).steps.len()
    }
}

type Line = Option<(usize, Role)>;

/// The order of a run, if it is sure, and the line on which it leaves the right one.
fn recover(
    tester: Tester<'_>,
    case: &CleanerCase,
    own: &Sample,
) -> anyhow::Result<Option<(Order, Line)>> {
    let mut samples = Vec::new();
    for case in sample_cases(tester)? {
        let (sample, _) = sample(tester, &case, Timing::Quick)?;
        samples.extend(sample.count.is_some().then_some(sample));
    }
    let is_counted = |order: &[Visit]| Some(order.len()) == own.count;
    let mut guesses = [false, true].into_iter().map(|skips| marks::orders(&samples, own, skips));
    let mut orders = guesses.find(|orders| !orders.is_empty()).unwrap_or_default();
    if orders.iter().any(|(order, _)| is_counted(order)) {
        orders.retain(|(order, _)| is_counted(order));
    }
    let cells = |order: &[Visit]| order.iter().map(|visit| visit.cell).collect::<Vec<_>>();
    let Some((visits, sites)) = orders.pop() else { return Ok(None) };
    if orders.iter().any(|(other, _)| cells(other) != cells(&visits)) {
        return Ok(None);
    }
    let order = Order::new(visits, &counted(&Cleaner.walk(case)), Rule::C5);
    let strays = order.parting.and_then(|parting| parting.actual);
    // A crash cuts an order short, and an answer that is not its length may mean an unseen mark.
    let is_whole = own.count.is_some() && (is_counted(&order.visits) || order.parting.is_none());
    let line = match strays {
        Some(visit) => visit.line.map(|line| (line, Role::Marked)),
        None => {
            order.parting.and(marks::ending(&sites, &samples, own)).map(|line| (line, Role::Ended))
        }
    };
    Ok((strays.is_some() || is_whole).then_some((order, line)))
}

/// One run, and whether it crashed.
fn sample(tester: Tester<'_>, case: &Case, timing: Timing<'_>) -> anyhow::Result<(Sample, bool)> {
    let (seen, answers) = tester.observe(slice::from_ref(case), timing)?;
    let room: &CleanerCase = case.value();
    let sample = Sample {
        marks: seen.marks,
        columns: Cleaner::shape(room).1 as isize,
        right: counted(&Cleaner.walk(room)).iter().filter_map(|(visit, _)| visit.cell).collect(),
        count: answers.first().and_then(|answer| answer.parse().ok()),
    };
    Ok((sample, matches!(seen.output.end, End::Crashed(_))))
}

/// Small cases with short runs, no two of which have the same width and start.
fn sample_cases(tester: Tester<'_>) -> anyhow::Result<Vec<Case>> {
    let core = tester.problem.domain.core().map(|draw| Ok(draw?.cases.remove(0)));
    let mut pool = core.collect::<anyhow::Result<Vec<_>>>()?;
    pool.retain(|case| case.size <= 400);
    pool.sort_by_key(|case| case.size);
    let walks: Vec<_> = pool.iter().map(|case| Cleaner.walk(case.value())).collect();
    let mut seen = HashSet::new();
    let cases = SAMPLE_LENGTHS.iter().cycle().take(SAMPLES).filter_map(|&length| {
        pool.iter().zip(&walks).find(|(case, walk)| {
            walk.count() == length
                && seen.insert((Cleaner::shape(case.value()).1, walk.steps[0].cell))
        })
    });
    Ok(cases.map(|(case, _)| case.clone()).collect())
}

/// The cells that a right walk counts, in order.
fn counted(walk: &Walk) -> Vec<(Visit, Rule)> {
    let mut visits = Vec::new();
    for step in &walk.steps {
        if step.count > visits.len() {
            visits.push((Visit { cell: Some(step.cell), ..Visit::default() }, step.rule));
        }
    }
    visits
}
