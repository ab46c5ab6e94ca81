//! Kotlin compiles to a jar, which Java's drivers then run.

use anyhow::Context;

use super::java::{self, JAVA};
use super::{BUILT, Clues, CompileError, Job, Language, Recipe, command, followed_by};
use crate::companions::Siblings;
use crate::declared::Style;
use crate::marks::Marker;
use crate::runner::Origin;
use crate::source::{Definition, Source};
use crate::{Type, quoting};

pub(super) static KOTLIN: Language = Language {
    title: "Kotlin",
    names: &["kotlin", "kt"],
    tools: &["kotlinc"],
    variable: "GRIDJUDGE_KOTLINC",
    install: "Kotlin's command-line compiler (the package is usually `kotlin`)",
    // It takes seconds to tell its version.
    probe: &[],
    quoting: quoting::KOTLIN,
    style: Style::Keyword,
    environment: &[
        ("LC_ALL", "C.UTF-8"),
        (
            "JAVA_OPTS",
            "-Xmx1g -XX:-UsePerfData -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.io.tmpdir=.",
        ),
    ],
    clues: Clues {
        lines: &[
            r"(?m)^FILE:(\d+):\d+: error",
            r"(?s).*Caused by: .*?\(FILE:(\d+)\)",
            r"\(FILE:(\d+)\)",
        ],
        marker: Some(Marker {
            function: "gridjudgeMark",
            define: |text| {
                let print = r#"System.err.println("@mark $site $key")"#;
                format!(
                    "{text}\nfun <Key> gridjudgeMark(site: Int, key: Key) = key.also {{ {print} }}"
                )
            },
            before_jump: Some(|_, call| format!("if ({call} != 0) throw Error() else ")),
        }),
        ..JAVA.clues
    },
    lacks: &[],
    siblings: Some(Siblings {
        extensions: &["kt"],
        defines: r"\b(?:class|interface|object|fun|val|var)\s+(?:[\w.<>]*\.)?(\w+)",
        adapt: |source| source.with_ascii_names().replace_at_top(PACKAGE, ""),
    }),
    partner: Some(&JAVA),
    recipe,
    ..JAVA
};

/// Kotlin 2 refuses functions, such as `toLowerCase`, that the judges' versions still have.
const OPENING: &str = r#"@file:Suppress("DEPRECATION_ERROR") "#;
/// All of `java.util` would hide Kotlin's own `ArrayDeque`.
const OFFERED: &str = r"\b(Arrays|BitSet|Collections|Deque|LinkedList|PriorityQueue|Queue|Stack|TreeMap|TreeSet|Vector)\b";
/// With these, `ArrayDeque` may mean Java's.
const JAVAS_QUEUE: &str = r"\b(Queue|Deque)<|\.(poll|offer|peek|push)\w*\(";
const PACKAGE: &str = r"(?m)^[ \t]*package[ \t]+[^\s;]+;?";

fn recipe(job: Job<'_>) -> anyhow::Result<Recipe> {
    let nodes = job.missing_nodes();
    let Job { source, tool, partner: javac, function, settings, siblings, .. } = job;
    let source =
        source.with_ascii_names().replace_at_top(PACKAGE, "").replace_at_top(r"@file:.*", "");
    let java = |start: &[&str]| {
        let separator = if cfg!(windows) { ';' } else { ':' };
        let path = format!("{BUILT}/classes{separator}{BUILT}/solution.jar");
        [
            java::launcher(javac, settings.memory_limit, &path),
            start.iter().map(|&word| word.into()).collect(),
        ]
        .concat()
    };
    let (imports, driver, run, warm) = if let Some(function) = function {
        let found = source.member(&format!(r"\bfun\s+{}\s*\(", function.pattern()));
        let found = found.with_context(|| function.missing())?;
        let types = function.type_arguments();
        let (returns, parameters) = types.split_once(' ').unwrap_or_default();
        let run = java(&["GridjudgeCall", returns, parameters, &class(&found), &found.name]);
        (imports(&source), java::CALL, run, None)
    } else {
        let mut found = source.member(r"\bfun\s+(main)\s*\(");
        let found = found
            .as_mut()
            .with_context(|| CompileError("there is no `main` function".to_owned()))?;
        // `@JvmStatic` puts a companion's function in its class.
        found.scopes.pop_if(|scope| scope.name == "Companion");
        let warm = java(&["gridjudge.Warm", &format!("{BUILT}/solution.jar"), &class(found)]);
        (
            String::new(),
            java::WARM,
            java::at_full_speed(java(&[&class(found)]), settings.site),
            cfg!(unix).then_some((Origin::Shared, warm)),
        )
    };
    let build = |sources| {
        let flags = format!("-nowarn -include-runtime -no-reflect -d solution.jar {sources}");
        followed_by(command(tool, &flags), siblings)
    };
    let mut builds = vec![build("solution.kt nodes.kt")];
    if function.is_some() && source.has(r"\bArrayDeque\b") && source.has(JAVAS_QUEUE) {
        builds.insert(0, build("solution.kt nodes.kt deque.kt"));
    }
    Ok(Recipe {
        files: vec![
            ("solution.kt", format!("{OPENING}{imports}{}", source.text)),
            ("nodes.kt", nodes.iter().map(node_class).collect()),
            ("deque.kt", "typealias ArrayDeque<E> = java.util.ArrayDeque<E>".to_owned()),
            (driver.0, driver.1.to_owned()),
        ],
        builds,
        finish: Some(command(javac, &format!("{} {}", java::COMPILE, driver.0))),
        run,
        warm,
        ..Recipe::default()
    })
}

fn node_class(node: &Type) -> &'static str {
    match node {
        Type::ListNode => "class ListNode(var `val`: Int) { var next: ListNode? = null }\n",
        _ => {
            "class TreeNode(var `val`: Int) { var left: TreeNode? = null; var right: TreeNode? = null }\n"
        }
    }
}

/// As the JVM names it.
fn class(found: &Definition) -> String {
    found.prefix("$").strip_suffix('$').unwrap_or("SolutionKt").replace('`', "")
}

/// Those that LeetCode supplies.
fn imports(source: &Source) -> String {
    let names = source.groups(OFFERED);
    let is_taken = |name: &String| {
        source.has(&format!(r"\b(class|interface|object|typealias) {name}\b|\bimport .*\b{name}\b"))
    };
    let imports = names
        .iter()
        .filter(|name| !is_taken(name))
        .flat_map(|name| ["import java.util.", name, "; "]);
    imports.chain(["import kotlin.math.*; "]).collect()
}
