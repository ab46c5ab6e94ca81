//! `check --report`.

use std::fs;

use crate::support::{Desk, Ran, has_compiler_for};

const RIGHT: &str = "print(sum(map(int, input().split())))\n";
const PRODUCT: &str = "a, b = map(int, input().split())\nprint(a * b)\n";
const COMMAND: &str = "check sum.problem class --reference class/hana.py --report out";

/// A problem with so few inputs that a check of it is quick. One of the class is its reference.
pub(crate) fn class(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.write("sum.problem", "a b\n\n1 <= a, b <= 3\n");
    for (name, text) in [("hana.py", RIGHT)].iter().chain(files) {
        let path = desk.path("class").join(name);
        fs::create_dir_all(path.with_file_name("")).unwrap();
        fs::write(path, text).unwrap();
    }
    desk
}

/// The first cells of each row of the spreadsheet.
fn rows(desk: &Desk, columns: usize) -> Vec<String> {
    let text = desk.read("out/results.csv");
    let mut sheet = csv::Reader::from_reader(text.strip_prefix('\u{feff}').unwrap().as_bytes());
    let cells = |row: csv::StringRecord| Vec::from_iter(row.iter().take(columns)).join(" ");
    sheet.records().map(|row| cells(row.unwrap()).replace('\\', "/")).collect()
}

/// The files that a run judged, and did not take from the last one.
fn judged(ran: &Ran) -> Vec<&str> {
    let lines = ran.err.lines().filter(|line| line.starts_with('['));
    lines.map(|line| line.split(['/', '\\', ':']).nth(2).unwrap()).collect()
}

#[test]
fn each_author_gets_a_page_and_the_teacher_gets_groups() {
    if !has_compiler_for("py") {
        return;
    }
    let formula = "print('=HYPERLINK(1)&<i>')\n";
    let desk = class(&[
        ("=1+1.py", formula),
        ("ada/main.py", PRODUCT),
        ("boris/main.py", PRODUCT),
        ("carl.py", formula),
        ("dora.rb", "puts 1"),
        ("김민수.py", PRODUCT),
    ]);
    let ran = desk.run(COMMAND);
    assert_eq!(ran.status, 2, "{ran:?}");
    assert_eq!(
        rows(&desk, 5).iter().map(|row| row.trim_end()).collect::<Vec<_>>(),
        [
            "'=1+1.py wrong-answer   2",
            "ada/main.py wrong-answer   1",
            "boris/main.py wrong-answer   1",
            "carl.py wrong-answer   2",
            "dora.rb error",
            "hana.py pass",
            "김민수.py wrong-answer   1",
        ]
    );
    assert!(rows(&desk, 10)[0].ends_with("'1 1 2 '=HYPERLINK(1)&<i>"), "{:?}", rows(&desk, 10));

    let index = desk.read("out/index.html");
    assert!(index.contains("Group 1: 3 submissions") && index.contains("Group 2: 2 submissions"));
    assert!(index.contains("&amp;&lt;i&gt;") && !index.contains("<i>"));
    let people = ["ada", "boris", "carl", "dora", "hana", "김민수"];
    let pages = ["ada-main.py", "boris-main.py", "carl.py", "dora.rb", "hana.py", "김민수.py"];
    for (person, page) in people.iter().zip(pages) {
        assert!(index.contains(&format!("href=\"feedback/{page}.html\"")), "{page}");
        let page = desk.read(&format!("out/feedback/{page}.html"));
        let words: Vec<_> = page.split(|letter: char| !letter.is_alphanumeric()).collect();
        assert_eq!(Vec::from_iter(people.iter().filter(|name| words.contains(name))), [person]);
        assert!(!page.contains("class/") && !page.contains(&desk.path("").display().to_string()));
    }
}

#[test]
#[ignore = "slow"]
fn a_second_run_judges_what_changed_and_nothing_else() {
    if !has_compiler_for("py") {
        return;
    }
    let user = "from adding import add\nprint(add(*map(int, input().split())))\n";
    let desk = class(&[("ada.py", user), ("adding.py", "add = int.__add__\n"), ("bo.py", PRODUCT)]);
    let all = ["ada.py", "bo.py", "hana.py"];
    assert_eq!(judged(&desk.run(COMMAND)), all);
    let index = desk.read("out/index.html");

    fs::remove_file(desk.path("out/feedback/bo.py.html")).unwrap();
    let ran = desk.run(COMMAND);
    assert!(ran.status == 1 && judged(&ran).is_empty(), "{ran:?}");
    assert!(desk.read("out/index.html") == index && desk.path("out/feedback/bo.py.html").exists());

    desk.write("class/adding.py", "add = int.__mul__\n").write("class/bo.py", RIGHT);
    assert_eq!(judged(&desk.run(COMMAND)), ["ada.py", "bo.py"]);
    let verdicts = ["ada.py wrong-answer", "adding.py skipped", "bo.py pass", "hana.py pass"];
    assert_eq!(rows(&desk, 2), verdicts);

    for file in ["ada.py", "adding.py"] {
        fs::remove_file(desk.path("class").join(file)).unwrap();
    }
    assert!(
        judged(&desk.run(COMMAND)).is_empty() && !desk.path("out/feedback/ada.py.html").exists()
    );
    desk.write("class/hana.py", PRODUCT);
    desk.run(COMMAND);
    assert_eq!(rows(&desk, 2), ["bo.py wrong-answer", "hana.py pass"]);
    desk.write("sum.problem", "a b\n\n2 <= a, b <= 2\n");
    assert_eq!(desk.run(COMMAND).status, 0);
    for flags in ["--time-limit 3", "--time-limit 3 --tolerance 1", "--no-cache"] {
        assert_eq!(judged(&desk.run(&format!("{COMMAND} {flags}"))), all[1..], "{flags}");
    }
}

