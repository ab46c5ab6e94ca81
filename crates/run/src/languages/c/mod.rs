mod call;

use super::cpp::{self, CPP, headers};
use super::{BUILT, Clues, Job, Lack, Language, Recipe, command, executable, followed_by};
use crate::Type;
use crate::companions::Siblings;
use crate::declared::Style;
use crate::edits::Editor;
use crate::marks::{Marker, before_c_jump};
use crate::runner::Leniency;

pub(super) static C: Language = Language {
    title: "C",
    names: &["c"],
    tools: &["gcc", "clang", "cc"],
    variable: "GRIDJUDGE_CC",
    install: "a C compiler (the package is usually `gcc`)",
    style: Style::C,
    clues: Clues {
        marker: Some(Marker {
            function: "gridjudge_mark",
            define: |text| format!("{}{text}", include_str!("mark.h")),
            before_jump: Some(before_c_jump),
        }),
        editor: Some(Editor::Switched { has_globals: false }),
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
    -Wno-error=int-conversion -Wno-error=incompatible-pointer-types -Wno-error=return-type";
/// GCC before 14 does not know this, and would say so beside any error.
const NEWER_TOLERANCE: &str = "-Wno-return-mismatch";
const VOID_MAIN: &str = r"\bvoid\s+main\b";

fn recipe(job: Job<'_>) -> anyhow::Result<Recipe> {
    let (flags, linking) = (cpp::flags(&job, job.function.is_none()), cpp::linking(&job));
    let others = cpp::other_files(&job)?;
    let nodes = cpp::node_flags(&job);
    let Job { mut source, tool, version, function, .. } = job;
    let mut leniencies = headers::leniencies(&source);
    let mut files = Vec::from(headers::stand_ins());
    // Under C11, an `inline` function that is not inlined does not link.
    let mut attempts = vec!["-std=gnu11", "-std=gnu11 -fgnu89-inline", "-std=gnu2x"];
    let mut main = "solution.c".to_owned();
    if let Some(function) = function {
        files.push(("call.c", include_str!("call.c").to_owned()));
        files.push(("call.inc", call::call(function, &source)?));
        attempts.push("-std=gnu11 -DNO_PRELUDE");
        let used = [Type::ListNode, Type::TreeNode].into_iter().filter(|node| function.uses(node));
        let used: String = used.map(|node| format!("-DGRIDJUDGE_USES_{node} ")).collect();
        main = format!("{nodes} {used} call.c");
    } else if source.has(VOID_MAIN) {
        // Its exit status would be whatever a register holds.
        source = source.replace_at_top(VOID_MAIN, "void gridjudge_main");
        source.text += "\nint main(void) { ((void (*)(int, char **))gridjudge_main)(0, 0); }\n";
        leniencies.push(Leniency::VoidMain);
    }
    files.insert(0, ("solution.c", source.text));
    let maths = if cpp::is_for_msvc(version) { "" } else { "-lm" };
    let is_old = version.contains("Free Software Foundation") && super::release(version).0 < 14;
    let newer = if is_old { "" } else { NEWER_TOLERANCE };
    let build = |attempt| {
        let rest = format!("{attempt} {main} {linking} {maths} -o {}", executable());
        followed_by(command(tool, &format!("{flags} {TOLERANCE} {newer} {rest}")), &others)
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
