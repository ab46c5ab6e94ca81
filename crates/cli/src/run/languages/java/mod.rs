use std::path::Path;

use anyhow::Context;

use super::{BUILT, CompileError, Job, Language, Recipe, command};

pub(super) static JAVA: Language = Language {
    title: "Java",
    names: &["java"],
    tools: &["javac"],
    variable: "GRIDJUDGE_JAVAC",
    install: "a JDK (the package is usually `default-jdk`)",
    probe: &["-J-XX:-UsePerfData", "-version"],
    starts_slowly: true,
    environment: &[],
    out_of_memory: &["OutOfMemoryError"],
    stack_overflow: &["StackOverflowError"],
    recipe,
};

/// Without `-UsePerfData`, a JVM that is killed leaves a file behind.
const COMPILE: &str =
    "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -nowarn -proc:none -d classes";
const RUN: &str = "-XX:-UsePerfData -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xss64m -Xmx512m \
    -Dfile.encoding=UTF-8 -DONLINE_JUDGE=1 -DBOJ=1";
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import \
    java.util.stream.*; import java.math.*; ";

fn recipe(Job { source, tool, function }: Job<'_>) -> anyhow::Result<Recipe> {
    // Classes become files, whose names the JVM can read only in some locales.
    let source = source.with_ascii_names();
    // With no package and no public class, the file may have any name.
    let source = source.replace_at_top(r"\bpackage\s[^;]*;|\bimport\s+javafx\.util\.[^;]*;", "");
    let (files, start) = if let Some(function) = function {
        let found = function.definition(&source)?;
        let (class, text) = match found.prefix("$").strip_suffix('$') {
            Some(class) => {
                (class.to_owned(), source.clone().replace_at_top(r"\bpublic\b", "").text)
            }
            None => ("Solution".to_owned(), format!("class Solution {{ {}\n}}", source.text)),
        };
        let mut files = vec![
            ("solution.java", IMPORTS.to_owned() + &text),
            ("GridjudgeCall.java", include_str!("GridjudgeCall.java").to_owned()),
        ];
        if source.has(r"\bPair\b") && !source.has(r"\b(class|record)\s+Pair\b") {
            files.push(("Pair.java", include_str!("Pair.java").to_owned()));
        }
        (files, format!("GridjudgeCall {class} {} {:?}", found.name, function.cell))
    } else {
        let found = source.definition(r"\bvoid\s+(main)\s*\(");
        let found = found.with_context(|| CompileError("there is no `main` method".to_owned()))?;
        let class = found.prefix("$").trim_end_matches('$').to_owned();
        (vec![("solution.java", source.replace_at_top(r"\bpublic\b", "").text)], class)
    };
    let names: Vec<_> = files.iter().map(|(name, _)| *name).collect();
    // The JVM beside the compiler is the one that is sure to read its classes.
    let beside = Path::new(tool).canonicalize().map(|javac| javac.with_file_name("java"));
    let java = beside.ok().and_then(|java| which::which(java).ok()).unwrap_or("java".into());
    Ok(Recipe {
        builds: vec![command(tool, &format!("{COMPILE} {}", names.join(" ")))],
        run: command(&java.to_string_lossy(), &format!("{RUN} -cp {BUILT}/classes {start}")),
        files,
        ..Recipe::default()
    })
}
