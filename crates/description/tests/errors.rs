//! Each mistake in a description gets its place, its cause and a mend.

use gridjudge_description::Description;

#[track_caller]
fn refused(text: &str, line: usize, words: &str) {
    let error = Description::parse(text).err().unwrap_or_else(|| panic!("accepted:\n{text}"));
    let shown = error.render("test.problem");
    assert!(error.line() == line && shown.contains(words) && shown.contains('^'), "{shown}");
}

#[test]
fn an_error_shows_the_line_a_caret_and_a_mend() {
    let error = Description::parse("N\na[N]\n\n1 ≤ n ≤ 9").unwrap_err();
    let expected = "\
error: `n` is not known here
 --> sum.problem:4:5
  |
4 | 1 ≤ n ≤ 9
  |     ^
  |
  = help: did you mean `N`?";
    assert_eq!(error.render("sum.problem"), expected);
}

#[test]
fn mistakes_in_the_layout() {
    refused("N\n1 <= N <= 9", 2, "then a blank line");
    refused("s\ns is [a-z]", 2, "then a blank line");
    refused("N\nN lines a b\n\n1 <= N <= 9", 2, "needs a colon");
    refused("N\nN rows: a", 2, "`lines` or `times`");
    refused("T\nT times:\nn", 2, "indent the lines that repeat");
    refused("T\n  n", 2, "not indented like");
    refused("N\ng[N][N]", 2, "`N lines: g[N]`");
    refused("N\nN", 2, "twice");
    refused("T\nT lines: n\na[n]", 3, "many values");
    refused("until end:\n  a\nb", 1, "the rest of the input");
    refused("N\na[n]\n\n1 <= N, a <= 9", 2, "did you mean `N`?");
}

#[test]
fn mistakes_in_a_rule() {
    let with = |rule| format!("N s\na[N]\n\n1 <= N, a <= 9\ns is [a-z]{{N}}\n{rule}");
    for (rule, words) in [
        ("distict a", "did you mean `distinct`?"),
        ("a[0] == 1", "indices start at 1"),
        ("N[1] == 1", "too many indices"),
        ("a_i <= 5", "did you mean `a`?"),
        ("s <= 5", "`len(s)`"),
        ("a == \"x\"", "is a number, not text"),
        ("gcd(N, 2) == 1", "expected"),
        ("sum(N) < 5", "one repetition"),
        ("distinct N", "not repeated"),
        ("tree a", "two ends"),
        ("0.5 <= a", "`a has 1 decimals`"),
        ("a.length <= 5", "size's name"),
        ("N + 1", "not a condition"),
        ("(N < 5", "expected `)`"),
        ("output sorted", "output in any order"),
        ("time 0 s", "cannot be used"),
        ("s is x", "describes `s` too"),
    ] {
        refused(&with(rule), 6, words);
    }
}

#[test]
fn mistakes_in_a_pattern() {
    refused("s\n\ns is [a-z", 3, "unclosed character class");
    refused("s\n\ns is [a-z]+", 3, "no greatest length");
    refused("s\n\ns is [a-z]{1,N}", 3, "`N` is not known");
    refused("s\n\ns is [a-z]{5} # a word", 3, "runs to the end of its line");
    refused("s n\n\ns is a b\n1 <= n <= 2", 3, "only the last text");
}

#[test]
fn a_name_needs_both_ends() {
    refused("N K\n\n1 <= N <= 9", 1, "`K` has no range");
    refused("N\n\nN <= 9", 1, "`N` has no lower end");
    refused("N\n\n1 <= N <= 10^100", 1, "describe it as text");
}

#[test]
fn rules_that_cannot_be_met_or_generated() {
    refused("N\n\n9 <= N <= 1", 3, "no input can meet");
    refused("N\nN lines: x\n\n0 <= N <= 9\n5 <= x <= 1", 5, "no input can meet");
    refused("a[9]\n\n1 <= a <= 8\ndistinct a", 4, "no input can meet");
    refused("N\nN lines: u v\n\n5 <= N <= 5\n1 <= u, v <= N\ntree u v", 6, "no input can meet");
    refused("a b\n\n1 <= a, b <= 10^18\na < b and b < a", 4, "too tight");
    refused(
        "a b\n\n2 <= a, b <= 10^18\na*b == 998244353 * 1000000007 + 2 and a % 1000 == 1 and a > b*b",
        4,
        "too tight",
    );
}

#[test]
fn mistakes_in_a_function() {
    refused("class LRUCache\nget(int key) -> int", 1, "design problem");
    refused("function get(int k) -> int\nfunction put(int k) -> int", 2, "design problem");
    refused("function f(int[] a) -> int", 1, "int nums[n]");
    refused("function f(float a) -> int", 1, "the types are");
    refused("function f(string s) -> int", 1, "no pattern");
    refused("function f(int a) -> void", 1, "changed in place");
    refused("function f(int a) -> int\n0 <= a <= 2^31", 1, "write `long`");
    refused("function f(char c) -> int\nc is a{1,2}", 1, "one character");
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let rule = |rule: String| format!("N\n\n1 <= N <= 9\n{rule}");
    refused(&"#".repeat(20_000), 1, "16 KiB");
    refused(&rule(format!("{}N{} > 0", "(".repeat(30), ")".repeat(30))), 4, "nests at most");
    refused(&rule(format!("N{} > 0", "+1".repeat(200))), 4, "at most 256");
    let nested: String = (0..8).map(|depth| format!("{}2 times:\n", " ".repeat(depth))).collect();
    refused(&nested, 7, "at most 6 deep");
    refused("9999 lines: g[9999]\n\n0 <= g <= 1", 1, "more than 4000000 values");
    let description = Description::parse("N\nN lines: \"\"\n\n0 <= N <= 10^18").unwrap();
    assert!(description.validate("1000000000000000000\n").is_err());
}

/// Swaps words between the descriptions of every kind, which gives mostly near misses.
fn garbled(seeds: std::ops::Range<u64>) {
    let all = include_str!("problems/kinds.txt");
    let kinds: Vec<_> = all.split("\n----\n").collect();
    let pieces = |text: &'static str| {
        text.split_inclusive(|c: char| !c.is_alphanumeric()).flat_map(|piece| {
            let (word, sign) =
                piece.split_at(piece.trim_end_matches(|c: char| !c.is_alphanumeric()).len());
            [word, sign].into_iter().filter(|it| !it.is_empty())
        })
    };
    let words: Vec<_> = pieces(all).chain(["é", "²", "0", "1e30", "\\", "\r"]).collect();
    for seed in seeds {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut text: Vec<_> =
            pieces(random.choice(&kinds).unwrap().split_once('\n').unwrap().1).collect();
        for _ in 0..random.usize(1..4) {
            let (at, own) = (random.usize(..text.len()), text[random.usize(..text.len())]);
            let word = if random.u8(..4) > 0 { own } else { random.choice(&words).unwrap() };
            let kind =
                |word: &str| word.chars().next().map(|c| (c.is_alphabetic(), c.is_numeric()));
            let alike = (at..text.len())
                .find(|&at| kind(text[at]) == kind(word) && !text[at].trim().is_empty());
            text[alike.unwrap_or(at)] = word;
        }
        let text = text.concat();
        let outcome =
            std::panic::catch_unwind(|| gridjudge_description::check_description(text.as_bytes()));
        assert!(outcome.is_ok(), "{text}");
    }
}

#[test]
fn no_mistake_causes_a_panic() {
    garbled(0..120);
}

#[test]
#[ignore = "slow"]
fn nor_do_many_more() {
    garbled(120..1500);
}