#[test]
fn a_page_holds_a_long_input_and_not_its_path() {
    if !has_compiler_for("py") {
        return;
    }
    let desk = class(&[("ada.py", "assert len(input()) < 3000\nprint(1)")]);
    desk.write("sum.problem", "s\n\ns is a{3000}\n")
        .write("class/hana.py", "print(1)")
        .run(COMMAND);
    let page = desk.read("out/feedback/ada.py.html");
    assert!(page.contains(&"a".repeat(3000)) && !page.contains("cache"), "{page}");
}

#[test]
fn only_its_own_files_are_replaced() {
    if !has_compiler_for("py") {
        return;
    }
    let desk = class(&[]);
    fs::create_dir_all(desk.path("out/feedback")).unwrap();
    for name in ["out/index.html", "out/results.csv", "out/feedback/hana.py.html"] {
        desk.write(name, "mine").run(COMMAND).assert_refused("not written by gridjudge");
        assert_eq!(desk.read(name), "mine");
        fs::remove_file(desk.path(name)).unwrap();
    }
    desk.write("out/feedback/notes.html", "mine").run(COMMAND).success();
    assert_eq!(desk.read("out/feedback/notes.html"), "mine");

    let marked = desk.read("out/results.csv") + "full marks";
    desk.write("out/results.csv", &marked).run(COMMAND).assert_refused("has been changed");
    assert_eq!(desk.read("out/results.csv"), marked);

    // A report inside the class's folder is no part of the class.
    let inside = COMMAND.replace("out", "class/out");
    desk.run(&inside).success();
    assert!(!desk.run(&inside).success().contains("index.html"));
}

#[cfg(unix)]
#[test]
fn what_was_finished_before_ctrl_c_is_written() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    if !has_compiler_for("py") {
        return;
    }
    let desk = class(&[("ada.py", PRODUCT), ("sleepy.py", "import time\ntime.sleep(99)\n")]);
    let mut command = desk.command(COMMAND);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
    lines.find(|line| line.as_ref().unwrap().starts_with("[2/3]")).unwrap().unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();

    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(rows(&desk, 2), ["ada.py wrong-answer", "hana.py pass", "sleepy.py error"]);
    assert!(desk.read("out/index.html").contains("stopped early"));
    assert_eq!(judged(&desk.write("class/sleepy.py", RIGHT).run(COMMAND)), ["sleepy.py"]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn one_that_hangs_or_eats_memory_or_disk_costs_the_others_nothing() {
    if !has_compiler_for("py") {
        return;
    }
    let files = "for name in range(2000):\n    open(str(name), 'wb').write(b'x' * (1 << 20))\n";
    let desk = class(&[
        ("a.py", "while True: pass\n"),
        ("b.py", "all = []\nwhile True: all.append(b'x' * (1 << 20))\n"),
        ("c.py", files),
    ]);
    desk.run(&format!("{COMMAND} --time-limit 2 --memory-limit 64"));
    let verdicts = ["a.py timeout", "b.py memory-limit", "c.py output-limit", "hana.py pass"];
    assert_eq!(rows(&desk, 2), verdicts);
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn the_pages_work_in_chromium_on_a_phone_too() {
    use crate::page::in_browser;

    let Some(mut node) = in_browser("class.cjs") else { return };
    let long = format!("{}.py", "a_long_name_".repeat(9));
    let markup = "print('</pre><i>' + 'x' * 999)";
    let desk =
        class(&[("<i> #1 100%.py", markup), (&long, markup), ("김민수.py", PRODUCT), ("b.rb", "")]);
    desk.run(COMMAND);
    let ran = crate::support::finish(node.arg(desk.path("out/index.html")), "");
    assert_eq!(ran.success(), "5 pages at 360\n5 pages at 1280\n");
}
