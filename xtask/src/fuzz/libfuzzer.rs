//! Builds and runs libFuzzer targets with plain cargo.

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use gridjudge_matrix as matrix;
use wait4::Wait4;
use xshell::{Shell, cmd};

const COVERAGE_FLAGS: &str = "--cfg fuzzing -Cpasses=sancov-module -Ccodegen-units=1 \
    -Cllvm-args=-sanitizer-coverage-level=3 -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
    -Cllvm-args=-sanitizer-coverage-pc-table";
/// Watching comparisons lets a fuzzer guess a parser's words. Where bytes are cells it only slows.
const COMPARISON_FLAGS: &str = "-Cllvm-args=-sanitizer-coverage-trace-compares";
/// Overflow checks and debug assertions go into the code under test, and not into its oracles.
const CHECKS: [&str; 5] = [
    "--config=profile.release.debug-assertions=true",
    "--config=profile.release.overflow-checks=true",
    "--config=profile.release.package.gridjudge-matrix.debug-assertions=false",
    "--config=profile.release.package.gridjudge-verify.debug-assertions=false",
    "--config=profile.release.package.gridjudge-reference.debug-assertions=false",
];
/// Recording a stack for each allocation would take most of the time. A replay records them.
const QUICK_ASAN: &str = "malloc_context_size=0:quarantine_size_mb=4:detect_leaks=0";
/// The problems' unsafe code keeps no pointer, and looking for stale ones takes a quarter of the time.
const DIFFERENTIAL_ASAN: &str = ":detect_stack_use_after_return=0:quarantine_size_mb=0";
/// A problem's target reaches thousands of features. By default libFuzzer would count most of them as
/// rare, and spend up to half of its time on their statistics. The mutator keeps inputs short.
const DIFFERENTIAL_OPTIONS: &[&str] =
    &[SHORT_INPUTS[0], "-entropic_feature_frequency_threshold=1", "-reduce_inputs=0"];
const SHORT_INPUTS: &[&str] = &["-max_len=1024"];
/// An engine target needs bytes for every item, and libFuzzer would take long to try so many.
const LONG_INPUTS: &[&str] = &["-max_len=8192", "-len_control=0"];
/// libFuzzer's exit code after Ctrl-C.
const INTERRUPTED: i32 = 72;

/// A built target.
#[derive(Clone)]
pub(crate) struct Target {
    pub(crate) name: String,
    pub(super) binary: PathBuf,
    /// The fuzz package's folder, which holds the corpora and the findings.
    pub(super) home: PathBuf,
    /// The planted bug to test in place of the crate.
    pub(super) bug: Option<&'static str>,
}

