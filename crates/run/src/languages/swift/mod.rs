use anyhow::Context;

use super::function::variable;
use super::{BUILT, Clues, Job, Lack, Language, PLAIN, Recipe, command, executable};
use crate::declared::Style;
use crate::marks::Marker;
use crate::os::Nudge;
use crate::source::Source;
use crate::{Signature, Type, quoting};

pub(super) static SWIFT: Language = Language {
    title: "Swift",
    names: &["swift"],
    tools: &["swiftc"],
    variable: "GRIDJUDGE_SWIFTC",
    install: "Swift (Xcode's command-line tools, or the package `swiftlang`)",
    quoting: quoting::SWIFT,
    style: Style::Swift,
    cache: Some(("CLANG_MODULE_CACHE_PATH", "clang/ModuleCache")),
    out_of_memory: &["Could not allocate memory", "failed to allocate"],
    clues: Clues {
        lines: &[
            r"(?m)^FILE:(\d+):\d+: error",
            r"FILE:(\d+): \w+ (?:error|failed)",
            r" at FILE:([1-9]\d*)",
        ],
        nudge: Some(Nudge::Quit),
        marker: Some(Marker {
            function: "gridjudgeMark",
            define: |text| format!("{text}\n{}", include_str!("mark.swift.in")),
            before_jump: Some(|_, call| format!("_ = {call}; ")),
        }),
        ..Clues::NONE
    },
    lacks: &[Lack {
        sign: "no such module '(Algorithms|Collections|DequeModule|HeapModule|OrderedCollections|Numerics)'",
        until: None,
        need: "a Swift package, which gridjudge cannot supply: build a program that reads stdin, \
            and give its command after `--`",
    }],
    recipe,
    ..PLAIN
};

const TYPES: [&str; 9] =
    ["Int", "Int", "Double", "Bool", "Character", "String", "ListNode?", "TreeNode?", "[@]"];
/// The driver's methods that read each of them, and its expressions that write `$0`.
const READERS: [&str; 9] = [
    "int()",
    "long()",
    "double()",
    "bool()",
    "char()",
    "string()",
    "list()",
    "tree()",
    "array { $0.@ }",
];
const TEXT: &str = "gridjudgeText($0)";
const WRITERS: [&str; 9] = [
    TEXT,
    TEXT,
    TEXT,
    TEXT,
    TEXT,
    TEXT,
    "gridjudgeList($0)",
    "gridjudgeTree($0)",
    "gridjudgeArray($0) { @ }",
];

fn recipe(job: Job<'_>) -> anyhow::Result<Recipe> {
    let nodes: String = job.missing_nodes().iter().map(node_class).collect();
    let Job { source, tool, function, is_sanitized, .. } = job;
    // Playgrounds begin with one of these, for the Foundation that it brings.
    let mut source = source.replace_at_top(
        r"\bimport +(UIKit|Cocoa|AppKit|Darwin|Glibc)\b[.\w]*",
        "import Foundation",
    );
    let is_library = function.is_none() && source.has(r"@main\b");
    if let Some(function) = function {
        let driver = driver(function, &source)?;
        source = source.replace_at_top(r"@main\b", "");
        source.text = format!("import Foundation; {}\n{nodes}{driver}", source.text);
    }
    let library = if is_library { "-parse-as-library" } else { "" };
    // It has no sanitizer, but the same build serves to find lines.
    let (mode, backtrace) = match is_sanitized {
        true => ("-Onone -g", "enable=yes,interactive=no,color=no,registers=none,images=none"),
        false => ("-O", "enable=no"),
    };
    let flags = format!(
        "{mode} -suppress-warnings -module-name solution {library} solution.swift -o {}",
        executable()
    );
    Ok(Recipe {
        files: vec![("solution.swift", source.text)],
        builds: vec![command(tool, &flags)],
        run: vec![format!("{BUILT}/{}", executable())],
        environment: vec![("SWIFT_BACKTRACE", backtrace.into())],
        ..Recipe::default()
    })
}

fn driver(function: &Signature, source: &Source) -> anyhow::Result<String> {
    let found = source.member(&format!(r"\bfunc\s+{}\s*\(", function.pattern()));
    let found = found.with_context(|| function.missing())?;
    let name = &found.name;
    let mut owner = found.prefix(".");
    if !owner.is_empty() && !source.has(&format!(r"\b(static|class) +(\w+ +)?func\s+{name}\b")) {
        owner.insert_str(owner.len() - 1, "()");
    }
    let declared = function.declared(source, Style::Swift, &found);
    let reads = function.each(|_, name, kind| {
        format!("    var {name}: {} = cases.{}\n", kind.spelled(&TYPES), kind.spelled(&READERS))
    });
    let arguments = function.each(|at, name, _| {
        let text = declared.get(at).map_or("_", String::as_str);
        let label = text.split([' ', ':']).next().filter(|label| *label != "_");
        let lend = if text.contains("inout ") { "&" } else { "" };
        format!("{}{lend}{name}", label.map_or(String::new(), |label| format!("{label}: ")))
    });
    let kind = function.answer().spelled(&TYPES);
    let (keep, answer) = match function.returns {
        Some(_) => (format!("let answer: {kind} = "), "answer".to_owned()),
        None => (String::new(), variable(0)),
    };
    let uses = |node, text| if function.uses(&node) { text } else { "" };
    Ok(format!(
        "{}{}{}\nfunc gridjudgeCall(_ cases: inout GridjudgeCases) -> String {{\n{}    {keep}{owner}{name}({})\n    \
         let text: ({kind}) -> String = {{ {} }}\n    return text({answer})\n}}\ngridjudgeServe()\n",
        include_str!("call.swift.in"),
        uses(Type::ListNode, include_str!("list.swift.in")),
        uses(Type::TreeNode, include_str!("tree.swift.in")),
        reads.concat(),
        arguments.join(", "),
        function.answer().spelled(&WRITERS)
    ))
}

fn node_class(node: &Type) -> &'static str {
    match node {
        Type::ListNode => {
            "public class ListNode { public var val: Int; public var next: ListNode?\n\
             public init(_ val: Int = 0, _ next: ListNode? = nil) { self.val = val; self.next = next } }\n"
        }
        _ => {
            "public class TreeNode { public var val: Int; public var left: TreeNode?; public var right: TreeNode?\n\
             public init(_ val: Int = 0, _ left: TreeNode? = nil, _ right: TreeNode? = nil) {\n\
             self.val = val; self.left = left; self.right = right } }\n"
        }
    }
}
