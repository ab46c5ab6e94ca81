//! Holds the parts of the command to the table in docs/architecture.md.

use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use proc_macro2::{TokenStream, TokenTree};
use xshell::Shell;

use super::PROBLEMS;

/// A top-level module, the others that it may use, and what no name in it may start with.
type Layer = (&'static str, &'static [&'static str], &'static [&'static str]);

/// Only `run` and `commands` may reach the OS through these modules of `std`.
const OS_MODULES: &[&str] = &["fs", "env", "process", "net", "os"];

/// `commands` joins these, and may use anything.
const LAYERS: &[Layer] = &[
    ("printable", &[], &["gridjudge_"]),
    ("signature", &[], &["gridjudge_"]),
    ("runner", &[], &["gridjudge_"]),
    ("findings", &["runner"], &[]),
    ("read", &["printable"], &["gridjudge_"]),
    ("draw", &["printable"], &["gridjudge_"]),
    ("run", &["runner", "signature"], &["gridjudge_"]),
    ("problems", &["read", "draw", "signature"], &[]),
    (
        "judge",
        &["problems", "runner", "findings"],
        &["Instant", "SystemTime", "sleep", "available_parallelism"],
    ),
    ("report", &["problems", "findings", "draw", "printable"], &[]),
];

pub(super) fn check(shell: &Shell) -> anyhow::Result<()> {
    check_folder(shell, &shell.current_dir().join("crates/cli/src"), &[])
}

fn check_folder(shell: &Shell, folder: &Path, parents: &[&str]) -> anyhow::Result<()> {
    for path in shell.read_dir(folder)? {
        let name = path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        let module = if name == "mod" { parents.to_vec() } else { [parents, &[name]].concat() };
        if path.is_dir() {
            check_folder(shell, &path, &module)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            check_module(&module, &shell.read_file(&path)?)
                .with_context(|| path.display().to_string())?;
        }
    }
    Ok(())
}

fn check_module(module: &[&str], source: &str) -> anyhow::Result<()> {
    let part = module[0];
    if ["lib", "main", "commands"].contains(&part) {
        return Ok(());
    }
    let layer = LAYERS.iter().find(|(name, ..)| *name == part);
    let (_, allowed, banned) =
        layer.with_context(|| format!("`{part}` is not in the table of layers"))?;
    let mut uses = Uses::default();
    uses.scan(source.parse().map_err(|error| anyhow!("{error}"))?, module.len());
    for used in uses.parts.iter().map(String::as_str) {
        ensure!(used == part || allowed.contains(&used), "`{part}` may not use `{used}`");
    }
    let is_banned = |name: &&String| banned.iter().any(|start| name.starts_with(start));
    let reaches_os = |name: &&String| part != "run" && OS_MODULES.contains(&name.as_str());
    let culprit = uses.names.iter().find(is_banned).or(uses.modules.iter().find(reaches_os));
    match culprit.cloned().or_else(|| foreign_problem(module, source)) {
        Some(name) => bail!("`{part}` may not use `{name}`"),
        None => Ok(()),
    }
}

/// A name of one problem, outside its own folder, the tests, and the files that list all problems.
fn foreign_problem(module: &[&str], source: &str) -> Option<String> {
    if matches!(module, ["problems"] | ["problems", "input"]) || module.contains(&"tests") {
        return None;
    }
    let mut uses = Uses::default();
    let code = source.split("\n#[cfg(test)]\nmod tests {").next()?;
    uses.scan(code.parse().ok()?, module.len());
    let folders = PROBLEMS.iter().map(|name| name.replace('-', "_"));
    folders.filter(|folder| module.get(1) != Some(&folder.as_str())).find_map(|folder| {
        let (krate, type_name) = (format!("gridjudge_{folder}"), folder.replace('_', ""));
        let is_type = |name: &str| {
            name.starts_with(char::is_uppercase) && name.to_lowercase().starts_with(&type_name)
        };
        let by_name = uses.names.iter().find(|name| **name == krate || is_type(name));
        by_name.or(uses.modules.iter().find(|name| **name == folder)).cloned()
    })
}

/// It works on tokens, so it sees into macro calls and not into comments or strings.
#[derive(Default)]
struct Uses {
    /// What follows the crate's root in each path. A glob or an alias of the root is `*`.
    parts: Vec<String>,
    names: Vec<String>,
    /// The names that stand before `::`, or in a `use`.
    modules: Vec<String>,
}

impl Uses {
    /// `depth` is how many modules lie between the root and these tokens.
    fn scan(&mut self, tokens: TokenStream, depth: usize) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => {
                    let is_module = matches!(&tokens[..index], [.., TokenTree::Ident(word), _] if word == "mod");
                    self.scan(group.stream(), depth + usize::from(is_module));
                }
                TokenTree::Ident(name) if name == "crate" || name == "super" => {
                    self.follow(&tokens[index..], depth);
                }
                TokenTree::Ident(name) => {
                    let after = &tokens[index + 1..];
                    match (name.to_string().as_str(), after) {
                        ("use", _) => {
                            let path = after.iter().take_while(|token| token.to_string() != ";");
                            self.modules.extend(identifiers(path.cloned().collect()));
                        }
                        ("extern", [_, root, ..]) if root.to_string() == "self" => {
                            self.parts.push("*".to_owned());
                        }
                        (_, [first, second, ..]) if format!("{first}{second}") == "::" => {
                            self.modules.push(name.to_string());
                        }
                        _ => {}
                    }
                    self.names.push(name.to_string());
                }
                _ => {}
            }
        }
    }

    /// Follows the rest of a path, whose start has led to a module at `depth`.
    fn follow(&mut self, path: &[TokenTree], depth: usize) {
        let [first, rest @ ..] = path else { return };
        if let TokenTree::Group(group) = first {
            let tokens: Vec<_> = group.stream().into_iter().collect();
            let branches = tokens.split(|token| token.to_string() == ",");
            return branches.for_each(|branch| self.follow(branch, depth));
        }
        let depth = match first.to_string().as_str() {
            "crate" => 0,
            "super" => depth.saturating_sub(1),
            "self" => depth,
            name => return self.parts.extend((depth == 0).then(|| name.to_owned())),
        };
        match rest {
            [TokenTree::Punct(colon), _, rest @ ..] if colon.as_char() == ':' => {
                self.follow(rest, depth);
            }
            [TokenTree::Ident(word), ..] if word == "as" && depth == 0 => {
                self.parts.push("*".to_owned());
            }
            _ => {}
        }
    }
}

