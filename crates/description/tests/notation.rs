//! What each part of the notation means, as inputs that it takes and inputs that it refuses.

use std::time::Duration;

use gridjudge_description::{Comparison, Description};

/// In an input, `/` stands for a line break.
#[track_caller]
fn means(description: &str, legal: &[&str], illegal: &[&str]) {
    let description = parse(description);
    for input in legal {
        let text = input.replace('/', "\n") + "\n";
        assert_eq!(description.validate(&text).map(|input| input.text), Ok(text));
    }
    for input in illegal {
        assert!(description.validate(&(input.replace('/', "\n") + "\n")).is_err(), "{input}");
    }
}

#[track_caller]
fn parse(text: &str) -> Description {
    Description::parse(text).unwrap_or_else(|error| panic!("{}", error.render("test.problem")))
}

#[test]
fn tokens_are_read_strictly() {
    let illegal = [
        "01 1", "+1 1", "-0 1", "1  1", " 1 1", "1\t1", "1", "1 1 1", "1/1", "1.0 1", "/1 1",
        "1 1/1",
    ];
    means("a b\n\n-9 <= a, b <= 9", &["0 -9"], &illegal);
    means(
        "p\n\n-1 < p <= 0.5\np has 2 decimals",
        &["-0.99", "0.50"],
        &["0.5", "-1.00", "0.51", ".50", "-0.00"],
    );
}

#[test]
fn saving_a_file_changes_nothing() {
    let description = parse(
        "\u{feff}# Cases\r\nT\r\nT times:\r\n\tn\r\n\ta[n] # values\r\n \r\n1 <= T, n, a <= 9\r\n",
    );
    for saved in ["1\n2\n3 4", "\u{feff}1 \r\n2\t\r\n3 4 \r\n\r\n"] {
        assert_eq!(description.validate(saved).unwrap().text, "1\n2\n3 4\n");
    }
}

#[test]
fn numbers_and_signs_may_be_pasted() {
    for end in
        ["200,000", "2e5", "2*10^5", "2×10⁵", "200 000", "2·10^{5}", "2 \\times 10^5", "0.2E+6"]
    {
        means(&format!("N\n\n−1 ≤ N ≤ {end}\nN ≠ 0"), &["-1", "200000"], &["-2", "0", "200001"]);
    }
    means("N M\n\n1 <= N <= 3, 2 <= M <= 2N", &["3 6"], &["3 7", "3 1"]);
    means("u v\n\n1 <= u, v <= 3, u != v", &["3 1"], &["4 1", "2 2", "1 0"]);
    means("x\n\n9 >= |x| > 7", &["-9", "8"], &["7", "10"]);
}

#[test]
fn arithmetic_is_exact() {
    means("a\n\n-9 <= a <= 9\na / 2 == -2 and a % 2 == 1", &["-3"], &["-4", "-5"]);
    let huge = "a b\n\n1 <= a, b <= 10^18\na*a*a*a - b*b*b*b == 0";
    let [top, below] = ["1000000000000000000", "999999999999999999"];
    means(huge, &[&format!("{top} {top}")], &[&format!("{top} {below}")]);
    means("p q\n\n0 <= p, q <= 1\np, q has 1 decimal\np + q == 0.3", &["0.1 0.2"], &["0.1 0.3"]);
    means("a b\n\n0 <= a, b <= 9\nb == 0 or not a % b > 0", &["1 0", "6 3"], &["7 3"]);
}

#[test]
fn repetitions() {
    means(
        "N\nN-1 lines: k x[k]\n\n1 <= N <= 3\n0 <= k, x <= 2",
        &["1", "3/0/2 1 2"],
        &["2", "2/1", "2/0 1"],
    );
    means("N\na[N]\n\n0 <= N, a <= 3", &["0/", "1/3"], &["1/", "0/0"]);
    let queries = "2 lines: 1 x | 2 x y | \"pop\"\n\n1 <= x < 5\n1 <= y <= x";
    means(queries, &["1 4/pop", "2 3 3/1 1"], &["1 5/pop", "2 1 2/pop", "3 1/pop", "pop 1/pop"]);
    means(
        "until 0 0:\n  a b\n\n0 <= a, b <= 9",
        &["0 1/1 0/0 0"],
        &["0 0", "1 1", "1 1/0 0/1 1/0 0"],
    );
    means(
        "T until end:\n  a\n\n2 <= T <= 3\n0 <= a <= T",
        &["2/2", "3/0/0"],
        &["1", "3/0", "0/0/0/0"],
    );
    means("until end:\n  a\n\n0 <= a <= 9", &[&["1"; 100].join("/")], &["", &["1"; 101].join("/")]);
}

