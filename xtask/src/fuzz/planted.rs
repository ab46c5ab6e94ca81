//! The benchmark of fuzzing: how long a campaign from an empty corpus takes to find each planted bug.

use std::time::Duration;

use anyhow::ensure;
use gridjudge_matrix as matrix;
use xshell::Shell;

use super::libfuzzer::Target;
use super::{finding, is_interrupted};

pub(super) fn time_to_find(
    shell: &Shell,
    targets: &[Target],
    time: Duration,
) -> anyhow::Result<()> {
    let mut table = "| Problem | Found | Median | Slowest |\n|---|--:|--:|---|\n".to_owned();
    let (problems, mut missed) = (matrix::all(), Vec::new());
    for target in targets {
        let lanes = problems.iter().find(|lanes| lanes.problem() == target.name);
        let (bugs, mut times) = (lanes.map(|lanes| lanes.bugs()).unwrap_or_default(), Vec::new());
        for &bug in &bugs {
            let (target, scratch) =
                (Target { bug: Some(bug), ..target.clone() }, shell.create_temp_dir()?);
            let options = [format!("-max_total_time={}", time.as_secs())];
            let run = target.run(&options, &[scratch.path()], scratch.path(), |_| {})?;
            let replay = run.artifact.map(|artifact| finding::replay(&target, &artifact.path));
            ensure!(!is_interrupted(), "interrupted");
            if replay.transpose()?.flatten().is_some_and(|log| log.contains("disagrees on this")) {
                eprintln!(
                    "{}: {bug} in {:.2?}, after {} cases",
                    target.name, run.cpu_time, run.runs
                );
                times.push((run.cpu_time, bug));
            } else {
                eprintln!("{}: {bug} MISSED in {} cases", target.name, run.runs);
                missed.push(bug);
            }
        }
        times.sort();
        let median = times.get(bugs.len() / 2).map_or("none".into(), |(time, _)| seconds(*time));
        let slowest =
            times.last().map_or("none".into(), |&(time, bug)| format!("{}, {bug}", seconds(time)));
        table += &format!(
            "| {} | {} of {} | {median} | {slowest} |\n",
            target.name,
            times.len(),
            bugs.len()
        );
    }
    print!("{table}");
    ensure!(missed.is_empty(), "not found: {}", missed.join(", "));
    Ok(())
}

fn seconds(time: Duration) -> String {
    format!("{:.2} s", time.as_secs_f64())
}
