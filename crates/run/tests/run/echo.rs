//! A function that returns its argument, for each type in each language.

use gridjudge_run::{End, Site, Type};
use serde_json::Value;

use crate::support::{Desk, has, signature};

/// In the order of [`VALUES`], and then an array of `@`.
type Names = [&'static str; 9];

const VALUES: [(Type, [&str; 3]); 8] = [
    (Type::Int, ["-2147483648", "0", "2147483647"]),
    (Type::Long, ["-9007199254740991", "1", "4294967296"]),
    (Type::Double, ["-0.1", "2.0", "1.7976931348623157e308"]),
    (Type::Bool, ["true", "false", "true"]),
    (Type::Char, [r#""a""#, r#""\"""#, r#""\\""#]),
    (Type::String, [r#""""#, r#""a \"b\"\\\n\u0001""#, r#""é한😀""#]),
    (Type::ListNode, ["[]", "[-1]", "[1,2,2,3,4]"]),
    (Type::TreeNode, ["[]", "[1,null,2,3]", "[5,4,8,11,null,13,4,7,2,null,null,null,1]"]),
];
/// Each type once, and each number of dimensions, as an index into [`VALUES`] and the dimensions.
const SOME: [(usize, usize); 9] =
    [(0, 2), (1, 1), (2, 1), (3, 1), (4, 2), (5, 2), (5, 0), (6, 1), (7, 0)];

fn all() -> Vec<(usize, usize)> {
    (0..8).flat_map(|index| (0..3).map(move |dimensions| (index, dimensions))).collect()
}

fn spelled(names: &Names, (index, dimensions): (usize, usize)) -> String {
    (0..dimensions).fold(names[index].to_owned(), |item, _| names[8].replace('@', &item))
}

/// With every number as a double, so that 2 and 2.0 are equal.
fn plain(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(plain).collect(),
        other => other.as_f64().map_or(other, Value::from),
    }
}

fn assert_echoes(
    tool: &str,
    name: &str,
    types: &[(usize, usize)],
    source: impl Fn((usize, usize)) -> String,
) {
    let mut desk = Desk::on(Site::LeetCode, None);
    for &(index, dimensions) in if has(tool) { types } else { &[] } {
        let (item, values) = &VALUES[index];
        let kind = (0..dimensions).fold(item.clone(), |kind, _| kind.array());
        let row = format!("[{}]", values.join(","));
        let calls = match dimensions {
            0 => values.map(str::to_owned).to_vec(),
            1 => vec!["[]".to_owned(), row],
            _ => vec![
                "[]".to_owned(),
                "[[]]".to_owned(),
                format!("[{row},[],[{}]]", values[2]),
                format!("[{row},{row}]"),
                format!("[[],{row}]"),
                format!("[{row},[]]"),
            ],
        };
        desk.settings.function =
            Some(signature("echoIt", std::slice::from_ref(&kind), Some(kind.clone())));
        let program = desk.build(name, &source((index, dimensions)));
        let output =
            desk.call(&program, &calls.iter().map(String::as_str).collect::<Vec<_>>()).unwrap();
        let read = |line: &str| serde_json::from_str(line).ok().map(plain);
        let answers: Vec<_> = output.answers.lines().skip(1).map(read).collect();
        let expected: Vec<_> = calls.iter().map(|call| read(call)).collect();
        assert!(output.end == End::Success && answers == expected, "{kind} in {name}: {output:#?}");
    }
}

#[test]
fn python() {
    assert_echoes("python3", "a.py", &SOME, |_| {
        "class Solution:\n def echoIt(self, a):\n  ':type a: any'\n  return a".to_owned()
    });
}

#[test]
#[ignore = "slow"]
fn python_in_every_type() {
    assert_echoes("python3", "a.py", &all(), |_| "def echo_it(a): return a".to_owned());
    assert_echoes("python2", "a.py", &all(), |_| {
        "class Solution(object):\n def echoIt(self, a): return a".to_owned()
    });
}

#[test]
#[ignore = "slow"]
fn javascript() {
    assert_echoes("node", "a.js", &all(), |_| {
        "var echoIt = function (a) { return a; };".to_owned()
    });
    assert_echoes("tsc", "a.ts", &[(7, 0)], |_| {
        "function echoIt(a: TreeNode | null): TreeNode | null { return a; }".to_owned()
    });
}

#[test]
#[ignore = "slow"]
fn c() {
    let names = [
        "int",
        "long long",
        "double",
        "bool",
        "char",
        "char*",
        "struct ListNode*",
        "struct TreeNode*",
        "@*",
    ];
    assert_echoes("gcc", "a.c", &SOME, |shape| {
        let rest = [
            ") {",
            ", int aSize, int* returnSize) { *returnSize = aSize;",
            ", int aSize, int* aColSize, int* returnSize, int** returnColumnSizes) { *returnSize = aSize; *returnColumnSizes = aColSize;",
        ];
        format!("{0} echoIt({0} a{1} return a; }}", spelled(&names, shape), rest[shape.1])
    });
}

#[test]
#[ignore = "slow"]
fn cpp() {
    let names = [
        "int",
        "long long",
        "double",
        "bool",
        "char",
        "string",
        "ListNode*",
        "TreeNode*",
        "vector<@>",
    ];
    assert_echoes("g++", "a.cpp", &SOME, |shape| {
        format!(
            "class Solution {{ public: {0} echoIt({0}& a) {{ return a; }} }};",
            spelled(&names, shape)
        )
    });
}

#[test]
#[ignore = "slow"]
fn java() {
    let arrays =
        ["int", "long", "double", "boolean", "char", "String", "ListNode", "TreeNode", "@[]"];
    let lists = [
        "Integer",
        "Long",
        "Double",
        "Boolean",
        "Character",
        "String",
        "ListNode",
        "TreeNode",
        "List<@>",
    ];
    for (names, types) in [(arrays, &SOME[..]), (lists, &[(0, 2), (4, 1)])] {
        assert_echoes("javac", "a.java", types, |shape| {
            format!(
                "class Solution {{ public {0} echoIt({0} a) {{ return a; }} }}",
                spelled(&names, shape)
            )
        });
    }
}

/// It shares Java's driver, so only its nodes and its lists are new.
#[test]
#[ignore = "slow"]
fn kotlin() {
    let names =
        ["Int", "Long", "Double", "Boolean", "Char", "String", "ListNode?", "TreeNode?", "List<@>"];
    assert_echoes("kotlinc", "a.kt", &[(7, 2)], |shape| {
        format!(
            "class Solution {{ fun echoIt(a: {0}): {0} {{ ListNode(1).next; return a }} }}",
            spelled(&names, shape)
        )
    });
}

#[test]
#[ignore = "slow"]
fn go() {
    let names =
        ["int", "int64", "float64", "bool", "byte", "string", "*ListNode", "*TreeNode", "[]@"];
    assert_echoes("go", "a.go", &SOME, |shape| {
        format!("func echoIt(a {0}) {0} {{ return a }}", spelled(&names, shape))
    });
}

#[test]
#[ignore = "slow"]
fn rust() {
    let names = [
        "i32",
        "i64",
        "f64",
        "bool",
        "char",
        "String",
        "Option<Box<ListNode>>",
        "Option<Rc<RefCell<TreeNode>>>",
        "Vec<@>",
    ];
    assert_echoes("rustc", "a.rs", &SOME, |shape| {
        format!("impl Solution {{ pub fn echo_it(a: {0}) -> {0} {{ a }} }}", spelled(&names, shape))
    });
}

#[test]
#[ignore = "slow"]
fn swift() {
    let names =
        ["Int", "Int", "Double", "Bool", "Character", "String", "ListNode?", "TreeNode?", "[@]"];
    assert_echoes("swiftc", "a.swift", &SOME, |shape| {
        format!(
            "class Solution {{ func echoIt(_ a: {0}) -> {0} {{ return a }} }}",
            spelled(&names, shape)
        )
    });
}
