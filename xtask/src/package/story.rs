//! Follows the README of `gridjudge-verify` word for word, from an empty folder, against the
//! packaged crates: write, verify, keep the regression, fuzz, fix and time.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use xshell::{Shell, cmd};

/// `patches` are cargo flags that point at the other unpacked crates.
pub(super) fn follow(shell: &Shell, unpacked: &Path, patches: &[String]) -> anyhow::Result<()> {
    eprintln!("Following the README of {}", unpacked.display());
    let readme = shell.read_file(unpacked.join("README.md"))?;
    let blocks = readme.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let blocks: Vec<_> = blocks.map(|(_, code)| code).collect();
    let [set_up, code, report, fix, timing, manifest, target, fuzz, show] = blocks[..] else {
        bail!("this test does not know the README's {} blocks", blocks.len());
    };

    let home = shell.create_temp_dir()?;
    let _home = shell.push_dir(home.path());
    let _target = shell.push_env("CARGO_TARGET_DIR", crate::target_folder().join("story"));
    shell.create_dir("gridjudge/crates")?;
    cmd!(shell, "cp -R {unpacked} gridjudge/crates/verify").quiet().run()?;
    let patches: Vec<_> = patches.iter().map(|flag| flag.trim_start_matches("--config=")).collect();
    shell.write_file(".cargo/config.toml", patches.join("\n"))?;
    run(shell, set_up, true)?;

    let _mine = shell.push_dir("mine");
    let test = |code: &str, filter: &str, passes| {
        shell.write_file("src/lib.rs", code)?;
        run(shell, &format!("cargo test --release --lib {filter} -- --nocapture"), passes)
    };
    let failure = test(code, "", false)?;
    ensure!(failure.contains(report), "the README shows another report than:\n{failure}");
    let regression = failure.split_once("#[test]").and_then(|(_, rest)| rest.split_once("\n}"));
    let code = format!("{code}#[test]{}\n}}\n", regression.context("no regression test")?.0);
    ensure!(
        test(&code, "regression", false)?.contains("Position 1"),
        "the regression is not shown"
    );

    shell.write_file("fuzz/Cargo.toml", manifest)?;
    shell.write_file("fuzz/zigzag.rs", target)?;
    let fuzz = |flags, passes| run(shell, &format!("{} {flags}", fuzz.trim_end()), passes);
    let finding = fuzz("-runs=100000 -seed=1 -exact_artifact_path=artifact", false)?;
    ensure!(finding.contains("Found by fuzzing"), "the fuzzer did not find the bug:\n{finding}");

    let fix = fix.split_once("\n+").map(|(old, new)| (&old[1..], new.trim_end()));
    let (old, new) = fix.context("the fix is not one changed line")?;
    let passed = test(&[&code.replace(old, new), timing, show].concat(), "", true)?;
    for words in ["4 passed", "heights 1-", "square 100²", "[["] {
        ensure!(passed.contains(words), "`{words}` is missing from:\n{passed}");
    }
    let log = fuzz("-runs=5000", true)?;
    ensure!(log.contains("inline 8-bit counters"), "the fuzzer has no coverage:\n{log}");
    Ok(())
}

/// Runs a script that must pass or must fail, and returns all that it printed.
fn run(shell: &Shell, script: &str, passes: bool) -> anyhow::Result<String> {
    let output = cmd!(shell, "sh -ec {script}").quiet().ignore_status().output()?;
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(output.status.success() == passes, "`{script}` ended with {}:\n{text}", output.status);
    Ok(text)
}
