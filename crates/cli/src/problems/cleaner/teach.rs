//! The order in which a cleaner cleans, beside the right one.

use std::collections::HashSet;
use std::slice;

use gridjudge_run::{Crash, End, Exit};
use gridjudge_verify::engine::{Describe, Explain, Rule, Step, Walk};
use gridjudge_verify::{Cleaner, CleanerCase};

use super::marks::{self, Sample};
use crate::explain::Role;
use crate::judge::{Case, Fault, Tester, Timing};
use crate::problems::order::{Order, Parting, Visit, rule_sentence};
use crate::problems::teach::{Pupil, Study, Teach};

const SAMPLES: usize = 14;
/// A wrong program is often right on runs this short, and they still tell rows from columns.
const SAMPLE_LENGTHS: [usize; 7] = [2, 3, 4, 2, 3, 5, 7];

impl Teach for Cleaner {
    const RULES: &[(Rule, &str)] = &[
        (Rule::C1, "the robot cleans its cell if that is dirty."),
        (Rule::C2, "the robot turns left, and moves on if the cell ahead is dirty floor."),
        (Rule::C3, "the robot turns left up to four times, which restores its heading."),
        (Rule::C4, "with no dirty neighbour, the robot backs up one cell and keeps its heading."),
        (Rule::C5, "the robot stops if no neighbour is dirty and the cell behind is wall."),
    ];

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
            study.sentences = match order.parting {
                Some(parting) => sentences(parting, pupil.case),
                None => vec![format!(
                    "Your program marks the right cells in the right order ({} in all), yet \
                     answers {}.",
                    order.visits.len(),
                    own.count.unwrap_or_default()
                )],
            };
            (study.line, study.order) = (study.line.or(line), Some(order));
        }
        Ok(study)
    }

    fn recursion_depth(self, case: &CleanerCase) -> usize {
        self.walk(case).steps.len()
    }
}

/// A robot that had to back up before its next cell has followed two rules since its last.
fn sentences(parting: Parting, case: &CleanerCase) -> Vec<String> {
    let mut sentences = parting.sentences("cell", Cleaner::RULES);
    let backs_up = |step: &Step| step.count == parting.index && step.rule == Rule::C4;
    if Cleaner.walk(case).steps.iter().any(backs_up) {
        sentences.splice(1..1, rule_sentence(Rule::C4, Cleaner::RULES));
    }
    sentences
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
