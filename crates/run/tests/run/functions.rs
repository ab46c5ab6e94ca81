//! Functions that change their arguments, bring their own nodes, or return what they should not.

use gridjudge_run::{End, Site, Type};

use crate::judges::{board, sudoku};
use crate::support::{Desk, assert_prints, has, sample, signature};

/// `graft(root, head, ways)` returns nothing. It gives the root the list's second value. With one
/// way it then makes a cycle, and with two it shares a subtree.
fn assert_grafts(sources: &[(&str, &str, &str)]) {
    let parameters = [Type::TreeNode, Type::ListNode, Type::Int.array()];
    let desk = Desk::on(Site::LeetCode, Some(signature("graftOn", &parameters, None)));
    for (_, name, text) in sources.iter().filter(|(tool, ..)| has(tool)) {
        let calls = ["[]", "[0]", "[0,0]"].map(|ways| format!("[1,2,3]\n[8,9]\n{ways}"));
        let output = desk.call(&desk.build(name, text), &calls.each_ref().map(String::as_str));
        assert_prints(&output.unwrap(), "[9,2,3]\na tree with a cycle\n[9,2,2]");
    }
}

#[test]
fn scripts_may_bring_their_own_nodes() {
    assert_grafts(&[
        (
            "python3",
            "a.py",
            "class TreeNode:\n def __init__(self, x): self.val, self.own = x, 0\n# class ListNode:\n\
            def graftOn(t, h, w):\n t.val = h.next.val + t.own\n if len(w) == 1: t.right.left = t\n if len(w) == 2: t.right = t.left",
        ),
        (
            "node",
            "a.js",
            "class TreeNode { constructor(x) { this.val = x; this.own = 0; } }\n/* function ListNode() {} */\n\
            var graftOn = function (t, h, w) { t.val = h.next.val + t.own; if (w.length == 1) t.right.left = t; if (w.length == 2) t.right = t.left; }",
        ),
        (
            "gcc",
            "a.c",
            "typedef struct TreeNode { int own; struct TreeNode *left, *right; int val; } Node;\n// struct ListNode {};\n\
            void graftOn(Node* t, struct ListNode* h, int* w, int wSize) { t->val = h->next->val + t->own; if (wSize == 1) t->right->left = t; if (wSize == 2) t->right = t->left; }",
        ),
    ]);
}

#[test]
#[ignore = "slow"]
fn compiled_languages_may_bring_their_own_nodes() {
    assert_grafts(&[
        (
            "g++",
            "a.cpp",
            "struct TreeNode { int val; TreeNode *left, *right, *next; TreeNode(int x) : val(x) {} };\n/* struct ListNode {}; */\n#define int long long\n\
            class Solution { public: void graftOn(TreeNode* t, ListNode* h, vector<signed>& w) { t->val = h->next->val; if (w.size() == 1) t->right->left = t; if (w.size() == 2) t->right = t->left; } };",
        ),
        (
            "javac",
            "a.java",
            "/* public class ListNode {} */ class Solution { public class TreeNode { int val; TreeNode left, right; TreeNode(int x) { val = x; } }\n\
            private void graftOn(int a, int b, int c) {}\n\
            public void graftOn(TreeNode t, ListNode h, List<Integer> w) { t.val = h.next.val; if (w.size() == 1) t.right.left = t; if (w.size() == 2) t.right = t.left; } }",
        ),
        (
            "go",
            "a.go",
            "// type ListNode struct {}\ntype TreeNode struct { Val int; Left, Right *TreeNode; own int }\n\
            func graftOn(t *TreeNode, h *ListNode, w []int) { t.Val = h.Next.Val; if len(w) == 1 { t.Right.Left = t }; if len(w) == 2 { t.Right = t.Left } }",
        ),
        (
            "rustc",
            "a.rs",
            "use std::rc::Rc;\nuse std::cell::RefCell;\nuse crate::ListNode;\ntype Link = Option<Rc<RefCell<TreeNode>>>;\npub struct TreeNode { val: i32, left: Link, right: Link }\n\
            impl Solution { pub fn graft_on(t: Link, h: &mut Option<Box<ListNode>>, w: &[i32]) { let root = t.clone().unwrap(); let mut n = root.borrow_mut();\n\
            n.val = h.take().unwrap().next.unwrap().val; if w.len() == 1 { n.right.as_ref().unwrap().borrow_mut().left = t; } if w.len() == 2 { n.right = n.left.clone(); } } }",
        ),
        (
            "swiftc",
            "a.swift",
            "// public class ListNode {}\nclass Solution { func graftOn(_ t: TreeNode?, with h: ListNode?, _ w: inout [Int]) {\n\
            t!.val = h!.next!.val; if w.count == 1 { t!.right!.left = t }; if w.count == 2 { t!.right = t!.left } } }",
        ),
    ]);
}

