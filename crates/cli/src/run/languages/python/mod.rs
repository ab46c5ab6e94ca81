use super::{Clues, Job, Language, Recipe, command};
use crate::run::marks::Marker;
use crate::run::os::Nudge;
use crate::run::source::regex;
use crate::runner::{Handicap, Origin};

pub(super) static PYTHON: Language = Language {
    title: "Python",
    names: &["python", "py", "py3", "python3"],
    tools: if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] },
    variable: "GRIDJUDGE_PYTHON",
    install: "Python 3 (the package is usually `python3`)",
    probe: &["-c", "import sys; print(sys.executable); print(sys.version)"],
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
            skipped: r#"(?s)#[^\n]*|""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
            // No line can be put before a `from __future__` import, so it is defined where it is used.
            function: r#"(lambda site, key, os=__import__("os"): [os.write(2, f"@mark {site} {key}\n".encode()), key][1])"#,
            define: str::to_owned,
        }),
    },
    sanitizer: None,
    recipe,
};

fn recipe(Job { source, tool, function, .. }: Job<'_>) -> anyhow::Result<Recipe> {
    // The copy is UTF-8, whatever its first lines declare.
    let text =
        regex(r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+").replace(&source.text, "${1}utf-8");
    let mut recipe = Recipe {
        files: vec![("solution.py", text.into_owned())],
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
