//! The user's trusted solution. It may be far too slow for most legal inputs.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use gridjudge_run::{End, Output, Progress, Request, Runner, Signature, Start};

use super::memo::{Answer, Memo};
use super::part::{MAX_MEMORY, Part};
use crate::judge::Case;
use crate::parallel::{side_by_side, workers};
use crate::workshop::Workshop;

/// How long it is given for an input that the user chose, or that someone is blamed for.
pub(super) const PATIENT: Duration = Duration::from_secs(10);
/// What each value of an input adds to its time.
const TIME_PER_VALUE: Duration = Duration::from_micros(10);

pub(super) struct Reference {
    pub(super) part: Part,
    signature: Option<Signature>,
    /// How long it is given for a generated input, beyond what it needs for any input.
    pub(super) wait: Duration,
    memo: Memo,
    /// Its least time so far.
    fastest: Mutex<Option<Duration>>,
    /// Its time in all runs so far.
    pub(super) spent: Mutex<Duration>,
}

impl Reference {
    pub(super) fn build(
        path: &Path,
        signature: Option<Signature>,
        wait: Duration,
        workshop: &Workshop,
    ) -> anyhow::Result<Self> {
        let part = Part::build("reference", path, signature.clone(), workshop)?;
        let folder = workshop.cache.folder_of_latest("answers").ok().filter(|_| workshop.is_kept);
        let memo = Memo::open(
            folder.map(|folder| folder.join(format!("{}.json", part.program.fingerprint()))),
        );
        Ok(Self { part, signature, wait, memo, fastest: Mutex::default(), spent: Mutex::default() })
    }

    /// What it needs for any input at all, as far as is known.
    pub(super) fn fastest(&self) -> Duration {
        self.fastest.lock().unwrap().unwrap_or_default()
    }

    pub(super) fn answers(&self, cases: &[Case], wait: Duration) -> anyhow::Result<Vec<Answer>> {
        let mut answers = Vec::new();
        while answers.len() < cases.len() {
            answers.extend(self.first_answers(&cases[answers.len()..], wait)?);
        }
        Ok(answers)
    }

    /// Those of some of the first cases. It does not go on for long after one that is too slow.
    pub(super) fn first_answers(
        &self,
        cases: &[Case],
        wait: Duration,
    ) -> anyhow::Result<Vec<Answer>> {
        let known = |case: &Case| {
            let answer = self.memo.get(&case.text)?;
            (answer.text.is_some() || answer.time >= wait).then_some(answer)
        };
        let mut answers: Vec<_> = cases.iter().map(known).collect();
        let new: Vec<_> = (0..cases.len()).filter(|&index| answers[index].is_none()).collect();
        let unknown: Vec<_> = new.iter().map(|&index| cases[index].clone()).collect();
        let made = match (&self.signature, &unknown[..]) {
            (_, []) => Vec::new(),
            (Some(_), _) | (_, [_]) => self.run(&unknown, wait, Start::Warm, 0)?,
            (None, _) => self.run_side_by_side(&unknown, wait)?,
        };
        for (index, answer) in new.into_iter().zip(made) {
            self.memo.insert(&cases[index].text, answer.clone());
            answers[index] = Some(answer);
        }
        let answers: Vec<_> = answers.into_iter().map_while(|answer| answer).collect();
        let times = answers.iter().filter(|answer| answer.text.is_some()).map(|answer| answer.time);
        let mut fastest = self.fastest.lock().unwrap();
        *fastest = times.chain(*fastest).min();
        Ok(answers)
    }

    /// Its answer in a fresh process, whatever it has answered before.
    pub(super) fn again(&self, case: &Case, seed: u64) -> anyhow::Result<Answer> {
        Ok(self.run(std::slice::from_ref(case), PATIENT, Start::Fresh, seed)?.remove(0))
    }

    pub(super) fn forget(&self) {
        self.memo.clear();
    }

    fn run_side_by_side(&self, cases: &[Case], wait: Duration) -> anyhow::Result<Vec<Answer>> {
        side_by_side(&cases[..cases.len().min(workers())], |case| {
            Ok(self.run(std::slice::from_ref(case), wait, Start::Warm, 0)?.remove(0))
        })
    }

    /// One process, which answers at least its first case, or finds that out of reach.
    fn run(
        &self,
        cases: &[Case],
        wait: Duration,
        start: Start,
        seed: u64,
    ) -> anyhow::Result<Vec<Answer>> {
        let (output, times) = self.process(cases, wait, start, seed)?;
        let texts: Vec<_> = match self.signature {
            Some(_) => output
                .answers
                .split_inclusive('\n')
                .filter_map(|line| line.strip_suffix('\n'))
                .skip(1)
                .collect(),
            None => Vec::from_iter((output.end == End::Success).then_some(&*output.answers)),
        };
        let mut answers = Vec::new();
        for ((case, text), time) in cases.iter().zip(texts).zip(times) {
            if self.signature.is_some()
                && serde_json::from_str::<serde::de::IgnoredAny>(text).is_err()
            {
                let blocks = [("Input", &*case.text), ("It returned", text)];
                return Err(self.part.broken("returned no value of the function's type", &blocks));
            }
            answers.push(Answer { text: Some(text.to_owned()), time });
        }
        let Some(case) = cases.get(answers.len()) else { return Ok(answers) };
        match &output.end {
            End::OutOfTime => answers.push(Answer { text: None, time: wait }),
            // Brute force meets these before it meets the clock, and more time would not help.
            End::OutOfMemory | End::TooMuchOutput => {
                answers.push(Answer { text: None, time: PATIENT });
            }
            End::Crashed(crash) if crash.is_stack_overflow => {
                answers.push(Answer { text: None, time: PATIENT });
            }
            _ if start == Start::Warm => answers.push(self.again(case, seed)?),
            _ => return Err(self.part.failed(&output, &case.text)),
        }
        Ok(answers)
    }

    /// Also returns the time of each case.
    fn process(
        &self,
        cases: &[Case],
        wait: Duration,
        start: Start,
        seed: u64,
    ) -> anyhow::Result<(Output, Vec<Duration>)> {
        let mut input = Vec::new();
        match &self.signature {
            Some(signature) => {
                cases.iter().try_for_each(|case| signature.encode(&case.text, &mut input))?;
            }
            None => input.extend(cases[0].text.bytes()),
        }
        let program = &self.part.program;
        let startup = program.startup().map(|startup| startup.allowance).unwrap_or_default();
        // Until it has answered once, it may be building a table that every input needs.
        let wait = self.fastest.lock().unwrap().map_or(PATIENT, |fastest| wait + 4 * fastest);
        let times = RefCell::new(vec![Duration::ZERO; cases.len()]);
        let patience = |Progress { lines, since_line, used }| {
            let call = lines.saturating_sub(1).min(cases.len() - 1);
            let is_loading = lines == 0 && self.signature.is_some();
            if !is_loading && lines <= cases.len() {
                times.borrow_mut()[call] = since_line;
            }
            let limit = if is_loading {
                PATIENT
            } else {
                wait + startup + TIME_PER_VALUE * cases[call].size as u32
            };
            let over = (used.memory > MAX_MEMORY).then_some(End::OutOfMemory);
            over.or((since_line > limit).then_some(End::OutOfTime))
        };
        let output =
            program.run(Request { input: &input, start, seed, ..Request::default() }, &patience)?;
        *self.spent.lock().unwrap() += output.used.time;
        Ok((output, times.into_inner()))
    }
}
