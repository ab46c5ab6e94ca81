mod dialects;
mod imports;
mod sharing;

use super::clues::Observer;
use super::{Clues, HASH_SEED, Job, Lack, Language, PLAIN, Recipe, command};
use crate::declared::Style;
use crate::edits::Editor;
use crate::marks::Marker;
use crate::os::{self, Nudge};
use crate::runner::{Handicap, Origin};
use crate::source::regex;
use crate::trace::Tracer;
use crate::{Site, quoting};

pub(super) static PYTHON: Language = Language {
    title: "Python 3",
    names: &["python", "py", "py3", "python3"],
    tools: if cfg!(windows) { &["py", "python", "pypy3"] } else { &["python3", "python", "pypy3"] },
    variable: "GRIDJUDGE_PYTHON",
    install: "Python 3 (the package is usually `python3`)",
    probe: &[
        "-c",
        "import sys; print(sys.executable); print(sys.version); assert sys.version > '3'",
    ],
    oldest: (3, 8),
    quoting: quoting::PYTHON,
    style: Style::Python,
    seed_variable: Some(HASH_SEED),
    starts_slowly: !cfg!(unix),
    handicap: Handicap::OTHER,
    environment: &[
        ("PYTHONOPTIMIZE", ""),
        ("PYTHONUTF8", "1"),
        ("FORCE_COLOR", "0"),
        ("PYTHON_COLORS", "0"),
    ],
    out_of_memory: &["MemoryError"],
    stack_overflow: &["RecursionError"],
    cannot_start: &["Fatal Python error: init_", "Fatal Python error: Failed to import encodings"],
    clues: Clues {
        lines: &[
            r#"most recent call first\):\n(?:  File .*\n)*?  File "FILE", line (\d+) in "#,
            r#"(?s).*File "FILE", line (\d+)"#,
            r"Error: .* \(FILE, line (\d+)\)",
        ],
        nudge: Some(Nudge::Abort),
        environment: &[("PYTHONFAULTHANDLER", "1")],
        tracer: Some(Tracer::Hook {
            name: "sitecustomize.py",
            text: include_str!("trace.py"),
            path_variable: "PYTHONPATH",
        }),
        editor: Some(Editor::Reloaded),
        observer: Some(Observer {
            name: "sitecustomize.py",
            text: include_str!("observe.py"),
            path_variable: Some("PYTHONPATH"),
            sees_repeats: true,
        }),
        marker: Some(Marker {
            // No line can be put before a `from __future__` import, so it is defined where it is used.
            function: r#"(lambda site, key, os=__import__("os"): [os.write(2, f"@mark {site} {key}\n".encode()), key][1])"#,
            define: str::to_owned,
            before_jump: Some(|_, call| format!("{call}; ")),
        }),
        ..Clues::NONE
    },
    lacks: LACKS,
    libraries: LIBRARIES,
    imports: Some(imports::IMPORTS),
    dialect: Some(dialects::decide),
    hint: dialects::hint,
    recipe,
    ..PLAIN
};

pub(super) static PYPY: Language = Language {
    title: "PyPy",
    names: &["pypy", "pypy3"],
    tools: &["pypy3"],
    variable: "GRIDJUDGE_PYPY",
    install: "PyPy (the package is usually `pypy3`)",
    starts_slowly: true,
    ..PYTHON
};

pub(super) static PYTHON_2: Language = Language {
    title: "Python 2",
    names: &["python2", "py2"],
    tools: &["python2", "python2.7", "pypy", "python"],
    variable: "GRIDJUDGE_PYTHON2",
    install: "Python 2.7 (as `python2`, or with pyenv or conda)",
    probe: &[
        "-c",
        "import sys; print(sys.executable); print(sys.version); assert sys.version < '3'",
    ],
    // Without the last, pyenv's `python2` runs only while Python 2 is the chosen version.
    environment: &[("PYTHONIOENCODING", "utf-8"), ("PYENV_VERSION", "2.7")],
    stack_overflow: &["maximum recursion depth exceeded"],
    clues: Clues { lines: PYTHON.clues.lines, nudge: Some(Nudge::Interrupt), ..Clues::NONE },
    oldest: (2, 7),
    // Its sets have the same order in every process.
    seed_variable: None,
    lacks: &[],
    hint: dialects::hint_2,
    recipe: recipe_2,
    ..PYTHON
};

