//! The command that repeats a check.

use std::env;
use std::path::{Path, PathBuf};

use clap::Args as _;

use super::args::Args;

/// A counterexample, as a command can carry it.
pub(super) enum Given {
    Word(String),
    File(PathBuf),
}

/// This command again for one solution, with the seed and without the cache. A word replaces any
/// `--replay` that it has.
pub(super) fn command(
    args: &Args,
    source: Option<&Path>,
    seed: u64,
    given: Option<Given>,
) -> anyhow::Result<String> {
    let mut words: Vec<_> = env::args_os().skip(1).map(|word| word.display().to_string()).collect();
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    let command = words.split_off(end);
    let mut parts = with_values(words);
    parts.retain(|part| {
        part[0] != "--watch"
            && part[0].split('=').next() != Some("--report")
            && !(matches!(given, Some(Given::Word(_))) && part[0].starts_with("--replay"))
    });
    if let Some(source) = source.filter(|_| args.is_table()) {
        // The first two that are not flags are `check` and the problem.
        let mut places = 0..;
        parts.retain(|part| part[0].starts_with("--") || places.next() < Some(2));
        let is_like_flag = source.to_string_lossy().starts_with('-');
        let path = Path::new(if is_like_flag { "." } else { "" }).join(source);
        parts.push(vec![path.display().to_string()]);
        parts.extend(args.budget.is_none().then(|| flag("--budget", 0)));
    }
    parts.extend(given.map(|given| match given {
        Given::Word(text) => vec![format!("--replay={text}")],
        Given::File(path) => flag("--case", path.display()),
    }));
    parts.extend(args.seed.is_none().then(|| flag("--seed", seed)));
    parts.extend((!args.problem.no_cache).then(|| vec!["--no-cache".to_owned()]));
    let words = parts.iter().flatten().chain(&command).map(|word| quoted(word));
    Ok(format!("gridjudge {}", words.collect::<anyhow::Result<Vec<_>>>()?.join(" ")))
}

fn flag(name: &str, value: impl ToString) -> Vec<String> {
    vec![name.to_owned(), value.to_string()]
}

/// Each word alone, or a flag together with its value.
fn with_values(words: Vec<String>) -> Vec<Vec<String>> {
    let check = Args::augment_args(clap::Command::new("check"));
    let takes_value = |word: &str| {
        let mut flags = check.get_arguments().filter(|flag| flag.get_action().takes_values());
        word.strip_prefix("--").is_some_and(|name| flags.any(|flag| flag.get_long() == Some(name)))
    };
    let mut parts: Vec<Vec<String>> = Vec::new();
    for word in words {
        match parts.last_mut() {
            Some(part) if part.len() == 1 && takes_value(&part[0]) => part.push(word),
            _ => parts.push(vec![word]),
        }
    }
    parts
}

/// An `=` needs no quotes here, and `cmd.exe` would not understand them.
fn quoted(word: &str) -> anyhow::Result<String> {
    let without_equals = word.replace('=', "-");
    let is_plain = shlex::try_quote(&without_equals)? == without_equals;
    Ok(if is_plain { word.to_owned() } else { shlex::try_quote(word)?.into_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_words_that_need_quotes_get_them() {
        assert_eq!(["--seed=1", "a= b"].map(|word| quoted(word).unwrap()), ["--seed=1", "'a= b'"]);
    }
}
