//! The manual's commands are run, and print what it shows. Its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use regex_lite::Regex;
use walkdir::WalkDir;

use crate::support::{Desk, finish, has_compiler_for, in_package};

/// Each page, and the folder in which its commands are typed.
const PAGES: [(&str, &str); 9] = [
    ("README.md", ""),
    ("README.ko.md", ""),
    ("crates/cli/README.md", "examples/problems/knapsack"),
    ("docs/built-in.md", ""),
    ("docs/class.md", ""),
    ("docs/functions.md", ""),
    ("docs/parts.md", ""),
    ("docs/problems.md", ""),
    ("docs/reports.md", ""),
];
/// These are what runs this test, and a step of it.
const RUN_BY_CI: [&str; 2] = ["cargo xtask ci", "cargo install --locked --path crates/cli"];
/// In a page's output, it stands for any lines.
const GAP: &str = "…\n";

/// A line for a shell, and its output if the page shows that.
type Step<'a> = (&'a str, Option<String>);

#[test]
#[ignore = "slow"]
fn commands_work_as_shown() {
    for (name, start) in PAGES.into_iter().filter(|_| cfg!(unix) && has_compiler_for("py")) {
        let (desk, page) = (desk_with_examples(), read(&root().join(name)));
        let blocks = blocks(&page);
        assert!(!blocks.is_empty(), "{name} has no command");
        for block in blocks {
            let mut folder = desk.path(start);
            for (command, shown) in block {
                match command.strip_prefix("cd ") {
                    Some(inner) => folder.push(inner),
                    None if RUN_BY_CI.contains(&command) => {}
                    None => {
                        let command = command.replace("cargo run --release --", "gridjudge");
                        run(&desk, &folder, (&command, shown));
                    }
                }
            }
        }
        if page.contains("(cleaner.svg)") {
            assert_eq!(desk.read("room.svg"), read(&root().join("docs/cleaner.svg")));
        }
    }
}

/// The rest of these pages is typed in a project of the reader's.
#[test]
#[ignore = "slow"]
fn the_pages_about_rust_start_with_a_command_that_works() {
    for name in ["docs/rust.md", "docs/fuzzing.md"]
        .into_iter()
        .filter(|_| cfg!(unix) && has_compiler_for("cpp"))
    {
        let page = read(&root().join(name));
        let (_, rest) = page.split_once("```sh\n").unwrap();
        let command = rest.lines().next().unwrap().replace("--time 1m", "--time 2s");
        finish(Command::new("sh").args(["-c", &command]).current_dir(root()), "").success();
    }
}

#[test]
fn each_relative_link_leads_to_a_file_and_its_heading() {
    let (link, mut broken, mut count) = (Regex::new(r"\]\(([^):]+)\)").unwrap(), Vec::new(), 0);
    let is_ours = |name: &str| !name.starts_with('.') && name != "target" && name != "work";
    let files = WalkDir::new(root()).min_depth(1).into_iter();
    let files = files.filter_entry(|entry| is_ours(&entry.file_name().to_string_lossy()));
    // A symbolic link to a page is read where that page lies.
    let files = files.map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    let pages = files.map(walkdir::DirEntry::into_path);
    for page in pages.filter(|path| path.extension().is_some_and(|end| end == "md")) {
        for found in link.captures_iter(&prose(&read(&page))) {
            let (file, anchor) = found[1].split_once('#').unwrap_or((&found[1], ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if !target.exists() || !(anchor.is_empty() || has_heading(&target, anchor)) {
                broken.push(format!("{}: {}", page.display(), &found[1]));
            }
            count += 1;
        }
    }
    assert!(count > 50 && broken.is_empty(), "of {count} links, these are broken: {broken:#?}");
}

#[test]
fn the_reference_page_has_each_flag_and_each_key() {
    let (desk, page) = (Desk::new(), read(&root().join("docs/check.md")));
    let help = desk.run("check --help").success();
    let flags = Regex::new(r"(?m)^ +(--[a-z-]+)").unwrap();
    let mut names: Vec<_> = flags.captures_iter(&help).map(|found| found[1].to_owned()).collect();
    assert!(names.len() > 15, "{help}");
    if has_compiler_for("py") {
        let report = desk.write("a.py", "(").check("cleaner a.py");
        names.extend(report.as_object().unwrap().keys().cloned());
    }
    names.retain(|name| {
        !page.contains(&format!("`{name}`")) && !page.contains(&format!("`{name} "))
    });
    assert!(names.is_empty(), "docs/check.md lacks {names:?}");
}

fn root() -> PathBuf {
    fs::canonicalize(in_package("../..")).unwrap()
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// What is outside its blocks of code.
fn prose(page: &str) -> String {
    page.split("```").step_by(2).collect()
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let slug = |line: &str| {
        let title = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        title.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    prose(&read(page)).lines().any(|line| line.starts_with('#') && slug(line) == anchor)
}

/// The `sh` and `console` blocks. A command with made-up files belongs in a `text` block.
fn blocks(page: &str) -> Vec<Vec<Step<'_>>> {
    let blocks = page.split("```").skip(1).step_by(2);
    let steps = blocks.filter_map(|block| match block.split_once('\n').unwrap() {
        ("sh", lines) => Some(
            lines.lines().map(|line| (line.split("  #").next().unwrap().trim(), None)).collect(),
        ),
        ("console", text) => {
            let runs = text.strip_prefix("$ ").unwrap().split("\n$ ");
            let runs = runs.map(|run| run.split_once('\n').unwrap_or((run, "")));
            Some(
                runs.map(|(command, shown)| (command, Some(shown.trim_end().to_owned()))).collect(),
            )
        }
        ("text", _) => None,
        (language, _) => panic!("no test runs a `{language}` block"),
    });
    steps.collect()
}

fn desk_with_examples() -> Desk {
    let desk = Desk::new();
    for entry in WalkDir::new(root().join("examples")) {
        let path = entry.unwrap().into_path();
        let copy = desk.path("").join(path.strip_prefix(root()).unwrap());
        if path.is_dir() { fs::create_dir(copy) } else { fs::copy(path, copy).map(drop) }.unwrap();
    }
    desk
}

fn run(desk: &Desk, folder: &Path, (command, shown): Step<'_>) {
    let script = format!("gridjudge() {{ \"$0\" \"$@\"; }}; {command}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_gridjudge")]).current_dir(folder);
    let ran = finish(shell.env("GRIDJUDGE_CACHE", desk.path("cache")).env("NO_COLOR", "1"), "");
    // Each example has a bug to find.
    assert_eq!(ran.status, i32::from(command.contains(" check ")), "{command}: {ran:?}");
    if let Some(shown) = shown {
        let parts: Vec<_> = (shown + "\n").split(GAP).map(regex_lite::escape).collect();
        let pattern = Regex::new(&format!("(?s)^{}$", parts.join(".*"))).unwrap();
        assert!(
            pattern.is_match(&(ran.out.trim_end().to_owned() + "\n")),
            "{command}:\n{}",
            ran.out
        );
    }
}