#[test]
fn a_list_with_a_cycle_is_named() {
    let desk =
        Desk::on(Site::LeetCode, Some(signature("f", &[Type::ListNode], Some(Type::ListNode))));
    for (tool, name, text) in [
        ("python3", "a.py", "def f(h):\n h.next.next.next.next.next = h.next.next\n return h"),
        (
            "gcc",
            "a.c",
            "struct ListNode* f(struct ListNode* h) { h->next->next->next->next->next = h->next->next; return h; }",
        ),
    ] {
        if has(tool) {
            assert_prints(
                &desk.call(&desk.build(name, text), &["[1,2,3,4,5]"]).unwrap(),
                "a list with a cycle",
            );
        }
    }
}

#[test]
fn a_result_of_the_wrong_type_is_not_json() {
    let python = ("python3", "a.py", "def f(a): return eval(a)");
    let node = ("node", "a.js", "const f = (a) => eval(a)");
    for ((tool, name, text), kind, results) in [
        (python, Type::Int.array(), &["1", "None", "[True]", "[1.0]", "'12'", "{1}", "[[1]]"][..]),
        (python, Type::Bool, &["1", "None", "'true'"]),
        (python, Type::ListNode, &["[1]", "0", "TreeNode(1)", "ListNode('1')"]),
        (python, Type::Double, &["nan", "'1'", "True"]),
        (node, Type::Int.array(), &["1", "null", "[1.5]", "['1']", "Array(1)", "[NaN]", "[true]"]),
        (node, Type::TreeNode, &["undefined", "[1]", "new TreeNode('1')"]),
    ] {
        if has(tool) {
            let desk = Desk::on(Site::LeetCode, Some(signature("f", &[Type::String], Some(kind))));
            let calls: Vec<_> = results.iter().map(|result| format!("{result:?}")).collect();
            let output = desk
                .call(
                    &desk.build(name, text),
                    &calls.iter().map(String::as_str).collect::<Vec<_>>(),
                )
                .unwrap();
            let is_words = |line: &&str| serde_json::from_str::<serde_json::Value>(line).is_err();
            assert_eq!(
                output.answers.lines().skip(1).filter(is_words).count(),
                calls.len(),
                "{output:#?}"
            );
        }
    }
}

#[test]
fn an_error_while_loading_is_a_crash() {
    let desk = sudoku();
    for (tool, name, text, words) in [
        ("python3", "a.py", &*sample("bad_import.py"), "defualtdict"),
        ("python3", "a.py", "def isValidSudoku(b): return False\nlimit = nothing", "NameError"),
        ("node", "a.js", "var isValidSudoku = () => false;\nnothing();", "ReferenceError"),
        ("node", "a.js", "require('./nothing');\nvar isValidSudoku = () => false;", "Cannot find"),
    ] {
        if has(tool) {
            let output = desk.call(&desk.build(name, text), &[&board()]).unwrap();
            assert!(
                matches!(output.end, End::Crashed(_)) && output.errors.contains(words),
                "{output:#?}"
            );
        }
    }
}
