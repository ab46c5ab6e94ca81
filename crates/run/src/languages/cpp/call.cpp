// Calls a solution's function as LeetCode does. The solution comes last, so that its macros and
// names cannot reach this code. The recipe writes call.inc, which makes one call.
#ifndef NO_PRELUDE
#include <prelude.hpp>
#endif

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#ifdef GRIDJUDGE_ListNode
struct ListNode {
    int val;
    ListNode *next;
    ListNode(int x = 0, ListNode *after = nullptr) : val(x), next(after) {}
};
#endif

#ifdef GRIDJUDGE_TreeNode
struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode(int x = 0, TreeNode *a = nullptr, TreeNode *b = nullptr) : val(x), left(a), right(b) {}
};
#endif

namespace gridjudge {
using Int = int;
using Long = long long;
using Double = double;
using Bool = bool;
using Char = char;
using String = std::string;
template <class Item> using Array = std::vector<Item>;

// Members may call each other in any order, and those for nodes are made only if they are used.
struct Driver {
    const char *cases = nullptr;
    std::string line;

    void take(void *place, std::size_t size) {
        if (size > 0) std::memcpy(place, cases, size);
        cases += size;
    }
    std::size_t word() {
        unsigned number = 0;
        std::memcpy(&number, cases, 4);
        cases += 4;
        return number;
    }

    void read(int &value) { take(&value, 4); }
    void read(long long &value) { take(&value, 8); }
    void read(double &value) { take(&value, 8); }
    void read(bool &value) { value = word() == 1; }
    void read(char &value) { value = static_cast<char>(word()); }
    void read(std::string &value) {
        value.resize(word());
        take(&value[0], value.size());
    }
    void read(std::vector<int> &values) {
        values = std::vector<int>(word());
        take(values.data(), 4 * values.size());
    }
    void read(std::vector<bool> &values) {
        for (std::size_t left = word(); left > 0; left--) values.push_back(word() == 1);
    }
    // It has no spare capacity, so that the sanitizer sees a step beyond it.
    template <class Item> void read(std::vector<Item> &values) {
        values = std::vector<Item>(word());
        for (Item &value : values) read(value);
    }
    // The solution may delete nodes, so they are never deleted here.
    template <class Node> void read(Node *&root) {
        std::vector<int> numbers;
        read(numbers);
        link(root, numbers, 0);
    }

    template <class Node> static Node *make(int value, std::true_type) { return new Node(value); }
    template <class Node> static Node *make(int, std::false_type) { return new Node(); }
    template <class Node> static Node *make(int value) {
        Node *node = make<Node>(value, std::is_constructible<Node, int>());
        node->val = value;
        return node;
    }

    // Of two that fit a node, the one for a tree is the better match for a last argument of 0.
    template <class Node> auto link(Node *&head, const std::vector<int> &values, long) -> decltype(void(head->next)) {
        Node **place = &head;
        for (const int value : values) place = &(*place = make<Node>(value))->next;
        *place = nullptr;
    }
    template <class Node> auto link(Node *&root, const std::vector<int> &numbers, int) -> decltype(void(root->left)) {
        std::vector<Node *> nodes;
        for (std::size_t at = 0; at < numbers.size(); at += 2) nodes.push_back(make<Node>(numbers[at]));
        for (std::size_t at = 0, child = 1; at < nodes.size(); at++) {
            nodes[at]->left = numbers[2 * at + 1] & 1 ? nodes[child++] : nullptr;
            nodes[at]->right = numbers[2 * at + 1] & 2 ? nodes[child++] : nullptr;
        }
        root = nodes.empty() ? nullptr : nodes[0];
    }
    template <class Node> static auto links(Node *node, long) -> decltype(std::vector<decltype(node->next)>()) {
        return {node->next};
    }
    template <class Node> static auto links(Node *node, int) -> decltype(std::vector<decltype(node->left)>()) {
        return {node->left, node->right};
    }

    template <class Node> static bool has_cycle(Node *node, Node *above, unsigned depth) {
        if (!node || node == above) return node != nullptr;
        for (Node *next : links(node, 0)) {
            if (has_cycle(next, depth & (depth - 1) ? above : node, depth + 1)) return true;
        }
        return false;
    }

    void write(int value) { line += std::to_string(value); }
    void write(long long value) { line += std::to_string(value); }
    void write(bool value) { line += value ? "true" : "false"; }
    void write(char value) { write(std::string(1, value)); }
    void write(double value) {
        char text[32];
        std::snprintf(text, sizeof text, "%.17g", value);
        line += text;
    }
    void write(const std::string &text) {
        line += '"';
        for (const char letter : text) {
            if ((letter >= 0 && letter < ' ') || letter == '"' || letter == '\\') {
                line += {'\\', 'u', '0', '0', "012345"[letter / 16], "0123456789abcdef"[letter % 16]};
            } else {
                line += letter;
            }
        }
        line += '"';
    }
    template <class Item> void write(const std::vector<Item> &values) {
        line += '[';
        for (const Item &value : values) {
            write(value);
            line += ',';
        }
        if (!values.empty()) line.pop_back();
        line += ']';
    }
    template <class Node> void write(Node *root) {
        if (has_cycle<Node>(root, nullptr, 1)) {
            line += links(root, 0).size() == 1 ? "a list with a cycle" : "a tree with a cycle";
            return;
        }
        std::vector<Node *> nodes{root};
        std::size_t end = (line += '[').size();
        for (std::size_t at = 0; at < nodes.size(); at++) {
            line += at > 0 ? "," : "";
            line += nodes[at] ? std::to_string(nodes[at]->val) : "null";
            if (!nodes[at]) continue;
            end = line.size();
            for (Node *next : links(nodes[at], 0)) nodes.push_back(next);
        }
        line.resize(end);
        line += ']';
    }
};
} // namespace gridjudge

static void gridjudge_call(gridjudge::Driver &gridjudge_driver);

int main() {
    // Its prints are then read, and must survive a crash.
    if (std::getenv("GRIDJUDGE_OBSERVED")) std::setvbuf(stdout, nullptr, _IONBF, 0);
    std::FILE *cases = std::fopen("cases", "rb");
    std::FILE *answers = std::fopen("answers", "ab");
    if (!cases || !answers || std::fseek(cases, 0, SEEK_END) != 0) std::abort();
    std::string data(static_cast<std::size_t>(std::ftell(cases)), '\0');
    std::rewind(cases);
    if (std::fread(&data[0], 1, data.size(), cases) != data.size()) std::abort();
    gridjudge::Driver driver;
    driver.cases = data.data();
    for (;;) {
        driver.line += '\n';
        std::fwrite(driver.line.data(), 1, driver.line.size(), answers);
        std::fflush(answers);
        driver.line.clear();
        if (driver.cases == data.data() + data.size()) std::exit(0);
        gridjudge_call(driver);
    }
}

#ifndef NO_PRELUDE
using namespace std;
#endif

// The solution's own `main` is never called. With a deduced type, it needs no `return`.
#define main(...) gridjudge_unused(); auto gridjudge_main(__VA_ARGS__)
#include "solution.cpp"

static void gridjudge_call(gridjudge::Driver &gridjudge_driver) {
#include "call.inc"
}