#[test]
fn an_aggregate_takes_the_innermost_repetition() {
    let cases = "T\nT times:\n  n\n  a[n]\n\n1 <= T, n <= 3\n-5 <= a <= 5\nsum(n) <= 3\nmin(a) < 0\ndistinct a";
    means(cases, &["2/1/-1/2/-1 5"], &["2/2/-1 0/2/-1 0", "2/1/-1/1/0", "1/2/-1 -1"]);
    means(
        "2 lines: g[2]\n\n0 <= g <= 9\ndistinct g\nsum(g) == 10",
        &["1 2/3 4"],
        &["1 4/4 1", "1 9/2 8"],
    );
    means("2 lines: k x[k]\n\n1 <= k, x <= 2\ndistinct x", &["2 1 2/1 1"], &["2 1 1/1 2"]);
    means(
        "2 lines: g[2]\n\n0 <= g <= 9\nsorted g\nsum(g[i]) <= 5",
        &["2 3/0 1"],
        &["3 2/0 1", "0 0/3 3"],
    );
    means(
        "2 lines: row\n\nrow is [.S]{2}\ncount(row, \"S\") == 1",
        &["../S."],
        &["S./S.", "../.."],
    );
    means(
        "2 times:\n  s\n\ns is [ab]{1,3}\ncount(s, \"a\") == 1\nsum(len(s)) < 5",
        &["a/bab"],
        &["a/b", "ab/bab"],
    );
}

#[test]
fn names_of_one_line_go_together() {
    means("2 lines: l r\n\n1 <= l < r <= 9", &["1 2/8 9"], &["2 2/8 9"]);
    means("a[2]\nb[2]\n\n1 <= a[i] < b[i] <= 9", &["1 8/2 9"], &["1 8/9 2"]);
    means("a[2]\nb[2]\n\n1 <= a < b <= 9", &["1 2/3 9"], &["1 8/2 9"]);
    means("a[2]\nb[1]\n\n1 <= a, b <= 9\na != b", &["1 1/2"], &["1 2/2"]);
    means("2 lines: x y\n\n1 <= x, y <= 9\ndistinct x y", &["1 2/2 1"], &["1 2/1 2"]);
    means("2 lines: i j\n\n1 <= i < j <= 9", &["8 9/1 2"], &["2 1/1 2"]);
}

#[test]
fn indices() {
    means("a[3]\n\n0 <= a <= 9\na[1] == 0 and a[i] != i", &["0 1 2"], &["3 1 2", "0 2 1"]);
    means("a[3]\n\n0 <= a <= 9\na[i] > a[i+1]", &["3 2 0"], &["3 2 2"]);
    means("a[3]\n\n0 <= a <= 3\na[a[i]] == i", &["2 1 3"], &["2 3 1", "0 2 3"]);
    means("2 lines: g[2]\n\n0 <= g <= 9\ng[i][j] == g[j][i]", &["1 2/2 3"], &["1 2/3 1"]);
    means("2 lines: row\n\nrow is [.#]{2}\nrow[1][j] == \"#\"", &["##/.."], &["#./##"]);
    means("s\n\ns is [0-9]{1,3}\ns[1] != \"0\"", &["10"], &["01"]);
}

