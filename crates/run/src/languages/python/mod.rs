mod dialects;

use std::ops::Range;

use super::{Clues, Job, Lack, Language, PLAIN, Recipe, command};
use crate::companions::{Imports, groups};
use crate::marks::Marker;
use crate::os::Nudge;
use crate::runner::{Handicap, Origin};
use crate::source::regex;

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
    starts_slowly: !cfg!(unix),
    handicap: Handicap::OTHER,
    environment: &[
        ("PYTHONHASHSEED", "0"),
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
        marker: Some(Marker {
            skipped: SKIPPED,
            // No line can be put before a `from __future__` import, so it is defined where it is used.
            function: r#"(lambda site, key, os=__import__("os"): [os.write(2, f"@mark {site} {key}\n".encode()), key][1])"#,
            define: str::to_owned,
            before_jump: Some(|_, call| format!("{call}; ")),
        }),
    },
    lacks: LACKS,
    imports: Some(Imports {
        names: modules,
        endings: &[".py"],
        separator: ".",
        own: Some(&["-B", "-c", "import NAME"]),
    }),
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
    lacks: &[SORTED_CONTAINERS],
    recipe: recipe_2,
    ..PYTHON
};

/// Its comments and strings.
const SKIPPED: &str = r#"(?s)#[^\n]*|""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;

/// A function's driver goes on after an import that fails, so there a name is what is missed.
const SORTED_CONTAINERS: Lack = Lack {
    sign: r"name '(Sorted(List|KeyList|Dict|Set)|sortedcontainers)' is not|\n\w+Error: No module named '?sortedcontainers",
    until: None,
    need: "a library that this Python lacks: run `pip install sortedcontainers`",
};
const LACKS: &[Lack] = &[
    SORTED_CONTAINERS,
    Lack {
        sign: r"(?s)No module named 'numpy'.*\nNameError[^\n]*|\nModuleNotFoundError: No module named 'numpy'",
        until: None,
        need: "a library that this Python lacks: run `pip install numpy`",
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

/// An import under a condition may be one that the judge never meets, or is meant to fail.
fn modules(text: &str, _: bool) -> Vec<Range<usize>> {
    let is_always_met = |list: &Range<usize>| {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let mut above = text[..list.start].lines().rev().filter(|line| !line.trim().is_empty());
        let own = above.next().map_or(0, indent);
        let header = above.find(|line| indent(line) < own);
        header.is_none_or(|header| header.trim_start().starts_with("def "))
    };
    let lists =
        groups(r"(?m)^[ \t]*(?:from|import) +(\w[\w.]*(?:(?: +as +\w+)? *, *[\w.]+)*)", text);
    let names = |list: Range<usize>| {
        let shifted = move |name: Range<usize>| list.start + name.start..list.start + name.end;
        groups(r"(?:^|, *)(\w[\w.]*)", &text[list.start..list.end]).into_iter().map(shifted)
    };
    lists.into_iter().filter(is_always_met).flat_map(names).collect()
}

/// The copy is UTF-8, whatever its first lines declare.
fn in_utf_8(text: &str) -> String {
    regex(r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+").replace(text, "${1}utf-8").into_owned()
}

fn recipe(Job { source, tool, function, .. }: Job<'_>) -> anyhow::Result<Recipe> {
    let mut recipe = Recipe {
        files: vec![("solution.py", in_utf_8(&source.text))],
        builds: vec![command(tool, "-m py_compile solution.py")],
        ..Recipe::default()
    };
    if let Some(function) = function {
        recipe.files.push(("call.py", include_str!("call.py").to_owned()));
        recipe.run = command(tool, &format!("call.py {}", function.arguments(&source)?));
    } else {
        recipe.files.push(("warm.py", include_str!("warm.py").to_owned()));
        recipe.run = command(tool, "solution.py");
        recipe.warm = cfg!(unix).then(|| (Origin::Forked, command(tool, "warm.py")));
    }
    Ok(recipe)
}

fn recipe_2(Job { source, tool, function, .. }: Job<'_>) -> anyhow::Result<Recipe> {
    // A byte-order mark declares the encoding without taking a line.
    let mut files = vec![("solution.py", format!("\u{feff}{}", in_utf_8(&source.text)))];
    let mut start = "solution.py".to_owned();
    if let Some(function) = function {
        files.push(("call.py", include_str!("call2.py").to_owned()));
        start = format!("call.py {}", function.arguments(&source)?);
    }
    let builds = vec![command(tool, "-m py_compile solution.py")];
    Ok(Recipe { files, builds, run: command(tool, &start), ..Recipe::default() })
}
