use super::{Clues, Job, Language, Recipe, command};
use crate::run::marks::{C_SKIPPED, Marker};
use crate::run::os::Nudge;
use crate::run::source::regex;
use crate::runner::{Handicap, Origin};

pub(super) static JAVASCRIPT: Language = Language {
    title: "JavaScript",
    names: &["javascript", "js", "cjs", "mjs", "node"],
    tools: &["node", "nodejs"],
    variable: "GRIDJUDGE_NODE",
    install: "Node.js (the package is usually `nodejs`)",
    probe: &["-p", "process.execPath + '\\n' + process.version"],
    starts_slowly: true,
    handicap: Handicap::OTHER,
    environment: &[("FORCE_COLOR", "0")],
    out_of_memory: &["out of memory", "std::bad_alloc"],
    stack_overflow: &["Maximum call stack"],
    cannot_start: &["Failed to reserve virtual memory", "uv_thread_create"],
    clues: Clues {
        lines: &[r"(?m)^(?:file://)?FILE:(\d+)$", r"(?m)^ +at (?:.*\()?(?:file://)?FILE:(\d+):\d+"],
        nudge: Some(Nudge::Interrupt),
        environment: &[("NODE_OPTIONS", "--trace-sigint")],
        marker: Some(Marker {
            skipped: C_SKIPPED,
            function: "gridjudgeMark",
            define: |text| {
                format!(
                    "{text}\n;function gridjudgeMark(site, key) {{ console.error('@mark', site, String(key)); return key; }}"
                )
            },
        }),
    },
    sanitizer: None,
    recipe,
};

/// Node's own default holds about ten thousand frames. Only on Unix can we grow the stack under it.
const STACK: &str = if cfg!(unix) { "--stack-size=16384" } else { "" };

fn recipe(Job { source, tool, function, .. }: Job<'_>) -> anyhow::Result<Recipe> {
    let mut warm = None;
    let (files, start) = if let Some(function) = function {
        // The driver needs no exports, and reads the solution as a plain script.
        let exports = regex(r"(?m)^export[ \t]*(\{.*\}|default\b)?|^#!.*|^import .* from .*");
        let solution = ("solution.cjs", exports.replace_all(&source.text, "").into_owned());

        let driver = ("call.cjs", include_str!("call.cjs").to_owned());
        (vec![solution, driver], format!("call.cjs {}", function.arguments(&source)?))
    } else {
        let is_module = source
            .has(r"(?m)^\s*(import(\s+\w|\s*[{*]|\s+;)|export\s)|\bimport\.meta\b")
            || source.has_outside_async(r"\bawait\b");
        let name = if is_module { "solution.mjs" } else { "solution.cjs" };
        let flags = format!("{STACK} --experimental-vm-modules --no-warnings warm.cjs {name}");
        warm = cfg!(unix).then(|| (Origin::Shared, command(tool, &flags)));
        let server = ("warm.cjs", include_str!("warm.cjs").to_owned());
        (vec![(name, source.text), server], name.to_owned())
    };
    Ok(Recipe {
        builds: vec![command(tool, &format!("--check {}", files[0].0))],
        run: command(tool, &format!("{STACK} {start}")),
        files,
        warm,
        ..Recipe::default()
    })
}
