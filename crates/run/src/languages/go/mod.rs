use anyhow::Context;

use super::function::variable;
use super::lacks::release;
use super::{BUILT, Clues, Job, Lack, Language, PLAIN, Recipe, command, executable};
use crate::companions::Siblings;
use crate::declared::Style;
use crate::marks::Marker;
use crate::os::Nudge;
use crate::runner::Leniency;
use crate::source::{Source, regex};
use crate::{Signature, Type, quoting};

pub(super) static GO: Language = Language {
    title: "Go",
    names: &["go", "golang"],
    tools: &["go"],
    variable: "GRIDJUDGE_GO",
    install: "Go (the package is usually `golang-go`)",
    probe: &["version"],
    oldest: (1, 18),
    quoting: quoting::GO,
    style: Style::Go,
    cache: Some(("GOCACHE", "go-build")),
    // The user's settings must not change a build, and nothing may be downloaded.
    environment: &[
        ("CGO_ENABLED", "0"),
        ("GO111MODULE", "on"),
        ("GOARCH", ""),
        ("GOENV", "off"),
        ("GOOS", ""),
        ("GOTMPDIR", ""),
        ("GOFLAGS", "-mod=readonly"),
        ("GOPROXY", "off"),
        ("GOTOOLCHAIN", "local"),
        ("GOWORK", "off"),
    ],
    out_of_memory: &["runtime: out of memory"],
    stack_overflow: &["goroutine stack exceeds"],
    cannot_start: &["failed to reserve page summary memory", "failed to create new OS thread"],
    clues: Clues {
        lines: &[r"(?m)^\s*FILE:(\d+)"],
        nudge: Some(Nudge::Quit),
        // Otherwise the stack of a goroutine that runs on another thread is left out.
        environment: &[("GOTRACEBACK", "crash")],
        marker: Some(Marker {
            function: "gridjudgeMark",
            define: |text| format!("{text}\n{}", include_str!("mark.go.in")),
            before_jump: Some(|_, call| format!("{call}; ")),
        }),
        ..Clues::NONE
    },
    lacks: &[
        Lack {
            sign: r"undefined: (min|max|clear)\b|package (slices|maps|cmp) is not in|undefined: any\b",
            until: Some((1, 21)),
            need: "Go 1.21 or later",
        },
        Lack {
            sign: r"cannot range over .*\b(u?int\d*|byte|rune)( constant)?\)",
            until: Some((1, 22)),
            need: "Go 1.22 or later",
        },
        Lack {
            sign: r"undefined: (slices|maps|cmp)\.|package iter is not",
            until: Some((1, 23)),
            need: "Go 1.23 or later",
        },
        Lack {
            sign: r"provides? .*package github\.com/emirpasic/gods",
            until: None,
            need: "the gods library, which gridjudge cannot supply: build a program that reads \
                stdin, and give its command after `--`",
        },
        Lack {
            sign: "failed to initialize build cache|build cache is required",
            until: None,
            need: "Go's build cache: set GOCACHE to a folder that you can write in",
        },
    ],
    siblings: Some(Siblings {
        extensions: &["go"],
        defines: r"(?m)^(?:func(?: \([^)]*\))?|type|var|const) (\w+)",
        adapt: |source| {
            let source = with_imports(without_package(source));
            source.with(format!("package main; {}", source.text))
        },
    }),
    recipe,
    ..PLAIN
};

/// What LeetCode imports for a function, each with something that counts as a use of it.
const PACKAGES: [(&str, &str); 22] = [
    ("bytes", "Equal"),
    ("cmp", "Less[int]"),
    ("container/heap", "Init"),
    ("container/list", "New"),
    ("errors", "New"),
    ("fmt", "Sprint"),
    ("log", "Print"),
    ("maps", "Clone[map[int]int]"),
    ("math", "Abs"),
    ("math/bits", "Len"),
    ("math/rand", "Int"),
    ("os", "Exit"),
    ("reflect", "DeepEqual"),
    ("regexp", "Compile"),
    ("slices", "Clone[[]int]"),
    ("sort", "Ints"),
    ("strconv", "Itoa"),
    ("strings", "Join"),
    ("sync", "NewCond"),
    ("time", "Now"),
    ("unicode", "IsDigit"),
    ("unicode/utf8", "RuneLen"),
];
const TYPES: [&str; 9] =
    ["int", "int64", "float64", "bool", "byte", "string", "*ListNode", "*TreeNode", "[]@"];
/// What reads and writes each of them in the driver.
const READERS: [&str; 9] = [
    "gridjudgeInt",
    "gridjudgeLong",
    "gridjudgeDouble",
    "gridjudgeBool",
    "gridjudgeChar",
    "gridjudgeString",
    "gridjudgeNodes(func(n *ListNode) (*int, []**ListNode) { return &n.Val, []**ListNode{&n.Next} })",
    "gridjudgeNodes(func(n *TreeNode) (*int, []**TreeNode) { return &n.Val, []**TreeNode{&n.Left, &n.Right} })",
    "gridjudgeArray(@)",
];
const PACKAGE: &str = r"\bpackage[ \t]+(\w+)[ \t]*;?";

