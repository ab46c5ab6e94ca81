//! Every command in the READMEs is run, and prints what they show.

use std::fs;
use std::process::Command;

use crate::support::{Desk, finish, has_compiler_for, in_package};

/// These are what runs this test, and a step of it.
const RUN_BY_CI: [&str; 2] = ["cargo xtask ci", "cargo install --locked --path crates/cli"];

/// Each command, and its output if that is shown.
fn commands(readme: &str) -> Vec<(&str, Option<&str>)> {
    let mut commands = Vec::new();
    for block in readme.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", lines) => commands
                .extend(lines.lines().map(|line| (line.split("  #").next().unwrap().trim(), None))),
            ("console", text) => {
                let runs = text.strip_prefix("$ ").unwrap().split("\n$ ");
                commands.extend(runs.map(|run| {
                    run.split_once('\n').map(|(command, output)| (command, Some(output))).unwrap()
                }));
            }
            (language, _) => panic!("no test runs a `{language}` block"),
        }
    }
    commands
}

#[test]
fn commands_work_as_shown() {
    for name in ["../../README.md", "../../README.ko.md", "README.md"]
        .iter()
        .filter(|_| cfg!(unix) && has_compiler_for("py"))
    {
        let desk = Desk::new();
        fs::create_dir(desk.path("examples")).unwrap();
        for file in fs::read_dir(in_package("../../examples")).unwrap().flatten() {
            fs::copy(file.path(), desk.path("examples").join(file.file_name())).unwrap();
        }
        desk.write("my_solution.py", desk.read("examples/cleaner.py"));
        let readme = fs::read_to_string(in_package(name)).unwrap();
        let commands = commands(&readme);
        assert!(commands.len() >= 3, "{name}");
        for (command, output) in
            commands.into_iter().filter(|(command, _)| !RUN_BY_CI.contains(command))
        {
            let script = format!(
                "gridjudge() {{ \"$0\" \"$@\"; }}; {}",
                command.replace("cargo run --release --", "gridjudge")
            );
            assert!(!script.contains("cargo "), "nothing runs `{command}`");
            let mut shell = Command::new("sh");
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_gridjudge")]).current_dir(desk.path(""));
            let ran =
                finish(shell.env("GRIDJUDGE_CACHE", desk.path("cache")).env("NO_COLOR", "1"), "");
            assert_eq!(ran.status, i32::from(command.contains(" check ")), "{command}: {ran:?}");
            assert!(
                output.is_none_or(|shown| shown.trim_end() == ran.out.trim_end()),
                "{command}:\n{}",
                ran.out
            );
        }
        if readme.contains("docs/cleaner.svg") {
            assert_eq!(
                desk.read("room.svg"),
                fs::read_to_string(in_package("../../docs/cleaner.svg")).unwrap()
            );
        }
    }
}