#[test]
fn graphs() {
    let graph =
        |word| format!("N M\nM lines: u v\n\n1 <= N <= 4\n0 <= M <= 9\n1 <= u, v <= N\n{word} u v");
    let [path, cycle, apart, twice, looped] =
        ["3 2/1 2/3 2", "3 3/1 2/2 3/3 1", "3 1/1 2", "2 2/1 2/2 1", "2 2/1 1/1 2"];
    means(&graph("tree"), &[path, "1 0"], &[cycle, apart, twice, "4 3/1 2/2 3/3 1"]);
    means(&graph("forest"), &[path, apart], &[cycle, twice, looped]);
    means(&graph("connected"), &[path, cycle, twice, looped], &[apart]);
    means(&graph("acyclic"), &[path, "3 4/1 2/2 3/1 3/1 3"], &[cycle, twice, looped]);
    means(&graph("simple"), &[path, cycle, apart], &[twice, looped]);
    means("2 lines: u v\n\n1 <= u < v <= 3\ntree u v", &["1 3/2 3"], &["1 2/1 2"]);
}

#[test]
fn patterns() {
    means("N s\n\n1 <= N <= 3\ns is [a-z#]{1,N}", &["2 a#"], &["2 abc", "2", "2 A"]);
    means(
        "c n\n\nc is C|D|(ab)+x?\nlen(c) <= 5\n1 <= n <= 2",
        &["D 1", "ababx 2"],
        &["CD 1", "aba 1", "ababab 1"],
    );
    means("n s\n\n1 <= n <= 2\ns is [a ]{0,3}", &["1 a a", "1", "1  a"], &["1 a a a"]);
    means("s\n\ns is \\d{2}:[가-힣]", &["09:가"], &["9:가"]);
    means("2 lines: word\n\nword is [ab]{2}\ndistinct word", &["aa/ab"], &["ab/ab"]);
    means("2 lines: row\n\nrow is [1-3.]{2}\ndistinct row", &["1./32"], &["12/21"]);
    means("s\n\ns is [a-c]{1,3}\ndistinct s", &["cab"], &["aba"]);
}

