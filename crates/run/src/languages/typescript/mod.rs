//! TypeScript is translated, line for line, and then judged as JavaScript. Types are not checked:
//! what a checker says depends on settings and type packages, and a right solution can displease it.

mod realign;

use std::fs;
use std::ops::Range;
use std::path::Path;

use super::javascript::{IMPORTS, JAVASCRIPT};
use super::lacks::release;
use super::{Clues, Job, Language, PLAIN, Recipe, Translation, command};
use crate::companions::Imports;
use crate::declared::Style;
use crate::quoting;
use crate::source::Source;

pub(super) static TYPESCRIPT: Language = Language {
    title: "TypeScript",
    names: &["typescript", "ts", "cts", "mts"],
    tools: &["tsc"],
    variable: "GRIDJUDGE_TSC",
    install: "TypeScript (`npm install --global typescript`)",
    quoting: quoting::JAVASCRIPT,
    style: Style::Script,
    clues: Clues { lines: &[r"(?m)^FILE\((\d+),\d+\): error"], ..Clues::NONE },
    imports: Some(Imports {
        names: modules,
        endings: &[".ts", "", ".js", "/index.ts", "/index.js"],
        ..IMPORTS
    }),
    translation: Some(Translation { target: &JAVASCRIPT, extensions: (".ts", ".js"), read }),
    recipe,
    ..PLAIN
};

/// An import may name a module by its translation: `./a.js` for `a.ts`.
fn modules(source: &Source, is_solution: bool) -> Vec<Range<usize>> {
    let text = &source.text;
    let stem = |name: Range<usize>| name.start..text[..name.end].trim_end_matches(".js").len();
    (IMPORTS.names)(source, is_solution).into_iter().map(stem).collect()
}

fn recipe(Job { source, tool, version, function, .. }: Job<'_>) -> anyhow::Result<Recipe> {
    let is_module = function.is_none() && source.has_outside_async(r"\bawait\b");
    let mut options = serde_json::json!({
        "module": if is_module { "esnext" } else { "commonjs" },
        "target": "es2022",
        "esModuleInterop": true,
        "useDefineForClassFields": false,
        "removeComments": true,
        "sourceMap": true,
        "noResolve": true,
        "lib": ["es5"],
        "types": [],
    });
    // An older compiler checks types whatever we say, and still writes its translation.
    let checks_types = release(version) < (5, 6);
    if !checks_types {
        options["noCheck"] = true.into();
    }
    let settings = serde_json::json!({ "compilerOptions": options }).to_string();
    Ok(Recipe {
        files: vec![("solution.ts", source.text), ("tsconfig.json", settings)],
        builds: vec![command(tool, "--project . --pretty false")],
        harmless_errors: checks_types.then_some(r"error TS(?:[2-9]\d{3}|\d{5}|1192|1259):"),
        ..Recipe::default()
    })
}

fn read(script: &Path) -> anyhow::Result<String> {
    let map: serde_json::Value =
        serde_json::from_slice(&fs::read(script.with_extension("js.map"))?)?;
    let mappings = map["mappings"].as_str().unwrap_or_default();
    Ok(realign::realign(&fs::read_to_string(script)?, mappings))
}