fn recipe(job: Job<'_>) -> anyhow::Result<Recipe> {
    let nodes = job.missing_nodes();
    let Job { source, tool, version, function, .. } = job;
    let packages = source.groups(PACKAGE).into_iter();
    let is_refused = |name: &String| function.is_none() && name != "main";
    let leniencies = packages.filter(is_refused).map(Leniency::MainPackage).collect();
    let mut source = without_package(source);
    // This selects the newest language that the tool has, with a loop variable for each turn.
    let (major, minor) = release(version);
    let mut files = vec![("go.mod", format!("module solution\n\ngo {major}.{minor}\n"))];
    files.push(("stack.go", include_str!("stack.go").to_owned()));
    if let Some(function) = function {
        let call = call(function, &source).with_context(|| function.missing())?;
        source = with_imports(source.replace_at_top(r"\bfunc\s+main\b", "func gridjudgeUnused"));
        source.text.extend(nodes.iter().map(node_type));
        source.text += &call;
        files.push(("call.go", include_str!("call.go").to_owned()));
    }
    files.insert(0, ("solution.go", format!("package main; {}", source.text)));
    Ok(Recipe {
        files,
        builds: vec![command(
            tool,
            &format!("build -buildvcs=false -ldflags=-w -o {}", executable()),
        )],
        run: vec![format!("{BUILT}/{}", executable())],
        leniencies,
        ..Recipe::default()
    })
}

fn without_package(source: Source) -> Source {
    // Folders of solutions often keep each one out of the build.
    let text = regex(r"(?m)^//go:build .*").replace_all(&source.text, "").into_owned();
    source.with(text).replace_at_top(PACKAGE, "")
}

/// What the driver needs. If the types do not fit, the compiler blames the function's own line.
fn call(function: &Signature, source: &Source) -> Option<String> {
    let callee = callee(function, source)?;
    let header = regex(&format!(r"^\s*(func|var)\b.*{}", function.pattern()));
    let line = 1 + source.text.lines().position(|line| header.is_match(line)).unwrap_or(0);
    let reads =
        function.each(|_, name, kind| format!("{name} := {}.read(); ", kind.spelled(&READERS)));
    let parameters = function.each(|_, _, kind| kind.spelled(&TYPES)).join(", ");
    let returns = function.returns.as_ref().map_or(String::new(), |kind| kind.spelled(&TYPES));
    let call =
        format!("gridjudgeFunction({})", function.each(|_, name, _| name.to_owned()).join(", "));
    let (before, answer) = match function.returns {
        Some(_) => (String::new(), call),
        None => (call + "; ", variable(0)),
    };
    let (reads, writer) = (reads.concat(), function.answer().spelled(&READERS));
    Some(format!(
        "\n//line solution.go:{line}\nvar gridjudgeFunction func({parameters}) {returns} = {callee}\n\
         //line call.go:1\nfunc gridjudgeCall() {{ {reads}{before}{writer}.write({answer}) }}\n"
    ))
}

fn node_type(node: &Type) -> &'static str {
    match node {
        Type::ListNode => "\ntype ListNode struct { Val int; Next *ListNode }",
        _ => "\ntype TreeNode struct { Val int; Left, Right *TreeNode }",
    }
}

/// A function, a variable that holds one, or a method of a new value.
fn callee(function: &Signature, source: &Source) -> Option<String> {
    let name = function.pattern();
    if let Some(found) = source.definition(&format!(r"\b(?:func|var)\s+{name}\s*[(=]")) {
        return Some(found.name);
    }
    let method = source.definition(&format!(r"\)\s*{name}\s*\("))?.name;
    let owner = source.groups(&format!(r"(\w+)\s*\)\s*{method}\s*\(")).pop_first()?;
    Some(format!("new({owner}).{method}"))
}

/// A name that looks like a package's may be a local variable's, and Go refuses an unused import.
fn with_imports(source: Source) -> Source {
    let (mut imports, mut uses) = (String::new(), String::new());
    for (path, member) in PACKAGES {
        let name = path.rsplit('/').next().unwrap_or(path);
        let is_taken =
            !source.quoted(&format!(r#"(?m)^(?:import)?[ \t(]*"(?:[\w./]+/)?{name}""#)).is_empty()
                || source.has(&format!(r"(?m)^(var|func|type|const) {name}\b"));
        if source.has(&format!(r"[^.\w]{name}\.[A-Z]")) && !is_taken {
            imports += &format!("import \"{path}\"; ");
            uses += &format!("\nvar _ = {name}.{member}");
        }
    }
    source.with(imports + &source.text + &uses)
}
