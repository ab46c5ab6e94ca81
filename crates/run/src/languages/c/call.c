// Calls a solution's function as LeetCode does. The solution comes after all that does not need its
// node types, so that its macros cannot reach that. The recipe writes call.inc, which makes one call.
// The solution may change or free its arguments, so they are never freed here.
#include <stdio.h>
#include <stdlib.h>
#ifndef NO_PRELUDE
#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#if __has_include(<uthash.h>)
#include <uthash.h>
#endif
#endif

#ifdef GRIDJUDGE_ListNode
struct ListNode {
    int val;
    struct ListNode *next;
};
#endif

#ifdef GRIDJUDGE_TreeNode
struct TreeNode {
    int val;
    struct TreeNode *left, *right;
};
#endif

// How to read and write one value, given its address.
typedef struct {
    size_t size;
    void (*get)(void *);
    void (*put)(const void *);
} gridjudge_Type;

#define GRIDJUDGE_TYPE(name, type) \
    __attribute__((unused)) static const gridjudge_Type gridjudge_##name = { \
        sizeof(type), gridjudge_get_##name, gridjudge_put_##name}

static const char *gridjudge_cases;
static FILE *gridjudge_answers;
// What *returnSize starts as. In an observed run it is a number that no solution would choose.
static int gridjudge_first_size;
static void gridjudge_call(void);

// Each array is a block of its exact size, so that the sanitizer sees a step beyond it.
static void *gridjudge_allocate(int count, size_t size) {
    void *block = calloc((size_t)count, size);
    if (!block && count > 0) abort();
    return block;
}

static inline void gridjudge_take(void *place, size_t size) {
    __builtin_memcpy(place, gridjudge_cases, size);
    gridjudge_cases += size;
}

static int gridjudge_word(void) {
    int word;
    gridjudge_take(&word, 4);
    return word;
}

static void gridjudge_text(const char *text) { fputs(text, gridjudge_answers); }

static void gridjudge_letter(char letter) {
    const int is_special = (letter >= 0 && letter < ' ') || letter == '"' || letter == '\\';
    fprintf(gridjudge_answers, is_special ? "\\u%04x" : "%c", letter);
}

static void gridjudge_get_int(void *place) { gridjudge_take(place, 4); }
static void gridjudge_put_int(const void *place) { fprintf(gridjudge_answers, "%d", *(const int *)place); }
GRIDJUDGE_TYPE(int, int);

static void gridjudge_get_long(void *place) { gridjudge_take(place, 8); }
static void gridjudge_put_long(const void *place) { fprintf(gridjudge_answers, "%lld", *(const long long *)place); }
GRIDJUDGE_TYPE(long, long long);

static void gridjudge_get_double(void *place) { gridjudge_take(place, 8); }
static void gridjudge_put_double(const void *place) { fprintf(gridjudge_answers, "%.17g", *(const double *)place); }
GRIDJUDGE_TYPE(double, double);

static void gridjudge_get_bool(void *place) { *(char *)place = (char)gridjudge_word(); }
static void gridjudge_put_bool(const void *place) { gridjudge_text(*(const char *)place ? "true" : "false"); }
GRIDJUDGE_TYPE(bool, char);

static void gridjudge_get_char(void *place) { *(char *)place = (char)gridjudge_word(); }
static void gridjudge_put_char(const void *place) {
    gridjudge_text("\"");
    gridjudge_letter(*(const char *)place);
    gridjudge_text("\"");
}
GRIDJUDGE_TYPE(char, char);

static void gridjudge_get_string(void *place) {
    const int length = gridjudge_word();
    gridjudge_take(*(char **)place = gridjudge_allocate(length + 1, 1), (size_t)length);
}
static void gridjudge_put_string(const void *place) {
    const char *text = *(char *const *)place;
    if (!text) {
        gridjudge_text("NULL (not of the type string)");
        return;
    }
    gridjudge_text("\"");
    while (*text) gridjudge_letter(*text++);
    gridjudge_text("\"");
}
GRIDJUDGE_TYPE(string, char *);

static inline void *gridjudge_get_array(const gridjudge_Type *type, int *count) {
    char *items = gridjudge_allocate(*count = gridjudge_word(), type->size);
    for (size_t at = 0; at < (size_t)*count; at++) type->get(items + at * type->size);
    return items;
}

static inline void *gridjudge_get_grid(const gridjudge_Type *type, int *count, int **widths) {
    void **rows = gridjudge_allocate(*count = gridjudge_word(), sizeof *rows);
    *widths = gridjudge_allocate(*count, sizeof **widths);
    for (int row = 0; row < *count; row++) rows[row] = gridjudge_get_array(type, *widths + row);
    return rows;
}

// For a function that takes a two-dimensional array.
static inline void *gridjudge_flat(const gridjudge_Type *type, const void *grid, int count, const int *widths) {
    const size_t size = count > 0 ? (size_t)widths[0] * type->size : 0;
    char *cells = gridjudge_allocate(count, size);
    for (size_t row = 0; row < (size_t)count; row++) __builtin_memcpy(cells + row * size, ((void *const *)grid)[row], size);
    return cells;
}

