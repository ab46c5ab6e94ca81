mod imports;
mod values;

use std::path::Path;

use anyhow::{Context, ensure};

use super::{
    BUILT, Clues, CompileError, Job, Lack, Language, PLAIN, Recipe, command, followed_by, release,
};
use crate::companions::Siblings;
use crate::marks::{Marker, before_c_jump};
use crate::os::Nudge;
use crate::runner::{Handicap, Leniency, Origin};
use crate::{Site, Type, quoting};

pub(super) static JAVA: Language = Language {
    title: "Java",
    names: &["java"],
    tools: &["javac"],
    variable: "GRIDJUDGE_JAVAC",
    install: "a JDK (the package is usually `default-jdk`)",
    probe: &["-J-XX:-UsePerfData", "-version"],
    quoting: quoting::JAVA,
    starts_slowly: true,
    handicap: Handicap::JVM,
    // In other locales, the JVM cannot open a path that is not ASCII.
    environment: &[("LC_ALL", "C.UTF-8"), ("_JAVA_OPTIONS", "")],
    out_of_memory: &["OutOfMemoryError"],
    stack_overflow: &["StackOverflowError"],
    cannot_start: &[
        "Error occurred during initialization of VM",
        "insufficient memory for the Java Runtime",
        "unable to create native thread",
    ],
    clues: Clues {
        lines: &[
            r"(?m)^FILE:(\d+): error",
            r"(?s).*Caused by: .*?\(FILE:(\d+)\)",
            r"State: RUNNABLE\n(?:\t.*\n)*?\tat .*\(FILE:(\d+)\)",
            r"\(FILE:(\d+)\)",
        ],
        nudge: Some(Nudge::Quit),
        environment: &[("JAVA_TOOL_OPTIONS", "-XX:+DisplayVMOutputToStderr")],
        marker: Some(Marker {
            function: "GridjudgeMark.of",
            define: |text| format!("{text}\n{}", include_str!("GridjudgeMark.java")),
            before_jump: Some(before_c_jump),
        }),
        noter: Some(values::noted),
        ..Clues::NONE
    },
    lacks: LACKS,
    siblings: Some(Siblings {
        extensions: &["java"],
        defines: r"\b(?:class|interface|enum|record)\s+(\w+)",
        adapt: |source| {
            let source = source.with_ascii_names().replace_at_top(OWN_PACKAGE, "");
            let text = supplied(&imports::missing(&source)) + &source.text;
            source.with(text).replace_at_top(r"\bpublic\b", "")
        },
    }),
    recipe,
    ..PLAIN
};

const LACKS: &[Lack] = &[
    Lack { sign: r"symbol: +variable IO\b", until: Some((25, 0)), need: "JDK 25 or later" },
    Lack {
        sign: concat!(
            r"symbol: +method (reversed|(get|remove|add)(First|Last)|clamp|(first|last)Entry|newHash(Map|Set))\(",
            r"|method repeat\(.*\n.*StringBuilder|patterns? .*(preview feature|not supported in)"
        ),
        until: Some((21, 0)),
        need: "JDK 21 or later",
    },
    Lack {
        sign: concat!(
            r"symbol: +(class (var|record)|method (of|toList|repeat|strip|isBlank|copyOf)\()",
            r"|preview feature|not supported in -source|\bcase .*->|\brecord +\w+ *\("
        ),
        until: Some((17, 0)),
        need: "JDK 17 or later",
    },
];

pub(super) const CALL: (&str, &str) = ("GridjudgeCall.java", include_str!("GridjudgeCall.java"));
pub(super) const WARM: (&str, &str) = ("Warm.java", include_str!("Warm.java"));
/// Without `-UsePerfData`, a JVM that is killed leaves a file behind. We read the compiler's
/// words, so they must be in English.
pub(super) const COMPILE: &str = "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-Duser.language=en \
    -encoding UTF-8 -nowarn -proc:none -d classes";
const RUN: &str = "-XX:-UsePerfData -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xss256m -Xmn32m \
    -Dfile.encoding=UTF-8 -Duser.language=en -Duser.country=US -Djava.io.tmpdir=. \
    -DONLINE_JUDGE=1 -DBOJ=1";
/// Baekjoon's. The memory limit binds before it does.
const HEAP_BYTES: u64 = 1920 << 20;
/// The first JDK on which `main` needs no class, with preview features and without.
const COMPACT_PREVIEW: u32 = 21;
const COMPACT: u32 = 25;
/// The release for which Baekjoon compiles.
const BAEKJOON: u32 = 15;
/// With no package and no public class, a file may have any name.
const OWN_PACKAGE: &str =
    r"\bpackage\s[^;]*;|\bimport\s+(javafx\.util\.[^;]*|[\w.]+\.(List|Tree)Node\s*);";
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import \
    java.util.stream.*; import java.math.*; ";

