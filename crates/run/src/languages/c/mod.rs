use super::cpp::{self, CPP, headers};
use super::{BUILT, Clues, Job, Lack, Language, Recipe, command, executable, followed_by};
use crate::companions::Siblings;
use crate::marks::{Marker, before_c_jump};
use crate::runner::Leniency;
use crate::signature::{Cell, Returns, Signature};
use crate::source::Source;

pub(super) static C: Language = Language {
    title: "C",
    names: &["c"],
    tools: &["gcc", "clang", "cc"],
    variable: "GRIDJUDGE_CC",
    install: "a C compiler (the package is usually `gcc`)",
    clues: Clues {
        marker: Some(Marker {
            function: "gridjudge_mark",
            define: |text| format!("{}{text}", include_str!("mark.h")),
            before_jump: Some(before_c_jump),
        }),
        ..CPP.clues
    },
    siblings: Some(Siblings { extensions: &["c"], ..headers::SIBLINGS }),
    lacks: &[],
    libraries: &[Lack {
        sign: r"\WUT_hash_handle\W|\Wuthash\.h\W* (No such file|file not found)",
        until: None,
        need: "uthash, which LeetCode has: install it (the package is usually `uthash-dev`)",
    }],
    recipe,
    ..CPP
};

/// The newest compilers refuse what those of the judges only warn of.
const TOLERANCE: &str = "-fcommon -Wno-error=implicit-function-declaration -Wno-error=implicit-int \
    -Wno-error=int-conversion -Wno-error=incompatible-pointer-types -Wno-error=return-type \
    -Wno-return-mismatch";
const VOID_MAIN: &str = r"\bvoid\s+main\b";

fn recipe(job: Job<'_>) -> anyhow::Result<Recipe> {
    let (flags, linking) = (cpp::flags(&job, job.function.is_none()), cpp::linking(&job));
    let others = cpp::other_files(&job)?;
    let Job { mut source, tool, version, function, .. } = job;
    let mut leniencies = headers::leniencies(&source);
    let mut files = Vec::from(headers::stand_ins());
    // Under C11, an `inline` function that is not inlined does not link.
    let mut attempts = vec!["-std=gnu11", "-std=gnu11 -fgnu89-inline", "-std=gnu2x"];
    let mut main = "solution.c";
    if let Some(function) = function {
        files.push(("call.c", include_str!("call.c").to_owned()));
        files.push(("call.h", call(function, &source)?));
        attempts.push("-std=gnu11 -DNO_PRELUDE");
        main = "call.c";
    } else if source.has(VOID_MAIN) {
        // Its exit status would be whatever a register holds.
        source = source.replace_at_top(VOID_MAIN, "void gridjudge_main");
        source.text += "\nint main(void) { ((void (*)(int, char **))gridjudge_main)(0, 0); }\n";
        leniencies.push(Leniency::VoidMain);
    }
    files.insert(0, ("solution.c", source.text));
    let maths = if cpp::is_for_msvc(version) { "" } else { "-lm" };
    let build = |attempt| {
        let rest = format!("{attempt} {main} {linking} {maths} -o {}", executable());
        followed_by(command(tool, &format!("{flags} {TOLERANCE} {rest}")), &others)
    };
    Ok(Recipe {
        files,
        builds: attempts.into_iter().map(build).collect(),
        dispensable: Some(cpp::STATIC),
        run: vec![format!("{BUILT}/{}", executable())],
        leniencies,
        useful_warnings: Some(cpp::USEFUL_WARNINGS),
        ..Recipe::default()
    })
}

/// The driver's macros. LeetCode once gave the columns as one number, or only the grid.
fn call(function: &Signature, source: &Source) -> anyhow::Result<String> {
    let name = function.definition(source)?.name;
    let lists = source.groups(&format!(r"\b{name}\s*\(([^()]*)\)\s*\{{"));
    let parameters: Vec<_> = lists.first().map_or("", String::as_str).split(',').collect();
    let mut arguments = vec!["gridjudge_grid", "gridjudge_rows", "gridjudge_widths"];
    if parameters[0].contains("][") {
        arguments[0] = "gridjudge_flat(gridjudge_grid, gridjudge_rows, *gridjudge_widths)";
    }
    if parameters.get(2).is_some_and(|columns| !columns.contains(['*', '['])) {
        arguments[2] = "*gridjudge_widths";
    }
    match function.result() {
        Returns::Integers => arguments.push("&gridjudge_size"),
        Returns::Boolean if !lists.is_empty() => arguments.truncate(parameters.len()),
        Returns::Boolean => {}
    }
    let cell = match function.cell() {
        Cell::Integer => "int",
        Cell::Character => "char",
    };
    Ok(format!(
        "#define GRIDJUDGE_CELL {cell}\n#define GRIDJUDGE_WRITE gridjudge_write_{:?}\n\
         #define GRIDJUDGE_CALL {name}({})\n",
        function.result(),
        arguments.join(", ")
    ))
}