/// What one process did.
#[derive(Clone, Debug, Default)]
pub(crate) struct Run {
    pub(crate) runs: usize,
    /// The input that ended it.
    pub(crate) artifact: Option<Artifact>,
    /// Edges of the instrumented code.
    pub(super) coverage: usize,
    /// When an input last reached an edge that the corpus had not.
    pub(super) grew: Option<Instant>,
    /// How many inputs it complained of as slow, which on a busy machine may be any.
    pub(super) slow_inputs: usize,
    pub(super) cpu_time: Duration,
    /// Whatever it printed that was not routine.
    pub(super) log: String,
    is_instrumented: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Artifact {
    pub(super) trouble: Trouble,
    pub(super) path: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Trouble {
    Crash,
    Timeout,
    OutOfMemory,
}

/// Builds targets with coverage feedback.
pub(crate) fn build(shell: &Shell, names: &[String], asan: bool) -> anyhow::Result<Vec<Target>> {
    let host = crate::host(shell)?;
    let (toolchain, suffix) = if asan { (Some("+nightly"), "-asan") } else { (None, "") };
    let folder = |is_differential| {
        let kind = if is_differential { "fuzz" } else { "fuzz-text" };
        crate::target_folder().join(format!("{kind}{suffix}"))
    };
    for kind in [true, false] {
        let names: Vec<_> = names.iter().filter(|name| is_differential(name) == kind).collect();
        let binaries = names.iter().flat_map(|name| ["--bin", name]);
        let needs_command = names.iter().any(|name| *name == "reader" || *name == "description");
        let reader = (!needs_command).then_some("--no-default-features");
        let comparisons = if kind { "" } else { COMPARISON_FLAGS };
        let (sanitizer, folder) = (if asan { "-Zsanitizer=address" } else { "" }, folder(kind));
        if !names.is_empty() {
            cmd!(shell, "cargo {toolchain...} build --locked --release --package gridjudge-fuzz {CHECKS...} {reader...} {binaries...} --target {host} --target-dir {folder}")
                .env("RUSTFLAGS", format!("{COVERAGE_FLAGS} {comparisons} {sanitizer}"))
                .quiet()
                .run()
                .context("the fuzz targets did not build; libFuzzer needs a C++ compiler")?;
        }
    }
    let binary = |name| folder(is_differential(name)).join(&host).join("release").join(name);
    Ok(names
        .iter()
        .map(|name| Target {
            name: name.clone(),
            binary: binary(name),
            home: super::home(),
            bug: None,
        })
        .collect())
}

/// Builds targets of someone else's package, which may be anywhere.
pub(super) fn build_outside(
    shell: &Shell,
    manifest: &Path,
    names: &[String],
    asan: bool,
) -> anyhow::Result<Vec<Target>> {
    let (host, home) = (crate::host(shell)?, manifest.parent().context("no folder")?);
    let (toolchain, sanitizer) =
        if asan { (Some("+nightly"), "-Zsanitizer=address") } else { (None, "") };
    let folder = home.join("target").join(if asan { "fuzz-asan" } else { "fuzz" });
    let (checks, binaries) = (&CHECKS[..2], names.iter().flat_map(|name| ["--bin", name]));
    let _home = shell.push_dir(home);
    cmd!(shell, "cargo {toolchain...} build --release {checks...} {binaries...} --target {host} --target-dir {folder}")
        .env("RUSTFLAGS", format!("{COVERAGE_FLAGS} {COMPARISON_FLAGS} {sanitizer}"))
        .quiet()
        .run()
        .context("the fuzz targets did not build; libFuzzer needs a C++ compiler")?;
    let target = |name: &String| {
        let binary = folder.join(&host).join("release").join(name);
        Target { name: name.clone(), binary, home: home.to_owned(), bug: None }
    };
    Ok(names.iter().map(target).collect())
}

/// Whether a target compares a problem's algorithms. The others feed raw bytes to a parser.
pub(super) fn is_differential(target: &str) -> bool {
    matrix::all().iter().any(|lanes| lanes.problem() == target)
}

impl Target {
    pub(super) fn is_ours(&self) -> bool {
        self.home == super::home()
    }

    /// Its own folder inside `corpus`, `work`, `artifacts` or `findings`.
    pub(super) fn folder(&self, kind: &str) -> PathBuf {
        self.home.join(kind).join(&self.name)
    }

    /// Runs to the end on corpora or on single inputs. New inputs go to the first corpus, and one
    /// that ends the run into `artifacts`.
    pub(crate) fn run(
        &self,
        options: &[String],
        inputs: &[&Path],
        artifacts: &Path,
        mut on_progress: impl FnMut(&Run),
    ) -> anyhow::Result<Run> {
        let mut prefix = OsString::from("-artifact_prefix=");
        prefix.push(artifacts.join(""));
        let (asan, tuning) = match self.is_ours() {
            true if is_differential(&self.name) => (DIFFERENTIAL_ASAN, DIFFERENTIAL_OPTIONS),
            true => ("", SHORT_INPUTS),
            false => ("", LONG_INPUTS),
        };
        let mut child = self
            .command()
            .env("ASAN_OPTIONS", [QUICK_ASAN, asan].concat())
            .args(["-print_final_stats=1", "-timeout=20", "-detect_leaks=0"])
            .args(tuning)
            .arg("-entropic_scale_per_exec_time=1")
            .arg(prefix)
            .args(options)
            .args(inputs)
            .stderr(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {}", self.binary.display()))?;

        let mut run = Run::default();
        for line in BufReader::new(child.stderr.take().context("no stderr")?).split(b'\n') {
            run.read(&String::from_utf8_lossy(&line?));
            if run.runs > 0 && !run.is_instrumented {
                child.kill()?;
                break;
            }
            on_progress(&run);
        }
        let wait4::ResUse { status, rusage } = child.wait4()?;
        run.cpu_time = rusage.utime + rusage.stime;
        let is_stopped = status.code() == Some(INTERRUPTED) || super::is_interrupted();
        ensure!(
            run.is_instrumented || is_stopped,
            "{} is not instrumented, so it would find little",
            self.binary.display()
        );
        ensure!(
            status.success() || is_stopped || run.artifact.is_some(),
            "libFuzzer failed ({status}):\n{}",
            run.log
        );
        Ok(run)
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.binary);
        match self.bug {
            Some(bug) => command.env(matrix::PLANTED_VARIABLE, bug),
            None => command.env_remove(matrix::PLANTED_VARIABLE),
        };
        command
    }
}

impl Run {
    fn read(&mut self, line: &str) {
        let after = |label| line.split_once(label)?.1.split_whitespace().next()?.parse().ok();
        if let Some(coverage) = after("cov: ") {
            if coverage > self.coverage && line.contains("NEW") {
                self.grew = Some(Instant::now());
            }
            (self.coverage, self.runs) = (coverage, after("#").unwrap_or(self.runs));
        } else if let Some(runs) = after("stat::number_of_executed_units:") {
            self.runs = runs;
        } else if let Some((_, path)) = line.split_once("Test unit written to ") {
            let path = PathBuf::from(path);
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let trouble = match name.split('-').next() {
                Some("slow") => return self.slow_inputs += 1,
                Some("timeout") => Trouble::Timeout,
                Some("oom") => Trouble::OutOfMemory,
                _ => Trouble::Crash,
            };
            self.artifact = Some(Artifact { trouble, path });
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
    fn the_log_gives_runs_and_coverage() {
        let mut run = Run::default();
        run.read("#4096\tINITED cov: 812 ft: 2000 corp: 90/1Kb lim: 43 exec/s: 2048 rss: 30Mb");
        assert_eq!((run.runs, run.coverage, run.is_instrumented), (4096, 812, false));
        run.read("#5000\tNEW    cov: 812 ft: 2001 corp: 91/1Kb");
        assert_eq!(run.grew, None);
        run.read("#6000\tNEW    cov: 813 ft: 2002 corp: 92/1Kb");
        run.read("INFO: Loaded 1 modules   (9 inline 8-bit counters): 9 [0x1, 0xa),");
        assert!(run.grew.is_some() && run.is_instrumented);
    }

    #[test]
    fn a_slow_input_is_no_finding() {
        for (name, trouble) in [
            ("crash-1", Some(Trouble::Crash)),
            ("timeout-1", Some(Trouble::Timeout)),
            ("oom-1", Some(Trouble::OutOfMemory)),
            ("slow-unit-1", None),
        ] {
            let (mut run, path) = (Run::default(), PathBuf::from(format!("slow-disk/{name}")));
            run.read(&format!(
                "artifact_prefix='slow-disk/'; Test unit written to slow-disk/{name}"
            ));
            assert_eq!(run.artifact, trouble.map(|trouble| Artifact { trouble, path }));
            assert_eq!(run.slow_inputs, usize::from(trouble.is_none()));
        }
    }

    #[test]
    #[cfg(unix)]
    fn a_program_without_counters_is_refused() {
        let target =
            Target { name: String::new(), binary: "true".into(), home: PathBuf::new(), bug: None };
        let error = target.run(&[], &[], Path::new("."), |_| {}).unwrap_err();
        assert!(error.to_string().contains("not instrumented"));
    }
}
