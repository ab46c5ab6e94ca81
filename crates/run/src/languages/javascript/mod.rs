mod modules;

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::clues::Observer;
use super::{Clues, Job, Lack, Language, PLAIN, Recipe, command};
use crate::Site;
use crate::companions::Imports;
use crate::declared::Style;
use crate::marks::{Marker, before_c_jump};
use crate::os::Nudge;
use crate::quoting;
use crate::runner::{Handicap, Leniency, Origin};

pub(super) static JAVASCRIPT: Language = Language {
    title: "JavaScript",
    names: &["javascript", "js", "cjs", "mjs", "node"],
    tools: &["node", "nodejs"],
    variable: "GRIDJUDGE_NODE",
    install: "Node.js (the package is usually `nodejs`)",
    probe: &["-p", "process.execPath + '\\n' + process.version"],
    quoting: quoting::JAVASCRIPT,
    style: Style::Script,
    starts_slowly: true,
    handicap: Handicap::OTHER,
    environment: &[("FORCE_COLOR", "0")],
    out_of_memory: &["out of memory", "std::bad_alloc"],
    stack_overflow: &["Maximum call stack"],
    cannot_start: &["Failed to reserve virtual memory", "uv_thread_create"],
    clues: Clues {
        lines: &[r"(?m)^(?:file://)?FILE:(\d+)$", r"(?m)^ +at (?:.*\()?(?:file://)?FILE:(\d+):\d+"],
        nudge: Some(Nudge::Interrupt),
        environment: &[(
            "NODE_OPTIONS",
            "--trace-sigint --require ./gridjudge-observer/observe.cjs",
        )],
        observer: Some(Observer {
            name: "observe.cjs",
            text: include_str!("observe.cjs"),
            path_variable: None,
            sees_repeats: false,
        }),
        marker: Some(Marker {
            function: "gridjudgeMark",
            define: |text| {
                format!(
                    "{text}\n;function gridjudgeMark(site, key) {{ console.error('@mark', site, String(key)); return key; }}"
                )
            },
            before_jump: Some(before_c_jump),
        }),
        ..Clues::NONE
    },
    lacks: LACKS,
    libraries: LIBRARIES,
    imports: Some(IMPORTS),
    recipe,
    ..PLAIN
};

pub(super) const IMPORTS: Imports = Imports {
    names: |source, _| source.quoted(r#"(?:\brequire\(|\bfrom |\bimport )["'](\.\.?/[^"'\n]+)"#),
    endings: &["", ".js", ".json", "/index.js", "/index.json"],
    resolve: None,
    own: None,
};

const LIBRARIES: &[Lack] = &[
    Lack {
        sign: r"Cannot find (module|package) 'lodash",
        until: None,
        need: "lodash, which LeetCode has: run `npm install --global lodash`",
    },
    Lack {
        sign: r"Cannot find (module|package) '@datastructures-js",
        until: None,
        need: "a class that LeetCode has: run `npm install --global @datastructures-js/queue \
            @datastructures-js/deque @datastructures-js/priority-queue`",
    },
];
const LACKS: &[Lack] = &[
    Lack {
        sign: r"\.(to(Reversed|Sorted|Spliced)|with|findLast(Index)?|at|replaceAll) is not a function|structuredClone is not",
        until: Some((20, 0)),
        need: "Node.js 20 or later",
    },
    Lack {
        sign: r"(\.(groupBy|union|intersection|isDisjointFrom)|\.(values|keys|entries)\(\.\.\.\)\.\w+) is not a function",
        until: Some((22, 0)),
        need: "Node.js 22 or later",
    },
];

/// What came after Baekjoon's Node.
const AFTER_16: &str = r"\.(to(?:Reversed|Sorted|Spliced)|findLast(?:Index)?|groupBy|fromAsync|isDisjointFrom|isSubsetOf)\(|\b(structuredClone)\(";
/// Node's own default holds about ten thousand frames.
const STACK_KIB: u32 = 16 << 10;

fn recipe(Job { source, folder, tool, function, settings, .. }: Job<'_>) -> anyhow::Result<Recipe> {
    let stack = if cfg!(windows) { windows_stack_kib(tool).ok() } else { Some(STACK_KIB) };
    let stack = stack.map_or(String::new(), |size| format!("--stack-size={size}"));
    let is_own = |name: &String| {
        source.has(&format!(r"\bfunction {name}\b|\b{name} *=[^=]|[^.]\b{name}\(.*\) *\{{"))
    };
    let too_new = source.groups(AFTER_16).into_iter().find(|name| !is_own(name));
    let too_new = too_new.filter(|_| settings.site == Site::Baekjoon);
    let too_new = too_new.map(|name| Leniency::TooNew { judge: "Node 16", feature: Some(name) });
    let mut warm = None;
    let (files, start) = if let Some(function) = function {
        let solution = ("solution.cjs", modules::as_script(&source));
        let driver = ("call.cjs", include_str!("call.cjs").to_owned());
        (vec![solution, driver], format!("call.cjs {}", function.arguments(&source)?))
    } else {
        let is_module = source
            .has(r"(?m)^\s*(import(\s+\w|\s*[{*]|\s+;)|export\s)|\bimport\.meta\b")
            || source.has_outside_async(r"\bawait\b");
        let name = if is_module { "solution.mjs" } else { "solution.cjs" };
        let flags = format!("{stack} --experimental-vm-modules --no-warnings warm.cjs {name}");
        warm = cfg!(unix).then(|| (Origin::Shared, command(tool, &flags)));
        let server = ("warm.cjs", include_str!("warm.cjs").to_owned());
        (vec![(name, source.text), server], name.to_owned())
    };
    Ok(Recipe {
        builds: vec![command(tool, &format!("--check {}", files[0].0))],
        run: command(tool, &format!("{stack} {start}")),
        environment: vec![("NODE_PATH", libraries(folder, Path::new(tool))?)],
        files,
        warm,
        leniencies: Vec::from_iter(too_new),
        ..Recipe::default()
    })
}

/// Where Node would look if the source ran in its own folder, and then where npm installs globally.
fn libraries(folder: &Path, node: &Path) -> anyhow::Result<OsString> {
    let own = env::var_os("NODE_PATH").unwrap_or_default();
    let prefixes = [
        node.parent().map(|bin| bin.with_file_name("lib")),
        env::var_os("APPDATA").map(|data| Path::new(&data).join("npm")),
        Some("/usr/local/lib".into()),
        Some("/opt/homebrew/lib".into()),
    ];
    let homes = folder.ancestors().map(Path::to_owned).chain(prefixes.into_iter().flatten());
    let all = env::split_paths(&own).chain(homes.map(|home| home.join("node_modules")));
    let found: Vec<PathBuf> =
        all.flat_map(std::path::absolute).filter(|path| path.is_dir()).collect();
    Ok(env::join_paths(found.iter().filter(|path| env::join_paths([path]).is_ok()))?)
}

/// On Windows a program's own header fixes its stack, so Node is told to use nearly all of that.
fn windows_stack_kib(node: &str) -> io::Result<u32> {
    const HEADER_POINTER: u64 = 0x3c;
    const STACK_RESERVE: u64 = 96;
    let mut file = File::open(node)?;
    let mut number = |at| {
        let mut bytes = [0; 4];
        file.seek(SeekFrom::Start(at))?;
        file.read_exact(&mut bytes).map(|()| u32::from_le_bytes(bytes))
    };
    let header = u64::from(number(HEADER_POINTER)?);
    Ok(((number(header + STACK_RESERVE)? >> 10) / 16 * 15).min(STACK_KIB))
}
