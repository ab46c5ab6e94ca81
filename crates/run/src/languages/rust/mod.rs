use anyhow::ensure;

use super::function::variable;
use super::{BUILT, Clues, CompileError, Job, Lack, Language, PLAIN, Recipe, command, executable};
use crate::companions::Imports;
use crate::declared::Style;
use crate::marks::Marker;
use crate::os::Nudge;
use crate::runner::Handicap;
use crate::source::Source;
use crate::{Signature, Type, quoting};

pub(super) static RUST: Language = Language {
    title: "Rust",
    names: &["rust", "rs"],
    tools: &["rustc"],
    variable: "GRIDJUDGE_RUSTC",
    install: "Rust (see rustup.rs)",
    quoting: quoting::RUST,
    style: Style::Keyword,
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
        ..Clues::NONE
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
        resolve: None,
        own: None,
    }),
    recipe,
    ..PLAIN
};

const MARK: &str = r#"fn gridjudge_mark<K: ::std::fmt::Debug>(site: usize, key: K) -> K { eprintln!("@mark {} {:?}", site, key); key }"#;
/// In a crate of many solutions, these bring in what LeetCode supplies.
const OWN_CRATE: &str = r"\b(pub\s+)?use\s+(crate|super)::(\w+::)*(Solution|ListNode|TreeNode|\*|\{(\s*(Solution|ListNode|TreeNode),?)+\s*\})\s*;";
const TYPES: [&str; 9] = [
    "i32",
    "i64",
    "f64",
    "bool",
    "char",
    "String",
    "Option<Box<ListNode>>",
    "Option<Rc<RefCell<TreeNode>>>",
    "Vec<@>",
];
const FLAGS: &str = "-O -A warnings --cap-lints allow --color never solution.rs";
const STACK: &str =
    if cfg!(all(windows, target_env = "msvc")) { "-C link-arg=/STACK:268435456" } else { "" };

fn recipe(Job { mut source, tool, function, is_sanitized, .. }: Job<'_>) -> anyhow::Result<Recipe> {
    let (mut files, mut nodes) = (Vec::new(), String::new());
    if let Some(function) = function {
        files.push(("call.rs", include_str!("call.rs.in").to_owned() + &call(function, &source)?));
        source = source
            .replace_at_top(r"\bfn\s+main\b", "fn gridjudge_unused")
            .replace_at_top(OWN_CRATE, "");
        if !source.has(r"\b(struct|enum)\s+Solution\b") {
            source.text += "\npub struct Solution;";
        }
        source.text += "\ninclude!(\"call.rs\");";
        let used = [Type::ListNode, Type::TreeNode].into_iter().filter(|node| function.uses(node));
        nodes = used.map(|node| format!("--cfg gridjudge_{node} ")).collect();
    }
    // It has no sanitizer, but the same build serves to find lines.
    let lines = if is_sanitized { "-C debuginfo=1" } else { "" };
    if is_sanitized {
        source.text += include_str!("stack.rs.in");
    }
    let build = |edition| {
        command(
            tool,
            &format!("{FLAGS} {STACK} {lines} {nodes} --edition {edition} -o {}", executable()),
        )
    };
    files.insert(0, ("solution.rs", source.text));
    Ok(Recipe {
        files,
        builds: [2021, 2018, 2024, 2015].map(build).into(),
        run: vec![format!("{BUILT}/{}", executable())],
        ..Recipe::default()
    })
}

/// Each argument is lent or given, as the function asks.
fn call(function: &Signature, source: &Source) -> anyhow::Result<String> {
    let found = function.definition(source)?;
    let declared = function.declared(source, Style::Keyword, &found);
    ensure!(
        !declared.first().is_some_and(|first| first.ends_with("self")),
        CompileError(format!(
            "LeetCode calls `Solution::{}` with no `self`: remove that parameter",
            found.name
        ))
    );
    let reads = function.each(|_, name, kind| {
        format!("    let mut {name}: {} = gridjudge::Value::read(cases);\n", kind.spelled(&TYPES))
    });
    let arguments = function.each(|at, name, _| {
        let kind = declared
            .get(at)
            .and_then(|text| text.split_once(':'))
            .map_or("", |(_, kind)| kind.trim());
        match kind.starts_with('&') {
            true => format!("&mut {name}"),
            false if at == 0 && function.returns.is_none() => format!("{name}.clone()"),
            false => name.to_owned(),
        }
    });
    let (keep, answer) = match &function.returns {
        Some(kind) => (format!("let answer: {} = ", kind.spelled(&TYPES)), "answer".to_owned()),
        None => (String::new(), variable(0)),
    };
    Ok(format!(
        "\nfn gridjudge_call(cases: &mut &[u8], line: &mut String) {{\n{}    {keep}self::{}{}({});\n    \
         gridjudge::Value::write(&{answer}, line);\n}}\n",
        reads.concat(),
        found.prefix("::"),
        found.name,
        arguments.join(", ")
    ))
}