fn identifiers(tokens: TokenStream) -> Vec<String> {
    let within = |token| match token {
        TokenTree::Ident(name) => vec![name.to_string()],
        TokenTree::Group(group) => identifiers(group.stream()),
        _ => Vec::new(),
    };
    tokens.into_iter().flat_map(within).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_keeps_to_its_layers() {
        let shell = Shell::new().unwrap();
        shell.change_dir(crate::root());
        check(&shell).unwrap();
    }

    #[test]
    fn every_way_round_the_table_fails() {
        for (module, source, culprit) in [
            ("read/lex", "use crate::run::Program;", "run"),
            ("read/lex", "use crate::{draw, run};", "draw"),
            ("read/lex", "use crate::{printable::printable, run::{Cache}};", "run"),
            ("read/lex", "use super::super::problems;", "problems"),
            ("read/lex", "use super::{super::judge, Error};", "judge"),
            ("read", "use super::*;", "*"),
            ("read", "use crate as root;", "*"),
            ("read", "use crate::{self as root};", "*"),
            ("read", "mod inner { use super::super::report; }", "report"),
            ("draw", "fn f() { println!(\"{}\", crate :: run::X); }", "run"),
            ("draw/svg", "use gridjudge_verify::Sudoku;", "gridjudge_verify"),
            ("run/cache", "use crate::findings::Fault;", "findings"),
            ("judge", "use std::time::{Duration, Instant};", "Instant"),
            ("judge", "use crate::run::Language;", "run"),
            ("report", "use crate::judge::Options;", "judge"),
            ("problems", "use std::process::Command;", "process"),
            ("judge", "fn f() { std::process::exit(0) }", "process"),
            ("judge", "fn f() { std::thread::sleep(WAIT) }", "sleep"),
            ("read", "use std::{fs, io};", "fs"),
            ("draw", "fn f() { std::env::var(NAME); }", "env"),
            ("read", "extern crate self as root;", "*"),
            ("judge/search", "use gridjudge_verify::WarpRobotCase;", "WarpRobotCase"),
            ("report/text", "use crate::problems::sudoku;", "sudoku"),
            ("problems/cleaner", "fn f() { super::diagonal::read() }", "diagonal"),
            ("problems/cleaner", "use gridjudge_sudoku::Board;", "gridjudge_sudoku"),
            ("helpers", "", "helpers"),
        ] {
            let module: Vec<_> = module.split('/').collect();
            let error = check_module(&module, source).expect_err(source).to_string();
            assert!(error.contains(&format!("`{culprit}`")), "{source}: {error}");
        }
    }

    #[test]
    fn comments_strings_and_a_parts_own_modules_are_no_use_of_another() {
        let source = "/// [`crate::run`]
            pub(crate) const A: &str = \"crate::run\"; // crate::run
            pub(super) use super::table::run;
            mod tests { use super::*; use super::super::draw; use crate::{printable, read::lex}; }";
        check_module(&["read", "lex"], source).unwrap();
    }
}
