//! Runs one target for a while, in several processes.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fmt, thread};

use xshell::Shell;

use super::finding::{self, Found};
use super::is_interrupted;
use super::libfuzzer::{Run, Target};

const REPORT_EVERY: Duration = Duration::from_secs(10);

pub(super) struct Campaign {
    target: String,
    started: Instant,
    took: Duration,
    runs: Vec<Run>,
    pub(super) found: Vec<Found>,
}

impl Campaign {
    pub(super) const HEADER: &str =
        "target                  cases  a CPU-second   edges  last grew  result";

    /// It ends early once `stop_file` has any content.
    pub(super) fn run(
        shell: &Shell,
        target: &Target,
        time: Duration,
        jobs: u16,
        stop_file: &Path,
    ) -> anyhow::Result<Self> {
        let work = shell.create_dir(target.folder("work"))?;
        let committed = shell.create_dir(target.folder("corpus"))?;
        let artifacts = shell.create_dir(target.folder("artifacts"))?;
        let started = Instant::now();
        let job = |number: u16| {
            let (mut runs, mut next_report) = (Vec::new(), Duration::ZERO);
            // A run that is ended by something which does not come again is started anew.
            while let Some(left) = time.checked_sub(started.elapsed()).filter(|_| !is_interrupted())
            {
                let options = [
                    format!("-max_total_time={}", left.as_secs_f64().ceil().max(1.0)),
                    format!("-stop_file={}", stop_file.display()),
                ];
                let run = target.run(&options, &[&work, &committed], &artifacts, |run| {
                    if run.runs > 0 && started.elapsed() >= next_report {
                        next_report = started.elapsed() + REPORT_EVERY;
                        let (elapsed, time) = (started.elapsed().as_secs(), time.as_secs());
                        let (name, Run { runs, coverage, .. }) = (&target.name, run);
                        eprintln!(
                            "{name}[{number}] {elapsed}/{time} s: {runs} cases, {coverage} edges"
                        );
                    }
                })?;
                let artifact = run.artifact.clone();
                runs.push(run);
                let Some(artifact) = artifact else { break };
                if let Some(found) = finding::confirm(target, &artifact)? {
                    return Ok((runs, Some(found)));
                }
            }
            Ok((runs, None))
        };
        let jobs: anyhow::Result<Vec<_>> = thread::scope(|scope| {
            let jobs: Vec<_> = (0..jobs).map(|number| scope.spawn(move || job(number))).collect();
            jobs.into_iter().map(|job| job.join().expect("a job does not panic")).collect()
        });
        let (runs, found): (Vec<_>, Vec<_>) = jobs?.into_iter().unzip();
        let (target, found) = (target.name.clone(), found.into_iter().flatten().collect());
        Ok(Self { target, started, took: started.elapsed(), runs: runs.concat(), found })
    }
}

/// One row under [`Campaign::HEADER`].
impl fmt::Display for Campaign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { target, started, took, runs, found } = self;
        let cases: usize = runs.iter().map(|run| run.runs).sum();
        let cpu_time: Duration = runs.iter().map(|run| run.cpu_time).sum();
        let rate = cases as f64 / cpu_time.as_secs_f64().max(0.001);
        let edges = runs.iter().map(|run| run.coverage).max().unwrap_or(0);
        let grew = runs.iter().filter_map(|run| run.grew).max();
        let grew =
            grew.map_or("never".to_owned(), |at| format!("at {} s", (at - *started).as_secs()));
        write!(f, "{target:<16} {cases:>12} {rate:>13.0} {edges:>7} {grew:>10}  ")?;
        match found.first() {
            Some(found) => write!(f, "FOUND {found}")?,
            None => write!(f, "nothing found in {} s", took.as_secs())?,
        }
        let stalls = runs.iter().filter(|run| run.artifact.is_some()).count() - found.len();
        if stalls > 0 {
            write!(f, "; {stalls} in artifacts/ ended a run, but did not fail again")?;
        }
        match runs.iter().map(|run| run.slow_inputs).sum() {
            0_usize => Ok(()),
            slow => write!(f, "; {slow} in artifacts/ were slow"),
        }
    }
}
