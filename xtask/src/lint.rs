//! `cargo xtask lint`: the linters and type checkers for what is not Rust. It installs those that
//! come from pip and npm, at the versions that `.ci` pins.

use std::path::Path;

use xshell::{Shell, cmd};

use crate::{has_tool, python_with, root, target_folder};

const LANGUAGES: &str = "crates/run/src/languages";
const PAGES: [&str; 2] = ["crates/cli/src/draw/page", "crates/cli/src/report/class"];

pub(crate) fn run(shell: &Shell) -> anyhow::Result<()> {
    let scratch = shell.create_dir(target_folder().join("lint"))?;
    if has_tool("python3")? {
        python(shell, &scratch)?;
    }
    if has_tool("npm")? {
        web(shell)?;
    }
    if has_tool("javac")? {
        let sources = ["GridjudgeCall", "GridjudgeValues", "ListNode", "Pair", "TreeNode", "Warm"]
            .map(|name| format!("{LANGUAGES}/java/{name}.java"));
        cmd!(shell, "javac -Xlint:all -Werror -d {scratch} {sources...}").run()?;
    }
    if has_tool("checkstyle")? {
        cmd!(shell, "checkstyle -c .ci/checkstyle.xml {LANGUAGES}").run()?;
    }
    cpp(shell, &scratch)?;
    c(shell, &scratch)?;
    if has_tool("go")? {
        go(shell, &scratch)?;
    }
    if has_tool("shellcheck")? {
        cmd!(shell, "shellcheck .ci/run").run()?;
    }
    Ok(())
}

fn python(shell: &Shell, scratch: &Path) -> anyhow::Result<()> {
    let python = python_with(shell, &scratch.join("venv"), ".ci/requirements.txt")?;
    cmd!(shell, "{python} -m ruff check --no-cache --config .ci/ruff.toml {LANGUAGES}").run()?;
    cmd!(shell, "{python} -m ruff format --check --no-cache --config .ci/ruff.toml {LANGUAGES}")
        .run()?;
    Ok(cmd!(shell, "{python} -m mypy --strict --cache-dir {scratch}/mypy {LANGUAGES}").run()?)
}

fn web(shell: &Shell) -> anyhow::Result<()> {
    let npm = which::which("npm")?;
    cmd!(shell, "{npm} ci --prefix .ci --no-audit --no-fund --ignore-scripts --loglevel error")
        .run()?;
    let tool = |name| which::which_in(name, Some(root().join(".ci/node_modules/.bin")), root());
    let (eslint, tsc, stylelint, html) =
        (tool("eslint")?, tool("tsc")?, tool("stylelint")?, tool("html-validate")?);
    cmd!(
        shell,
        "{eslint} --max-warnings 0 --config .ci/eslint.config.mjs crates .ci/eslint.config.mjs"
    )
    .run()?;
    cmd!(shell, "{tsc} --project .ci").run()?;
    cmd!(shell, "{stylelint} --config .ci/stylelint.json crates/**/*.css").run()?;
    Ok(cmd!(shell, "{html} --preset standard {PAGES...}").run()?)
}

/// The driver includes a solution and a call, so it is given a call that uses all of its templates.
fn cpp(shell: &Shell, scratch: &Path) -> anyhow::Result<()> {
    shell.write_file(scratch.join("solution.cpp"), "")?;
    let calls =
        ["vector<vector<bool>>", "vector<string>", "ListNode *", "TreeNode *"].map(|kind| {
            format!("{{ {kind} a{{}}; gridjudge_driver.read(a); gridjudge_driver.write(a); }}\n")
        });
    shell.write_file(scratch.join("call.inc"), calls.concat())?;
    let flags = &[
        "-DGRIDJUDGE_ListNode",
        "-DGRIDJUDGE_TreeNode",
        "-Icrates/run/src/languages/cpp",
        "-I",
        scratch.to_str().unwrap_or_default(),
    ];
    if has_tool("g++")? {
        cmd!(
            shell,
            "g++ -fsyntax-only -Wall -Wextra -Wconversion -Werror {flags...} {LANGUAGES}/cpp/call.cpp"
        )
        .run()?;
    }
    if has_tool("cppcheck")? {
        cmd!(shell, "cppcheck --quiet --enable=warning,performance,portability --error-exitcode=1 {flags...} {LANGUAGES}/cpp/call.cpp").run()?;
    }
    Ok(())
}

fn c(shell: &Shell, scratch: &Path) -> anyhow::Result<()> {
    shell.write_file(scratch.join("solution.c"), "")?;
    shell.write_file(scratch.join("call.inc"), "")?;
    let nodes = &["ListNode", "TreeNode", "USES_ListNode", "USES_TreeNode"]
        .map(|name| format!("-DGRIDJUDGE_{name}"));
    let driver = format!("{LANGUAGES}/c/call.c");
    if has_tool("gcc")? {
        cmd!(shell, "gcc -fsyntax-only -Wall -Wextra -Wconversion -Werror {nodes...} -I {scratch} -include {LANGUAGES}/c/mark.h {driver}").run()?;
    }
    if has_tool("cppcheck")? {
        cmd!(shell, "cppcheck --quiet --enable=warning,performance,portability --error-exitcode=1 -DNO_PRELUDE {nodes...} -I {scratch} {driver}").run()?;
    }
    Ok(())
}

fn go(shell: &Shell, scratch: &Path) -> anyhow::Result<()> {
    let unformatted = cmd!(shell, "gofmt -d {LANGUAGES}/go").read()?;
    anyhow::ensure!(unformatted.is_empty(), "{unformatted}");
    let solution = "package main\nfunc gridjudgeCall() {}\n";
    let marker = shell.read_file(format!("{LANGUAGES}/go/mark.go.in"))?;
    shell.write_file(scratch.join("solution.go"), solution.to_owned() + &marker)?;
    for name in ["call", "stack"] {
        shell.copy_file(format!("{LANGUAGES}/go/{name}.go"), scratch)?;
    }
    Ok(cmd!(shell, "go vet {scratch}/call.go {scratch}/stack.go {scratch}/solution.go").run()?)
}
