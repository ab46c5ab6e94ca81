pub(super) mod headers;
mod testlib;

use super::function::variable;
use super::{
    BUILT, Clues, Job, Lack, Language, PLAIN, Precompiled, Recipe, SHARED, Sanitizer, command,
    executable, followed_by,
};
use crate::edits::Editor;
use crate::marks::{Marker, before_c_jump};
use crate::os::Nudge;
use crate::runner::{Handicap, Leniency};
use crate::source::Source;
use crate::trace::Tracer;
use crate::{Signature, Site};

pub(super) static CPP: Language = Language {
    title: "C++",
    names: &["cpp", "cc", "cxx", "c++"],
    tools: &["g++", "clang++", "c++"],
    variable: "GRIDJUDGE_CXX",
    install: "a C++ compiler (the package is usually `g++`)",
    handicap: Handicap::NATIVE,
    environment: &[
        (
            "ASAN_OPTIONS",
            "detect_leaks=0:quarantine_size_mb=16:color=never:allocator_may_return_null=1",
        ),
        // We read the compiler's words, so they must be in English.
        ("LC_ALL", "C.UTF-8"),
        ("LANGUAGE", ""),
        // The guard would keep it from its cache.
        ("CCACHE_DISABLE", "1"),
    ],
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
            function: "gridjudge_mark",
            define: |text| format!("{}{text}", include_str!("mark.hpp")),
            before_jump: Some(before_c_jump),
        }),
        tracer: Some(Tracer::Conditions),
        editor: Some(Editor::Switched { has_globals: true }),
        ..Clues::NONE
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
            sign: r"\W(ext/[\w/.]+|bits/extc\+\+\.h)' file not found|error: variable-sized object may not",
            until: None,
            need: "an extension of GCC's: install GCC, and set GRIDJUDGE_CXX to its `g++`",
        },
    ],
    imports: Some(headers::IMPORTS),
    siblings: Some(headers::SIBLINGS),
    recipe,
    ..PLAIN
};

const PRELUDE: &str = include_str!("prelude.hpp");
/// Baekjoon's. Its `char` is signed, which on ARM is not a given.
const FLAGS: &str = "-O2 -DONLINE_JUDGE -DBOJ -fsigned-char -Wreturn-type -Wuninitialized \
    -Warray-bounds -Wformat -idirafter include";
/// Older compilers bring these headers in with others, so code that judges accept may lack them.
const ONCE_IMPLIED: &str = "-std=gnu++17 -include array -include cstdint -include cstdio -include \
    cstdlib -include ctime -include iterator -include limits -include memory -include string \
    -include utility";
/// Clang refuses these, where GCC only warns.
const CLANG_TOLERANCE: &str =
    "-Wno-c++11-narrowing -Wno-register -Wno-reserved-user-defined-literal";
/// On Unix a program inherits as much, and on Windows it is linked in.
const STACK_BYTES: u32 = 256 << 20;
/// A static program starts three times as fast, and under MinGW cannot load another compiler's DLL.
pub(super) const STATIC: &str = "-static";
pub(super) const USEFUL_WARNINGS: &str = r"(?m)^(\./)?solution\.c(pp)?:.*warning:.*\[-W(return-(type|local-addr|stack-address)|(maybe-)?uninitialized|array-bounds=?|format=?|(shift-count-|integer-)?overflow|aggressive-loop-optimizations)\]$";
/// Older sanitizers collide with a program that Linux has put at a random address.
const FIXED_ADDRESS: &str = if cfg!(target_os = "linux") { "-no-pie" } else { "" };