const LIBRARIES: &[Lack] = &[
    // A function may use these names without an import.
    Lack {
        sign: r"name '(Sorted(List|KeyList|Dict|Set)|sortedcontainers)' is not|Error: No module named '?sortedcontainers",
        until: None,
        need: "a library that this Python lacks: run `pip install sortedcontainers`",
    },
    Lack {
        sign: r"Error: No module named '?numpy",
        until: None,
        need: "a library that this Python lacks: run `pip install numpy`",
    },
];
const LACKS: &[Lack] = &[
    // The driver writes this.
    Lack {
        sign: r"Python stopped it \d+ calls deep",
        until: None,
        need: "deeper recursion than Python 3.12 and 3.13 allow through a built-in such as `cache`, \
            unless it never ends: set GRIDJUDGE_PYTHON to another version, such as LeetCode's 3.11",
    },
    Lack {
        sign: "cannot import name '(Self|Never|LiteralString|StrEnum)'|(name|attribute) '(cbrt|exp2)'",
        until: Some((3, 11)),
        need: "Python 3.11 or later",
    },
    Lack {
        sign: r"(name|attribute) '(cache|lcm|removeprefix|removesuffix)'|'type' object is not subscriptable",
        until: Some((3, 9)),
        need: "Python 3.9 or later",
    },
    Lack {
        sign: concat!(
            r"(name|attribute) '(pairwise|bit_count)'|zip\(\) takes no keyword|'key' is an invalid",
            r"|'key'.* for (bisect|insort)|for \|: '(type|types\.GenericAlias)'|\n +match .*:\n.*\nSyntaxError"
        ),
        until: Some((3, 10)),
        need: "Python 3.10 or later",
    },
    Lack { sign: "(name|attribute) 'batched'", until: Some((3, 12)), need: "Python 3.12 or later" },
];

/// The copy is UTF-8, whatever its first lines declare.
fn in_utf_8(text: &str) -> String {
    regex(r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+").replace(text, "${1}utf-8").into_owned()
}

fn recipe(job: Job<'_>) -> anyhow::Result<Recipe> {
    let Job { source, companions, tool, version, function, settings, is_edited, .. } = job;
    let mut recipe = Recipe {
        files: vec![("solution.py", in_utf_8(&source.text))],
        builds: vec![command(tool, "-m py_compile solution.py")],
        ..Recipe::default()
    };
    if settings.site == Site::Baekjoon {
        recipe.files.push(("standard_only.py", include_str!("standard_only.py").to_owned()));
        recipe.builds = vec![command(tool, "-E -S standard_only.py")];
    }
    let mut script = "solution.py".to_owned();
    if let Some(function) = function {
        recipe.files.push(("call.py", include_str!("call.py").to_owned()));
        script = format!("call.py {}", function.arguments(&source)?);
        // One process takes many calls, but only one edit.
        if !is_edited {
            return Ok(started(recipe, tool, &script));
        }
    }
    let mut warm_script = script.as_str();
    if is_edited && function.is_none() {
        warm_script = "unedited.py";
        recipe.files.push(("unedited.py", recipe.files[0].1.clone()));
    }
    recipe.files.push(("warm.py", include_str!("warm.py").to_owned()));
    // PyPy closes a file when it likes, and not when its last name goes.
    let can_share =
        companions.is_empty() && !version.contains("PyPy") && sharing::can_share(&source);
    recipe.warm = cfg!(unix).then(|| match can_share {
        true => (Origin::Shared, command(tool, &format!("warm.py shared {warm_script}"))),
        false => (Origin::Forked, command(tool, &format!("warm.py forked {warm_script}"))),
    });
    Ok(started(recipe, tool, &script))
}

fn recipe_2(Job { source, tool, function, .. }: Job<'_>) -> anyhow::Result<Recipe> {
    // A byte-order mark declares the encoding without taking a line.
    let mut files = vec![("solution.py", format!("\u{feff}{}", in_utf_8(&source.text)))];
    let mut start = "solution.py".to_owned();
    if let Some(function) = function {
        files.push(("call.py", include_str!("call.py").to_owned()));
        start = format!("call.py {}", function.arguments(&source)?);
    }
    let builds = vec![command(tool, "-m py_compile solution.py")];
    Ok(started(Recipe { files, builds, ..Recipe::default() }, tool, &start))
}

/// Where the system gives a program a small stack, the script runs in a thread with a large one.
fn started(mut recipe: Recipe, tool: &str, script: &str) -> Recipe {
    const ENOUGH_STACK: u64 = 60 << 20;
    recipe.run = command(tool, script);
    if os::stack_bytes() < ENOUGH_STACK && os::address_space().is_none() {
        recipe.files.push(("large_stack.py", include_str!("large_stack.py").to_owned()));
        recipe.run.insert(1, "large_stack.py".to_owned());
        recipe.warm.iter_mut().for_each(|(_, words)| words.insert(1, "large_stack.py".to_owned()));
    }
    recipe
}
