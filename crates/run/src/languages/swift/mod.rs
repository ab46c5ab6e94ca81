use anyhow::Context;

use super::{BUILT, Clues, Job, Lack, Language, PLAIN, Recipe, command, executable};
use crate::marks::Marker;
use crate::os::Nudge;
use crate::signature::{Cell, Signature};
use crate::source::Source;

pub(super) static SWIFT: Language = Language {
    title: "Swift",
    names: &["swift"],
    tools: &["swiftc"],
    variable: "GRIDJUDGE_SWIFTC",
    install: "Swift (Xcode's command-line tools, or the package `swiftlang`)",
    quoting: crate::quoting::SWIFT,
    cache: Some(("CLANG_MODULE_CACHE_PATH", "clang/ModuleCache")),
    out_of_memory: &["Could not allocate memory", "failed to allocate"],
    clues: Clues {
        lines: &[
            r"(?m)^FILE:(\d+):\d+: error",
            r"FILE:(\d+): \w+ (?:error|failed)",
            r" at FILE:([1-9]\d*)",
        ],
        nudge: Some(Nudge::Quit),
        environment: &[],
        marker: Some(Marker {
            function: "gridjudgeMark",
            define: |text| format!("{text}\n{}", include_str!("mark.swift.in")),
            before_jump: Some(|_, call| format!("_ = {call}; ")),
        }),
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

fn recipe(Job { source, tool, function, is_sanitized, .. }: Job<'_>) -> anyhow::Result<Recipe> {
    // Playgrounds begin with one of these, for the Foundation that it brings.
    let mut source = source.replace_at_top(
        r"\bimport +(UIKit|Cocoa|AppKit|Darwin|Glibc)\b[.\w]*",
        "import Foundation",
    );
    let is_library = function.is_none() && source.has(r"@main\b");
    if let Some(function) = function {
        let driver = driver(function, &source)?;
        source = source.replace_at_top(r"@main\b", "");
        source.text = format!("import Foundation; {}{driver}", source.text);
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
    let labels = source.groups(&format!(r"\bfunc\s+{name}\s*\(\s*(\w+)"));
    let label = labels
        .first()
        .filter(|_| !labels.contains("_"))
        .map_or(String::new(), |label| format!("{label}: "));
    let cell = match function.cell() {
        Cell::Integer => "next()",
        Cell::Character => "Character(UnicodeScalar(UInt8(next())))",
    };
    let call = format!("{owner}{name}({label}grid)");
    Ok(include_str!("call.swift.in").replace("CELL", cell).replace("CALL", &call))
}
