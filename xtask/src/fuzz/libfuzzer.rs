//! Builds and runs libFuzzer targets with plain cargo.

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use xshell::{Shell, cmd};

const COVERAGE_FLAGS: &str = "--cfg fuzzing -Cpasses=sancov-module -Cdebug-assertions \
    -Ccodegen-units=1 -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

/// What one process did.
#[derive(Clone, Debug, Default)]
pub(crate) struct Run {
    pub(crate) runs: usize,
    /// Edges of the instrumented code.
    pub(crate) coverage: usize,
    /// The input that crashed it.
    pub(crate) artifact: Option<PathBuf>,
    /// Whatever it printed that was not routine.
    pub(crate) log: String,
    is_instrumented: bool,
}

/// Builds targets with coverage feedback, and returns their folder.
pub(crate) fn build(shell: &Shell, targets: &[String], asan: bool) -> anyhow::Result<PathBuf> {
    let host = crate::host(shell)?;
    let folder = crate::target_folder().join(if asan { "fuzz-asan" } else { "fuzz" });
    let toolchain = asan.then_some("+nightly");
    let reader = (!targets.iter().any(|it| it == "reader")).then_some("--no-default-features");
    let binaries = targets.iter().flat_map(|target| ["--bin", target]);
    cmd!(shell, "cargo {toolchain...} build --locked --release --package gridjudge-fuzz {reader...} {binaries...} --target {host} --target-dir {folder}")
        .env("RUSTFLAGS", format!("{COVERAGE_FLAGS} {}", if asan { "-Zsanitizer=address" } else { "" }))
        .quiet()
        .run()
        .context("the fuzz targets did not build; libFuzzer needs a C++ compiler")?;
    Ok(folder.join(host).join("release"))
}

/// Runs a target to its end. New inputs go to the first corpus, and a crash into `artifacts`.
pub(crate) fn run(
    binary: &Path,
    options: &[String],
    corpora: &[&Path],
    artifacts: &Path,
    mut on_progress: impl FnMut(&Run),
) -> anyhow::Result<Run> {
    let mut prefix = OsString::from("-artifact_prefix=");
    prefix.push(artifacts.join(""));
    let mut child = Command::new(binary)
        .args(["-print_final_stats=1", "-timeout=60", "-max_len=1024"])
        .arg(prefix)
        .args(options)
        .args(corpora)
        .stderr(Stdio::piped())
        .spawn()
        .with_context(|| format!("cannot start {}", binary.display()))?;

    let mut run = Run::default();
    for line in BufReader::new(child.stderr.take().context("no stderr")?).split(b'\n') {
        run.read(&String::from_utf8_lossy(&line?));
        if run.runs > 0 && !run.is_instrumented {
            child.kill()?;
            break;
        }
        on_progress(&run);
    }
    let status = child.wait()?;
    ensure!(
        run.is_instrumented,
        "{} is not instrumented, so it would find little",
        binary.display()
    );
    ensure!(
        status.success() || run.artifact.is_some(),
        "libFuzzer failed ({status}):\n{}",
        run.log
    );
    Ok(run)
}

impl Run {
    fn read(&mut self, line: &str) {
        let after = |label| line.split_once(label)?.1.split_whitespace().next()?.parse().ok();
        if let Some(coverage) = after("cov: ") {
            (self.coverage, self.runs) = (coverage, after("#").unwrap_or(self.runs));
        } else if let Some(runs) = after("stat::number_of_executed_units:") {
            self.runs = runs;
        } else if let Some((_, path)) = line.split_once("Test unit written to ") {
            self.artifact = Some(path.into());
        } else if line.starts_with("INFO:") || line.trim_start().starts_with("NEW_FUNC") {
            self.is_instrumented |= line.contains("inline 8-bit counters");
        } else {
            self.log += line;
            self.log.push('\n');
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_gives_runs_coverage_and_the_crash() {
        let mut run = Run::default();
        run.read("#4096\tpulse  cov: 812 ft: 2000 corp: 90/1Kb lim: 43 exec/s: 2048 rss: 30Mb");
        assert_eq!((run.runs, run.coverage, run.is_instrumented), (4096, 812, false));
        run.read("INFO: Loaded 1 modules   (9 inline 8-bit counters): 9 [0x1, 0xa),");
        run.read("artifact_prefix='a/'; Test unit written to a/crash-1");
        assert_eq!((run.artifact, run.is_instrumented), (Some("a/crash-1".into()), true));
    }

    #[test]
    #[cfg(unix)]
    fn a_program_without_counters_is_refused() {
        let error = run(Path::new("true"), &[], &[], Path::new("."), |_| {}).unwrap_err();
        assert!(error.to_string().contains("not instrumented"));
    }
}
