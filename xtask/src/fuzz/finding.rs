//! Replays what ended a run and, if it comes again, shrinks it and saves it for the tests.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::{fmt, fs};

use anyhow::Context;
use gridjudge_matrix as matrix;

use super::libfuzzer::{Artifact, Target, Trouble};

/// libFuzzer's exit codes after a crash, a timeout and running out of memory, and ASan's.
const FAILURES: [i32; 4] = [77, 70, 71, 1];

pub(crate) struct Found {
    what: &'static str,
    saved: PathBuf,
}

/// `None` if the input passes when it is run alone, as after a stall of a busy machine.
pub(crate) fn confirm(target: &Target, artifact: &Artifact) -> anyhow::Result<Option<Found>> {
    let Some(log) = replay(target, &artifact.path)? else { return Ok(None) };
    eprintln!("{}", without_abort(&log));
    let folder = target.folder("findings");
    fs::create_dir_all(&folder)?;
    let raw = folder.join(artifact.path.file_name().context("an artifact with no name")?);
    let (data, readable) = (fs::read(&artifact.path)?, raw.with_extension("in"));
    fs::write(&raw, &data)?;

    let mut readings = matrix::all();
    readings.retain(|lanes| target.is_ours() && lanes.problem() == target.name);
    let what = match artifact.trouble {
        _ if log.contains("disagrees on this") => "a wrong answer",
        Trouble::Crash if !target.is_ours() => "a failure",
        Trouble::Crash => "a crash",
        Trouble::Timeout => "a hang",
        Trouble::OutOfMemory => "too much memory",
    };
    // Only a plain disagreement is safe to repeat in this process.
    if log.contains("disagrees on this") {
        for lanes in &readings {
            let shrunk = lanes.fuzz(&data).err().and_then(|finding| lanes.shrink(&finding));
            if let Some(shrunk) = shrunk.filter(|shrunk| lanes.replay(&shrunk.input).is_err()) {
                eprintln!("{shrunk:?}");
                fs::write(&readable, shrunk.input + "\n")?;
                fs::remove_file(raw)?;
                return Ok(Some(Found { what, saved: readable }));
            }
        }
    }
    if artifact.trouble == Trouble::Crash {
        let mut minimize = target.command();
        minimize.args(["-minimize_crash=1", "-max_total_time=20", "-timeout=10"]);
        minimize.arg(format!("-exact_artifact_path={}", raw.display())).arg(&artifact.path);
        minimize.stderr(Stdio::null()).status()?;
    }
    let Some(lanes) = readings.first() else { return Ok(Some(Found { what, saved: raw })) };
    fs::write(&readable, lanes.text(&fs::read(raw)?) + "\n")?;
    Ok(Some(Found { what, saved: readable }))
}

/// What the target prints as it fails on one input, with three times a campaign's patience.
pub(super) fn replay(target: &Target, input: &Path) -> anyhow::Result<Option<String>> {
    let output = target.command().args(["-timeout=60", "-detect_leaks=0"]).arg(input).output()?;
    let has_failed = output.status.code().is_some_and(|code| FAILURES.contains(&code));
    Ok(has_failed.then(|| String::from_utf8_lossy(&output.stderr).into_owned()))
}

/// After a panic's message, libFuzzer's trace of the abort would only push it off the screen.
fn without_abort(log: &str) -> &str {
    match log.split_once("ERROR: libFuzzer: deadly signal") {
        Some((before, _)) if before.contains("panicked at") => {
            before.rsplit_once('\n').map_or(before, |(lines, _)| lines)
        }
        _ => log,
    }
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, saved as {}", self.what, self.saved.display())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_the_trace_after_a_panic_is_left_out() {
        let trace = "==1== ERROR: libFuzzer: deadly signal\n  #0 abort\n";
        let panic = "thread 'main' panicked at main.rs:\nwrong";
        assert_eq!(without_abort(&format!("{panic}\n{trace}")), panic);
        assert_eq!(without_abort(trace), trace);
    }

    #[test]
    fn an_input_that_passes_alone_is_no_finding() {
        let target = |binary: &str| Target {
            name: "none".into(),
            binary: binary.into(),
            home: PathBuf::new(),
            bug: None,
        };
        let artifact = Artifact { trouble: Trouble::Timeout, path: "timeout-1".into() };
        assert!(confirm(&target("true"), &artifact).unwrap().is_none());
        assert!(replay(&target("false"), &artifact.path).unwrap().is_some());
    }
}
