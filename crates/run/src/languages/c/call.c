// Calls a solution's function as LeetCode does. The solution comes last, so that its macros cannot
// reach this code.
#include "call.h"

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

static void gridjudge_call(GRIDJUDGE_CELL **, int, int *, FILE *);

static inline void gridjudge_write_Boolean(FILE *answers, int answer, int unused) {
    (void)unused;
    fputs(answer ? "true" : "false", answers);
}

static inline void gridjudge_write_Integers(FILE *answers, const int *answer, int size) {
    fputc('[', answers);
    for (int at = 0; at < size; at++) fprintf(answers, at ? ",%d" : "%d", answer[at]);
    fputc(']', answers);
}

static void *gridjudge_allocate(int count, size_t size) {
    void *block = calloc((size_t)count, size);
    if (!block) abort();
    return block;
}

// For a function that takes a two-dimensional array.
static inline void *gridjudge_flat(GRIDJUDGE_CELL **grid, int rows, int columns) {
    GRIDJUDGE_CELL *cells = gridjudge_allocate(rows * columns, sizeof *cells);
    for (int at = 0; at < rows * columns; at++) cells[at] = grid[at / columns][at % columns];
    return cells;
}

int main(void) {
    // Its prints are then read, and must survive a crash.
    if (getenv("GRIDJUDGE_OBSERVED")) setvbuf(stdout, NULL, _IONBF, 0);
    FILE *cases = fopen("cases", "rb"), *answers = fopen("answers", "ab");
    if (!cases || !answers) abort();
    for (;;) {
        fputc('\n', answers);
        fflush(answers);
        int size[2];
        if (fread(size, 4, 2, cases) != 2) exit(0);
        // Each row is a block of its own, so that the sanitizer sees a step beyond it. The solution
        // may change or free them, so they are never freed here.
        GRIDJUDGE_CELL **grid = gridjudge_allocate(size[0], sizeof *grid);
        int *widths = gridjudge_allocate(size[0], sizeof *widths);
        int *cells = gridjudge_allocate(size[1], sizeof *cells);
        for (int row = 0; row < size[0]; row++) {
            if (fread(cells, 4, (size_t)size[1], cases) != (size_t)size[1]) abort();
            grid[row] = gridjudge_allocate(widths[row] = size[1], sizeof **grid);
            for (int at = 0; at < size[1]; at++) grid[row][at] = (GRIDJUDGE_CELL)cells[at];
        }
        free(cells);
        gridjudge_call(grid, size[0], widths, answers);
    }
}

// The solution's own `main` is never called, and so needs no `return`.
#define main(...) __attribute__((noreturn)) gridjudge_unused(__VA_ARGS__)
#include "solution.c"

static void gridjudge_call(GRIDJUDGE_CELL **gridjudge_grid, int gridjudge_rows, int *gridjudge_widths,
                           FILE *gridjudge_answers) {
    int gridjudge_size = 0;
    __auto_type gridjudge_answer = GRIDJUDGE_CALL;
    GRIDJUDGE_WRITE(gridjudge_answers, gridjudge_answer, gridjudge_size);
}
