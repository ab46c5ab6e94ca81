use super::{BUILT, Job, Language, Recipe, command, executable};
use crate::signature::Cell;

pub(super) static CPP: Language = Language {
    title: "C++",
    names: &["cpp", "cc", "cxx", "c++"],
    tools: &["g++", "clang++", "c++"],
    variable: "GRIDJUDGE_CXX",
    install: "a C++ compiler (the package is usually `g++`)",
    probe: &["--version"],
    starts_slowly: false,
    environment: &[],
    out_of_memory: &["std::bad_alloc"],
    stack_overflow: &[],
    recipe,
};

const PRELUDE: &str = include_str!("prelude.hpp");
/// Baekjoon's. A static program also starts three times as fast.
const FLAGS: &str =
    "-O2 -DONLINE_JUDGE -DBOJ -Wreturn-type -Wuninitialized -Warray-bounds -idirafter include";
const STACK: &str = if cfg!(windows) { "-Wl,--stack,268435456" } else { "" };

fn recipe(Job { source, tool, function }: Job<'_>) -> anyhow::Result<Recipe> {
    let mut files = vec![
        ("solution.cpp", source.text.clone()),
        // For compilers that lack GCC's header, and for files from Visual Studio.
        ("include/bits/stdc++.h", PRELUDE.to_owned()),
        ("prelude.hpp", PRELUDE.to_owned()),
        ("include/stdafx.h", String::new()),
        ("include/pch.h", String::new()),
    ];
    // Each standard takes names that solutions use for their own globals, such as `visit`.
    let mut attempts = [
        "-std=gnu++17 -static solution.cpp",
        "-std=gnu++14 solution.cpp",
        "-std=gnu++20 solution.cpp",
    ];
    let mut call = String::new();
    if let Some(function) = function {
        let found = function.definition(&source)?;
        let path = found.prefix("::");
        let owner =
            if found.is_in_type() { format!("{}().", path.trim_end_matches("::")) } else { path };
        let cell = match function.cell {
            Cell::Integer => "int",
            Cell::Character => "char",
        };
        call = format!("-DGRIDJUDGE_FUNCTION={owner}{} -DGRIDJUDGE_CELL={cell}", found.name);
        files.push(("call.cpp", include_str!("call.cpp").to_owned()));
        attempts = [
            "-std=gnu++20 call.cpp",
            "-std=gnu++14 call.cpp",
            "-std=gnu++17 -DNO_PRELUDE call.cpp",
        ];
    }
    let build =
        |attempt| command(tool, &format!("{FLAGS} {STACK} {call} {attempt} -o {}", executable()));
    Ok(Recipe {
        files,
        builds: attempts.map(build).into(),
        run: vec![format!("{BUILT}/{}", executable())],
        warm: None,
        telling_warnings: Some(
            r"(?m)^(\./)?solution\.cpp:.*warning:.*\[-W(return-type|(maybe-)?uninitialized|array-bounds=?|aggressive-loop-optimizations)\]$",
        ),
    })
}
