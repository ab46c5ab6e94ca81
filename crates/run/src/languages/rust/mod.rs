use super::{BUILT, Clues, Job, Lack, Language, PLAIN, Recipe, command, executable};
use crate::companions::Imports;
use crate::marks::Marker;
use crate::os::Nudge;
use crate::runner::Handicap;
use crate::signature::Cell;

pub(super) static RUST: Language = Language {
    title: "Rust",
    names: &["rust", "rs"],
    tools: &["rustc"],
    variable: "GRIDJUDGE_RUSTC",
    install: "Rust (see rustup.rs)",
    quoting: crate::quoting::RUST,
    handicap: Handicap::NATIVE,
    environment: &[("RUST_BACKTRACE", "0")],
    out_of_memory: &["memory allocation of"],
    stack_overflow: &["overflowed its stack"],
    clues: Clues {
        lines: &[
            r"unclosed delimiter\n *--> FILE.*\n.*\n *(\d+) \|",
            r"(?m)^ *--> FILE:(\d+)",
            r"panicked at (?:'.*', )?FILE:(\d+)",
            r"(?m)^ +at FILE:(\d+)",
        ],
        nudge: Some(Nudge::Quit),
        environment: &[("RUST_BACKTRACE", "1")],
        marker: Some(Marker {
            function: "crate::gridjudge_mark",
            define: |text| format!("{text}\n{MARK}"),
            before_jump: None,
        }),
    },
    libraries: &[Lack {
        sign: r"(unresolved import|crate( or module| for)?) `(rand|regex|itertools)\b",
        until: None,
        need: "a crate that LeetCode has, and that gridjudge cannot supply: build a program that \
            reads stdin with Cargo, and give its command after `--`",
    }],
    imports: Some(Imports {
        names: |source, _| source.quoted(r"(?m)^(?:pub )?mod (\w+);"),
        endings: &[".rs", "/mod.rs"],
        separator: "/",
        own: None,
    }),
    recipe,
    ..PLAIN
};

const MARK: &str = r#"fn gridjudge_mark<K: ::std::fmt::Debug>(site: usize, key: K) -> K { eprintln!("@mark {} {:?}", site, key); key }"#;
const FLAGS: &str = "-O -A warnings --cap-lints allow --color never solution.rs";
const STACK: &str =
    if cfg!(all(windows, target_env = "msvc")) { "-C link-arg=/STACK:268435456" } else { "" };

fn recipe(Job { mut source, tool, function, is_sanitized, .. }: Job<'_>) -> anyhow::Result<Recipe> {
    if let Some(function) = function {
        let found = function.definition(&source)?;
        source = source
            .replace_at_top(r"\bfn\s+main\b", "fn gridjudge_unused")
            .replace_at_top(r"\b(pub\s+)?use\s+(crate|super)::(\w+::)*(Solution|\*)\s*;", "");
        if !source.has(r"\b(struct|enum)\s+Solution\b") {
            source.text += "\npub struct Solution;";
        }
        let cell = match function.cell() {
            Cell::Integer => "cell",
            Cell::Character => "char::from(cell as u8)",
        };
        source.text += &include_str!("call.rs.in")
            .replace("FUNCTION", &(found.prefix("::") + &found.name))
            .replace("CELL", cell);
    }
    // It has no sanitizer, but the same build serves to find lines.
    let lines = if is_sanitized { "-C debuginfo=1" } else { "" };
    if is_sanitized {
        source.text += include_str!("stack.rs.in");
    }
    let build = |edition| {
        command(tool, &format!("{FLAGS} {STACK} {lines} --edition {edition} -o {}", executable()))
    };
    Ok(Recipe {
        files: vec![("solution.rs", source.text)],
        builds: [2021, 2018, 2024, 2015].map(build).into(),
        run: vec![format!("{BUILT}/{}", executable())],
        ..Recipe::default()
    })
}
