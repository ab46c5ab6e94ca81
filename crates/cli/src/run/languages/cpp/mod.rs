pub(super) mod headers;

use super::{
    BUILT, Clues, Job, Lack, Language, PLAIN, Precompiled, Recipe, SHARED, Sanitizer, command,
    executable,
};
use crate::run::marks::{C_SKIPPED, Marker, before_c_jump};
use crate::run::os::Nudge;
use crate::runner::Handicap;
use crate::signature::Cell;

pub(super) static CPP: Language = Language {
    title: "C++",
    names: &["cpp", "cc", "cxx", "c++"],
    tools: &["g++", "clang++", "c++"],
    variable: "GRIDJUDGE_CXX",
    install: "a C++ compiler (the package is usually `g++`)",
    handicap: Handicap::NATIVE,
    environment: &[(
        "ASAN_OPTIONS",
        "detect_leaks=0:quarantine_size_mb=16:color=never:allocator_may_return_null=1",
    )],
    out_of_memory: &["std::bad_alloc", "allocator is out of memory"],
    stack_overflow: &["AddressSanitizer: stack-overflow"],
    cannot_start: &["error while loading shared libraries", "ReserveShadowMemoryRange"],
    clues: Clues {
        lines: &[
            r"(?m)^FILE:(\d+):(?:\d+:)? (?:fatal |runtime )?error",
            r"(?m)^ +#\d+ .* FILE:(\d+)",
            r"FILE:(\d+): .*Assertion",
            r"(?m)^FILE:(\d+):\d+: +(?:required from|note: )",
        ],
        nudge: Some(Nudge::Abort),
        environment: &[(
            "ASAN_OPTIONS",
            "detect_leaks=0:color=never:handle_abort=1:handle_sigill=1",
        )],
        marker: Some(Marker {
            skipped: C_SKIPPED,
            function: "gridjudge_mark",
            define: |text| format!("{}{text}", include_str!("mark.hpp")),
            before_jump: Some(before_c_jump),
        }),
    },
    sanitizer: Some(Sanitizer {
        sample: "int main() {}",
        unseen: ("ASAN_OPTIONS", "detect_leaks=0:quarantine_size_mb=16:symbolize=0"),
    }),
    lacks: &[
        Lack {
            sign: concat!(
                r"before \W+this\W|\W(format|print|generator|flat_map|flat_set)\W* (No such file|file not found)",
                r"|\W(format|println|zip|enumerate|chunk|stride|slide|adjacent|pairwise|cartesian_product|to|contains|fold_left)\W+ is not a member of \W+std",
                r"|\W(format|println)\W+ was not declared"
            ),
            until: Some((14, 0)),
            need: "C++23, as GCC 14 or later has it",
        },
        Lack {
            sign: r"\W(ext/[\w/.]+|bits/extc\+\+\.h)' file not found",
            until: None,
            need: "GCC's own library: install GCC, and set GRIDJUDGE_CXX to its `g++`",
        },
    ],
    imports: Some(headers::IMPORTS),
    recipe,
    ..PLAIN
};

const PRELUDE: &str = include_str!("prelude.hpp");
/// Baekjoon's.
const FLAGS: &str =
    "-O2 -DONLINE_JUDGE -DBOJ -Wreturn-type -Wuninitialized -Warray-bounds -idirafter include";
const STACK: &str = if cfg!(windows) { "-Wl,--stack,268435456" } else { "" };
/// Older sanitizers collide with a program that Linux has put at a random address.
const FIXED_ADDRESS: &str = if cfg!(target_os = "linux") { "-no-pie" } else { "" };

fn recipe(job: Job<'_>) -> anyhow::Result<Recipe> {
    let Job { source, tool, version, function, is_sanitized, .. } = job;
    let mut files = vec![
        ("solution.cpp", source.text.clone()),
        // For compilers that lack GCC's header, and for files from Visual Studio.
        ("include/bits/stdc++.h", format!("#define GRIDJUDGE_EVERY_HEADER\n{PRELUDE}")),
        ("include/prelude.hpp", PRELUDE.to_owned()),
    ];
    files.extend(headers::stand_ins());
    // Each standard takes names that solutions use for their own globals, such as `visit`. A static
    // program starts three times as fast.
    let first = if is_sanitized { "-std=gnu++17" } else { "-std=gnu++17 -static" };
    let mut attempts = vec![first, "-std=gnu++14", "-std=gnu++20", "-std=gnu++2b"];
    let (mut main, mut header) = ("solution.cpp".to_owned(), "bits/stdc++.h");
    if let Some(function) = function {
        let found = function.definition(&source)?;
        let path = found.prefix("::");
        let owner =
            if found.is_in_type() { format!("{}().", path.trim_end_matches("::")) } else { path };
        let cell = match function.cell {
            Cell::Integer => "int",
            Cell::Character => "char",
        };
        main =
            format!("-DGRIDJUDGE_FUNCTION={owner}{} -DGRIDJUDGE_CELL={cell} call.cpp", found.name);
        header = "prelude.hpp";
        files.push(("call.cpp", include_str!("call.cpp").to_owned()));
        attempts = vec![
            "-std=gnu++2b",
            "-std=gnu++2b -DGRIDJUDGE_EVERY_HEADER",
            "-std=gnu++14",
            "-std=gnu++17 -DNO_PRELUDE",
        ];
    }
    let is_gcc = version.contains("Free Software Foundation");
    let sanitizers = match (is_sanitized, function) {
        (false, _) => String::new(),
        (true, Some(_)) => format!("-g1 -fsanitize=address {FIXED_ADDRESS}"),
        (true, None) => {
            format!("-g1 -fsanitize=address,undefined -fno-sanitize-recover=all {FIXED_ADDRESS}")
        }
    };
    let flags = format!("{FLAGS} {sanitizers}");
    let build = |attempt| {
        command(tool, &format!("{flags} -I {SHARED} {STACK} {attempt} {main} -o {}", executable()))
    };
    // Only GCC finds a precompiled header by itself, and passes over one that does not fit.
    let uses_header = function.is_some() || source.has(r"<bits/stdc\+\+\.h>");
    let precompiled = (is_gcc && uses_header).then(|| Precompiled {
        files: vec![
            ("bits/all.hpp", format!("#include <{header}>\n")),
            ("include/prelude.hpp", PRELUDE.to_owned()),
        ],
        build: command(tool, &format!("{flags} {} -c bits/all.hpp -o {header}.gch", attempts[0])),
    });
    Ok(Recipe {
        files,
        precompiled,
        builds: attempts.into_iter().map(build).collect(),
        run: vec![format!("{BUILT}/{}", executable())],
        leniencies: headers::leniencies(&source),
        telling_warnings: Some(
            r"(?m)^(\./)?solution\.cpp:.*warning:.*\[-W(return-type|(maybe-)?uninitialized|array-bounds=?|aggressive-loop-optimizations)\]$",
        ),
        ..Recipe::default()
    })
}
