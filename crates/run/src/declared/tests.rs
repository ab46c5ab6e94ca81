use crate::{Language, Signature, Type};

fn language(name: &str) -> &'static Language {
    Language::named(name).unwrap()
}

#[test]
fn the_function_that_a_judge_would_call_is_read() {
    let grid = "findAll(char[][] grid, string[] words, int k) -> int[][]";
    let nodes = "link(ListNode head, TreeNode root) -> void";
    for (name, text, expected) in [
        (
            "py",
            "class Solution:\n    def h(self, x: int) -> int: return x\n    def f(self, a: List[List[str]],\n          b: float = 1) -> bool:\n        def g(y: int) -> int: pass\n        return self.h(1)\nSolution().f()",
            "f(string[][] a, double b) -> bool",
        ),
        ("py", "def link(head: Optional[ListNode], root: 'TreeNode') -> None:\n    pass", nodes),
        (
            "cpp",
            "int max3(int a) { return a; }\nclass Solution {\npublic:\n  vector<vector<int>> findAll(vector<vector<char>>& grid, const std::vector<string> &words, int k) { if (k) { max3(k); } }\n};\nint main() { Solution().findAll(); }",
            grid,
        ),
        (
            "cpp",
            "struct ListNode { ListNode(int x) : val(x) {} };\nclass Solution { public: void link(ListNode* head, TreeNode *root) {} };",
            nodes,
        ),
        ("cpp", "long long\nf(long long n) { return n; }", "f(long n) -> long"),
        (
            "c",
            "int** findAll(char** grid, int gridSize, int* gridColSize, char** words, int wordsSize, int k, int* returnSize, int** returnColumnSizes) {}",
            grid,
        ),
        ("c", "void link(struct ListNode* head, struct TreeNode* root) {}", nodes),
        ("c", "char* f(char* s, char* t, int tSize) {}", "f(string s, char[] t) -> string"),
        (
            "java",
            "class Solution {\n  private int g(int a) {}\n  public List<List<Integer>> findAll(char[][] grid, final List<String> words, int k) throws E {} }",
            grid,
        ),
        (
            "kt",
            "class Solution { fun findAll(grid: Array<CharArray>, words: Array<String>, k: Int): List<IntArray> {} }",
            grid,
        ),
        ("kt", "class Solution { fun link(head: ListNode?, root: TreeNode?): Unit {} }", nodes),
        (
            "rs",
            "impl Solution { pub fn find_all(mut grid: Vec<Vec<char>>, words: Vec<String>, k: i32) -> Vec<Vec<i32>> {} }",
            grid,
        ),
        (
            "rs",
            "impl Solution { pub fn link(head: &mut Option<Box<ListNode>>, root: Option<Rc<RefCell<TreeNode>>>) {} }",
            nodes,
        ),
        ("go", "func findAll(grid [][]byte, words []string, k int) [][]int {}", grid),
        (
            "go",
            "func (h H) Len() int {}\nfunc f(a, b int64) float64 {}",
            "f(long a, long b) -> double",
        ),
        (
            "swift",
            "class Solution { func findAll(_ grid: inout [[Character]], _ words: [String], _ k: Int) -> [[Int]] {} }",
            grid,
        ),
        ("ts", "function link(head: ListNode | null, root: TreeNode | null): void {}", nodes),
        ("ts", "const f = (a: Array<number>): boolean => { g(a) }", "f(int[] a) -> bool"),
        (
            "js",
            "/**\n * @param {character[][]} grid\n * @param {string[]} words\n * @param {number} k\n * @return {number[][]}\n */\nvar findAll = function(grid, words, k) {};",
            grid,
        ),
    ] {
        let found = language(name).signature_in(text, None).map(|it| it.signature.to_string());
        assert_eq!(found.as_deref(), Some(expected), "{text}");
    }
}

#[test]
fn what_cannot_be_read_gives_nothing() {
    for (name, text) in [
        ("py", "class Solution:\n    def f(self, a): pass"),
        ("py", "def f(a: Dict[int, int]) -> int: pass"),
        ("js", "var f = function(a) {}"),
        ("cpp", "int f(Node *a) {} // int f(int a) {}"),
        ("cpp", "int f(int a"),
    ] {
        assert!(language(name).signature_in(text, Some("f")).is_none(), "{text}");
    }
}

#[test]
fn a_declaration_is_held_only_to_what_its_language_can_state() {
    let parameters = vec![("a".to_owned(), Type::Char.array())];
    let described = Signature { name: "sumUp".into(), parameters, returns: Some(Type::Long) };
    let find = |name, text| language(name).signature_in(text, Some("sumUp")).unwrap();
    assert!(find("py", "def sum_up(a: List[str]) -> int: pass").fits(&described));
    assert!(!find("py", "def sumUp(a: str) -> int: pass").fits(&described));
    let java = find("java", "class A {\n  long sumUp(String[]\n a) {} }");
    assert_eq!(
        (java.fits(&described), java.line, &*java.text),
        (false, 2, "long sumUp(String[] a)")
    );
}

#[test]
fn a_design_problem_is_told_from_a_function_with_a_class_of_its_own() {
    for (name, text, is_design) in [
        (
            "py",
            "class Cache:\n  def __init__(self): pass\n  def get(self): pass\n  def put(self): self.get()",
            true,
        ),
        (
            "py",
            "class Cache:\n  def get(self): pass\n  def put(self): pass\ndef f(a): Cache().get()",
            false,
        ),
        ("cpp", "class Cache { public: Cache(int n) {} int get() {} void put() {} };", true),
        (
            "cpp",
            "class Cache { int get() {} void put() {} }; class Solution { int f() {} };",
            false,
        ),
        ("java", "class Cache { int f(int a) { g(); } private void g() {} }", false),
        (
            "js",
            "var Cache = function() {};\nCache.prototype.get = function() {};\nCache.prototype.put = function() {};",
            true,
        ),
        (
            "go",
            "func Constructor() Cache {}\nfunc (c *Cache) Get() {}\nfunc (c *Cache) Put() {}",
            true,
        ),
        ("rs", "impl Cache { fn new() -> Self {} fn get(&self) {} fn put(&self) {} }", true),
        ("c", "Cache* cacheCreate() {}\nvoid cacheFree(Cache* c) {}", true),
    ] {
        assert_eq!(
            language(name).design_class(text).as_deref(),
            is_design.then_some("Cache"),
            "{text}"
        );
    }
}