fn recipe(job: Job<'_>) -> anyhow::Result<Recipe> {
    let nodes = job.missing_nodes();
    let Job { source, tool, version, function, settings, siblings, .. } = job;
    let packages = source.groups(r"\bpackage\s+([^;\s]+)\s*;");
    let mut leniencies = Vec::from_iter(packages.into_iter().map(Leniency::Package));
    let mut preview = None;
    // Classes become files, whose names the JVM can read only in some locales.
    let source = source.with_ascii_names();
    let source = source.replace_at_top(OWN_PACKAGE, "");
    let missing = imports::missing(&source);
    let supplied = supplied(&missing);
    let (files, start) = if let Some(function) = function {
        let found = function.definition(&source)?;
        let (class, text) = match found.prefix("$").strip_suffix('$') {
            Some(class) => {
                (class.to_owned(), source.clone().replace_at_top(r"\bpublic\b", "").text)
            }
            None => ("Solution".to_owned(), format!("class Solution {{ {}\n}}", source.text)),
        };
        let mut files =
            vec![("solution.java", supplied + IMPORTS + &text), (CALL.0, CALL.1.to_owned())];
        if source.has(r"\bPair\b") && !source.has(r"\b(class|record)\s+Pair\b") {
            files.push(("Pair.java", include_str!("Pair.java").to_owned()));
        }
        files.extend(nodes.iter().map(|node| match node {
            Type::ListNode => ("ListNode.java", include_str!("ListNode.java").to_owned()),
            _ => ("TreeNode.java", include_str!("TreeNode.java").to_owned()),
        }));
        (files, format!("GridjudgeCall {} {class} {}", function.type_arguments(), found.name))
    } else {
        let found = source.definition(r"\bvoid\s+(main)\s*\(");
        let found = found.with_context(|| CompileError("there is no `main` method".to_owned()))?;
        let mut class = found.prefix("$").trim_end_matches('$').to_owned();
        let text = if class.is_empty() && source.is_balanced() {
            (class, preview) = ("solution".to_owned(), compact_release(version)?);
            source.text
        } else {
            leniencies.extend((class != "Main").then(|| Leniency::MainClass(class.clone())));
            // A file without a class has these imports already.
            leniencies.extend(missing.into_iter().map(Leniency::Import));
            source.replace_at_top(r"\bpublic\b", "").text
        };
        (vec![("solution.java", supplied + &text), (WARM.0, WARM.1.to_owned())], class)
    };
    let names: Vec<_> = files.iter().map(|(name, _)| *name).collect();
    let enable = if preview.is_some() { "--enable-preview" } else { "" };
    let build = |release: Option<u32>| {
        let release = release.map_or(String::new(), |release| format!("--release {release}"));
        let flags = format!("{COMPILE} {enable} {release} {}", names.join(" "));
        followed_by(command(tool, &flags), siblings)
    };
    let may_be_too_new = settings.site == Site::Baekjoon && release(version).0 > BAEKJOON;
    let too_new = may_be_too_new.then_some(Leniency::TooNew { judge: "Java 15", feature: None });
    let mut builds = vec![build(preview)];
    match (&too_new, preview) {
        (Some(_), None) => builds.insert(0, build(Some(BAEKJOON))),
        _ => leniencies.extend(too_new.clone()),
    }
    let java = |start: &str| {
        let mut words = launcher(tool, settings.memory_limit, &format!("{BUILT}/classes"));
        words.extend(format!("{enable} {start}").split_whitespace().map(str::to_owned));
        words
    };
    let warm = java(&format!("gridjudge.Warm {BUILT}/classes {start}"));
    Ok(Recipe {
        builds,
        fallback: too_new.map(|leniency| (1, leniency)),
        run: at_full_speed(java(&start), settings.site),
        warm: (function.is_none() && cfg!(unix)).then_some((Origin::Shared, warm)),
        files,
        leniencies,
        ..Recipe::default()
    })
}

fn supplied(imports: &[&str]) -> String {
    imports.iter().flat_map(|name| ["import ", name, "; "]).collect()
}

/// The quick compiler starts sooner, but a problem that we do not know may need all of a JVM's speed.
pub(super) fn at_full_speed(mut words: Vec<String>, site: Site) -> Vec<String> {
    words.retain(|word| site != Site::Other || !word.starts_with("-XX:TieredStopAtLevel"));
    words
}

/// A command that lacks only its main class.
pub(super) fn launcher(javac: &str, memory_limit: Option<u64>, class_path: &str) -> Vec<String> {
    // The JVM beside the compiler is the one that is sure to read its classes.
    let beside = Path::new(javac).canonicalize().map(|javac| javac.with_file_name("java"));
    let java = beside.ok().and_then(|java| which::which(java).ok()).unwrap_or("java".into());
    let heap = HEAP_BYTES.max(memory_limit.unwrap_or(0)) >> 20;
    command(&java.to_string_lossy(), &format!("{RUN} -Xmx{heap}m -cp {class_path}"))
}

/// The release whose preview features a file without a class needs, if it needs any.
fn compact_release(version: &str) -> anyhow::Result<Option<u32>> {
    let (release, _) = release(version);
    ensure!(
        release >= COMPACT_PREVIEW,
        "a `main` method outside any class needs JDK {COMPACT_PREVIEW} or later, and this is {}",
        version.trim()
    );
    Ok((release < COMPACT).then_some(release))
}