fn recipe(job: Job<'_>) -> anyhow::Result<Recipe> {
    let is_leetcode = job.settings.site == Site::LeetCode;
    let strictness = if is_leetcode { "-Werror=return-type" } else { "" };
    let is_gcc = job.version.contains("Free Software Foundation");
    let testlib = testlib::header(&job).filter(|_| is_gcc);
    let economy = if testlib.is_some() { testlib::FLAGS } else { "" };
    let flags =
        format!("{} {strictness} {economy}", flags(&job, is_leetcode || job.function.is_none()));
    let (linking, others) = (linking(&job), other_files(&job)?);
    let nodes = node_flags(&job);
    let Job { source, tool, function, .. } = job;
    let mut files = vec![
        ("solution.cpp", source.text.clone()),
        // For compilers that lack GCC's header, and for files from Visual Studio.
        ("include/bits/stdc++.h", format!("#define GRIDJUDGE_EVERY_HEADER\n{PRELUDE}")),
        ("include/prelude.hpp", PRELUDE.to_owned()),
        ("include/extensions.hpp", include_str!("extensions.hpp").to_owned()),
    ];
    files.extend(headers::stand_ins());
    // Each standard takes names that solutions use for their own globals, such as `visit`.
    let mut attempts = vec!["-std=gnu++17", "-std=gnu++14", "-std=gnu++2a", "-std=gnu++2b"];
    let mut fallback = Some((attempts.len(), Leniency::MissingInclude));
    attempts.push(ONCE_IMPLIED);
    let (mut main, mut header) = ("solution.cpp".to_owned(), "bits/stdc++.h");
    if let Some(function) = function {
        main = format!("{nodes} call.cpp");
        files.push(("call.inc", call(function, &source)?));
        (header, fallback) = ("prelude.hpp", None);
        files.push(("call.cpp", include_str!("call.cpp").to_owned()));
        attempts = vec![
            "-std=gnu++2b",
            "-std=gnu++2b -DGRIDJUDGE_EVERY_HEADER",
            "-std=gnu++17 -DGRIDJUDGE_EVERY_HEADER",
            "-std=gnu++14",
            "-std=gnu++17 -DNO_PRELUDE",
        ];
    }
    // LLVM's library lacks these, or refuses them for signed numbers.
    let uses_extension = !is_gcc && source.has(r"\b__(gcd|lg)\b");
    let extensions = if uses_extension { "-include include/extensions.hpp" } else { "" };
    let tolerance = if is_gcc { "" } else { CLANG_TOLERANCE };
    let build = |attempt| {
        let rest =
            format!("{attempt} {tolerance} {extensions} {main} {linking} -o {}", executable());
        followed_by(command(tool, &format!("{flags} -I {SHARED} {rest}")), &others)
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
    let testlib =
        testlib.map(|text| testlib::precompiled(text, tool, &format!("{flags} {}", attempts[0])));
    Ok(Recipe {
        files,
        precompiled: testlib.or(precompiled),
        builds: attempts.into_iter().map(build).collect(),
        run: vec![format!("{BUILT}/{}", executable())],
        fallback,
        leniencies: headers::leniencies(&source),
        useful_warnings: Some(USEFUL_WARNINGS),
        final_errors: Some(r"\[-Werror(=|,-W)return-type\]"),
        dispensable: Some(STATIC),
        ..Recipe::default()
    })
}

/// Reads the arguments, calls the function and writes its answer. The solution's macros are in force.
fn call(function: &Signature, source: &Source) -> anyhow::Result<String> {
    const TYPES: [&str; 9] = [
        "gridjudge::Int",
        "gridjudge::Long",
        "gridjudge::Double",
        "gridjudge::Bool",
        "gridjudge::Char",
        "gridjudge::String",
        "ListNode *",
        "TreeNode *",
        "gridjudge::Array<@>",
    ];
    let found = function.definition(source)?;
    let path = found.prefix("::");
    let owner =
        if found.is_in_type() { format!("{}().", path.trim_end_matches("::")) } else { path };
    let reads = function.each(|_, name, kind| {
        format!("{} {name}{{}}; (gridjudge_driver.read)({name});\n", kind.spelled(&TYPES))
    });
    let arguments = function.each(|_, name, _| name.to_owned()).join(", ");
    let (keep, answer) = match &function.returns {
        Some(kind) => {
            (format!("{} gridjudge_answer = ", kind.spelled(&TYPES)), "gridjudge_answer".to_owned())
        }
        None => (String::new(), variable(0)),
    };
    let call = format!("{keep}{owner}{}({arguments});", found.name);
    Ok(format!("{}{call}\n(gridjudge_driver.write)({answer});\n", reads.concat()))
}

/// These make a driver define the node types that are missing.
pub(super) fn node_flags(job: &Job<'_>) -> String {
    job.missing_nodes().iter().map(|node| format!("-DGRIDJUDGE_{node} ")).collect()
}

/// C's too. `checks_behaviour` adds the sanitizer for undefined behaviour to that for addresses.
pub(super) fn flags(job: &Job<'_>, checks_behaviour: bool) -> String {
    let sanitizers = match (job.is_sanitized, checks_behaviour) {
        // A source that holds all its edits is many times as long.
        (false, _) if job.is_edited => return format!("{FLAGS} -O0 -w"),
        (false, _) => return FLAGS.to_owned(),
        (true, false) => "address",
        (true, true) => "address,undefined -fno-sanitize-recover=all",
    };
    format!("{FLAGS} -g1 -fsanitize={sanitizers} {FIXED_ADDRESS}")
}

/// The arguments that name the caller's folders of headers, and the other sources.
pub(super) fn other_files(job: &Job<'_>) -> anyhow::Result<Vec<String>> {
    let mut words = job.siblings.to_vec();
    for folder in &job.settings.includes {
        let folder = std::path::absolute(folder.join("."))?;
        words.extend(["-idirafter".to_owned(), folder.display().to_string()]);
    }
    Ok(words)
}

pub(super) fn linking(job: &Job<'_>) -> String {
    let can_be_static = !job.is_sanitized && !cfg!(target_vendor = "apple");
    let linkage = if can_be_static { STATIC } else { "" };
    match (is_for_msvc(job.version), cfg!(windows)) {
        (true, _) => format!("-Wl,/STACK:{STACK_BYTES}"),
        (false, true) => format!("{linkage} -Wl,--stack,{STACK_BYTES}"),
        (false, false) => linkage.to_owned(),
    }
}

/// Whether it is a clang that uses Microsoft's linker and library.
pub(super) fn is_for_msvc(version: &str) -> bool {
    version.contains("windows-msvc")
}