// Returns whether its items can be written.
static int gridjudge_open(const void *items, int count) {
    if (count < 0 && count == gridjudge_first_size) fputs("@size unset\n", stderr);
    const int is_whole = count == 0 || (count > 0 && items);
    if (!is_whole) fprintf(gridjudge_answers, "%s with the size %d", items ? "an array" : "NULL", count);
    if (is_whole) gridjudge_text("[");
    return is_whole;
}

static inline void gridjudge_put_array(const gridjudge_Type *type, const void *items, int count) {
    if (!gridjudge_open(items, count)) return;
    for (size_t at = 0; at < (size_t)count; at++) {
        if (at > 0) putc(',', gridjudge_answers);
        type->put((const char *)items + at * type->size);
    }
    gridjudge_text("]");
}

static inline void gridjudge_put_grid(const gridjudge_Type *type, const void *rows, int count, const int *widths) {
    if (count > 0 && !widths) {
        gridjudge_text("an array whose *returnColumnSizes was never set");
    } else if (gridjudge_open(rows, count)) {
        for (int row = 0; row < count; row++) {
            if (row > 0) putc(',', gridjudge_answers);
            gridjudge_put_array(type, ((void *const *)rows)[row], widths[row]);
        }
        gridjudge_text("]");
    }
}

int main(void) {
    // Its prints are then read, and must survive a crash.
    if (getenv("GRIDJUDGE_OBSERVED")) {
        setvbuf(stdout, NULL, _IONBF, 0);
        gridjudge_first_size = -123456789;
    }
    FILE *cases = fopen("cases", "rb");
    gridjudge_answers = fopen("answers", "ab");
    if (!cases || !gridjudge_answers || fseek(cases, 0, SEEK_END) != 0) abort();
    const size_t size = (size_t)ftell(cases);
    char *data = gridjudge_allocate(1, size + 1);
    rewind(cases);
    if (fread(data, 1, size, cases) != size) abort();
    for (gridjudge_cases = data;; gridjudge_call()) {
        gridjudge_text("\n");
        fflush(gridjudge_answers);
        if (gridjudge_cases == data + size) exit(0);
    }
}

// The solution's own `main` is never called, and so needs no `return`.
#define main(...) __attribute__((noreturn)) gridjudge_unused(__VA_ARGS__)
#include "solution.c"

#ifdef GRIDJUDGE_USES_ListNode
static void gridjudge_get_ListNode(void *place) {
    struct ListNode **link = place;
    for (int rest = gridjudge_word(); rest > 0; rest--) {
        *link = gridjudge_allocate(1, sizeof **link);
        (*link)->val = gridjudge_word();
        link = &(*link)->next;
    }
    *link = NULL;
}

static void gridjudge_put_ListNode(const void *place) {
    const struct ListNode *head = *(struct ListNode *const *)place, *above = NULL, *node = head;
    for (unsigned depth = 1; node && node != above; node = node->next, depth++) {
        if ((depth & (depth - 1)) == 0) above = node;
    }
    if (node) {
        gridjudge_text("a list with a cycle");
        return;
    }
    gridjudge_text("[");
    for (node = head; node; node = node->next) fprintf(gridjudge_answers, node == head ? "%d" : ",%d", node->val);
    gridjudge_text("]");
}
GRIDJUDGE_TYPE(ListNode, struct ListNode *);
#endif

#ifdef GRIDJUDGE_USES_TreeNode
static void gridjudge_get_TreeNode(void *place) {
    const int count = gridjudge_word() / 2;
    struct TreeNode ***links = gridjudge_allocate(count + 1, sizeof *links);
    links[0] = place;
    *links[0] = NULL;
    for (int at = 0, known = 1; at < count; at++) {
        struct TreeNode *node = *links[at] = gridjudge_allocate(1, sizeof *node);
        node->val = gridjudge_word();
        const int sides = gridjudge_word();
        if (sides & 1) links[known++] = &node->left;
        if (sides & 2) links[known++] = &node->right;
    }
    free(links);
}

// How many nodes it has, or -1 for a cycle.
static int gridjudge_count(const struct TreeNode *node, const struct TreeNode *above, unsigned depth) {
    if (!node || node == above) return node ? -1 : 0;
    if ((depth & (depth - 1)) == 0) above = node;
    const int first = gridjudge_count(node->left, above, depth + 1);
    const int second = first < 0 ? -1 : gridjudge_count(node->right, above, depth + 1);
    return second < 0 ? -1 : first + second + 1;
}

static void gridjudge_put_TreeNode(const void *place) {
    const struct TreeNode *root = *(struct TreeNode *const *)place;
    int rest = gridjudge_count(root, NULL, 1);
    if (rest < 0) {
        gridjudge_text("a tree with a cycle");
        return;
    }
    const struct TreeNode **nodes = gridjudge_allocate(2 * rest + 1, sizeof *nodes);
    nodes[0] = root;
    gridjudge_text("[");
    for (int at = 0, known = 1; rest > 0; at++) {
        if (!nodes[at]) {
            gridjudge_text(",null");
            continue;
        }
        fprintf(gridjudge_answers, at ? ",%d" : "%d", nodes[at]->val);
        nodes[known++] = nodes[at]->left;
        nodes[known++] = nodes[at]->right;
        rest--;
    }
    gridjudge_text("]");
    free(nodes);
}
GRIDJUDGE_TYPE(TreeNode, struct TreeNode *);
#endif

static void gridjudge_call(void) {
#include "call.inc"
}