#[test]
fn functions() {
    let matrix = "function f(int g[m][n], long k, int b[n]) -> int[]\n1 <= m, n <= 2\n0 <= g, b <= 9\n0 <= k <= 10^18";
    means(
        matrix,
        &["[[1,2]]/1000000000000000000/[3,4]"],
        &["[[1,2],[3]]/1/[3,4]", "[[1]]/1/[3,4]", "[]/1/[]", "[[1]]/1"],
    );
    let tree = "function f(TreeNode root[n]) -> void\n0 <= n <= 4\n0 <= root <= 9\nsorted root";
    means(tree, &["[]", "[2,1,4,null,null,3]"], &["[1,2]", "[null,1]", "[1,null,null,2]"]);
    let rest = "function f(char c, string s[n], bool b, double p) -> bool\nc is [a\"]\ns is [a ]{0,2}\n1 <= n <= 2\n0 <= p <= 1";
    means(
        rest,
        &[r#""\""/["","a "]/true/0.25000"#],
        &[r#""aa"/[""]/true/0"#, r#""a"/[""]/1/0"#, r#""a"/[""]/true/0.000001"#],
    );
    let edges = "function f(int e[n-1][3], int n) -> int\n2 <= n <= 3\n0 <= e[i][1], e[i][2] < n\n5 <= e[i][3] <= 9\ntree e";
    means(
        edges,
        &["[[0,1,9],[2,1,5]]/3"],
        &["[[0,1,9],[1,0,5]]/3", "[[0,1,1]]/2", "[[0,1,5]]/3", "[[0,1]]/2"],
    );
    assert_eq!(
        parse(matrix).function().unwrap().to_string(),
        "f(int[][] g, long k, int[] b) -> int[]"
    );
}

#[test]
fn calls_are_read_as_they_are_copied() {
    let description =
        parse("function f(int nums[n], string s) -> int\n1 <= n, nums <= 9\ns is [a-z=,]{1,9}");
    let calls =
        |text| description.read_calls(text).map(|all| all.into_iter().map(|it| it.text).collect());
    let both = Ok(vec!["[1,2]\n\"a=b,\"\n".to_owned(), "[3]\n\"x\"\n".to_owned()]);
    assert_eq!(calls("[1, 2]\r\n\"a=b,\"\r\n\r\n[3]\n\"x\""), both);
    assert_eq!(calls("nums =\n[1,2]\ns =\n\"a=b,\"\ns = \"x\", nums = [3]"), both);
    let page = "Example 1:\n\nInput: nums = [1,\n2], s = \"a=b,\"\nOutput: 3\nExplanation: nums = [9].\n\
                Example 2:\nInput:\u{a0}nums = [3], s = \"x\"\nOutput: 4";
    assert_eq!(calls(page), both);
    let error = |text| calls(text).unwrap_err().to_string();
    assert_eq!(error("[1]\n\"a\"\n[2]"), "line 3: the argument `s` is missing");
    assert!(error("a = [1], s = \"a\"").contains("`a` is no parameter"));
    assert!(error("[1]\n\"a\"\n\n[0]\n\"a\"").starts_with("line 4"));
}

#[test]
fn a_violation_names_the_place_and_the_rule() {
    let description =
        parse("N\nN lines: a b\n\n1 <= N <= 3\n1 <= a <= b <= 9\ndistinct b\nsum(a) <= 9");
    let message = |text| description.validate(text).unwrap_err().to_string();
    for (text, start, rule) in [
        ("4\n", "line 1, token 1: N is 4", "1 <= N <= 3` (line 4"),
        ("2\n1 1\n3 2\n", "line 3, token 2: a[2] is 3 and b[2] is 2", "1 <= a <= b <= 9` (line 5"),
        ("2\n1 2\n1 2\n", "line 3, token 2: b[2] is 2, while b[1] is 2", "distinct b` (line 6"),
        ("2\n5 5\n6 6\n", "the sum is 11", "sum(a) <= 9` (line 7"),
        ("2\n1 1\n", "line 3: the input ends too early", "a b` (line 2"),
        (
            "1\n1 \u{1b}\n",
            "line 2, token 2: `\\u{1b}` stands where the whole number b should be",
            "a b` (line 2",
        ),
    ] {
        assert_eq!(message(text), format!("{start}, which breaks `{rule} of the description)"));
    }
}

#[test]
fn judging_rules_are_kept() {
    let description = parse(
        "time\n\n1 <= time <= 9\ntime 500 ms\nmemory 512 MB\noutput within 10^-6\noutput in any case",
    );
    assert_eq!(description.time_limit(), Some(Duration::from_millis(500)));
    assert_eq!(description.memory_limit(), Some(512 << 20));
    assert_eq!(
        description.comparison(),
        Comparison { tolerance: Some(1e-6), any_case: true, any_order: false }
    );
}

#[test]
fn the_explanation_says_what_a_rule_runs_over() {
    let text = "T\nT times:\n  n\n  a[n]\n\n1 <= T <= 10^4\n1 <= n <= 9\n-5 <= a <= 5\nsum(n) <= 20\nmin(a) < 0";
    let expected = "\
The input has:
  a line with T
  T times:
    a line with n
    a line with n values of a

The values are:
  T: a whole number, from 1 to 20
  n: a whole number, from 1 to 9
  a: a whole number, from -5 to 5

Every input also meets these rules:
  the sum of n over all T is at most 20
  the least a of all n is below 0 (in each of the T)

A solution is judged like this:
  Answers are compared token by token.
";
    assert_eq!(parse(text).explain(), expected);
    let border = parse("2 lines: g[3]\n\n0 <= g <= 1\ng[1][j] == 1").explain();
    assert!(border.contains("  g[1][j] is 1, for every j\n"), "{border}");
}

#[test]
fn grids_and_trees_are_drawn() {
    let description =
        parse("function f(int g[2][2], TreeNode root[n]) -> int\n0 <= g, root, n <= 99");
    let input = description.validate("[[1,20],[30,4]]\n[5,3,10,null,4]").unwrap();
    assert_eq!((input.tokens, input.magnitude), (9, 30));
    let expected = "g:\n   1 20\n  30  4\nroot:\n  ┌───5──┐\n  3─┐   10\n    4\n";
    assert_eq!(description.sketch(&input).as_deref(), Some(expected));
}
