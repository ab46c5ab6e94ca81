#include <stdio.h>

int turns[6][4] = {{0, 1, 2, 3}, {2, 0, 3, 1}, {2, 3, 1, 0}, {1, 3, 0, 2}, {3, 2, 0, 1}, {2, 3, 0, 1}};
int board[102 * 102], seen[102 * 102], run;

int main(void) {
    int cases, n;
    scanf("%d", &cases);
    for (int t = 1; t <= cases; t++) {
        scanf("%d", &n);
        int w = n + 2, steps[4] = {-w, 1, w, -1}, ends[11] = {0}, best = 0;
        for (int at = 0; at < w * w; at++) {
            board[at] = 5;
            if (at / w % (n + 1) && at % w % (n + 1)) scanf("%d", &board[at]);
            if (board[at] >= 6) ends[board[at]] += at;
        }
        for (int pose = 0; pose < 4 * w * w; pose++) {
            int at = pose / 4, d = pose % 4, score = 0;
            if (board[at] != 0) continue;
            run++;
            do {
                int cell = board[at];
                if (cell == -1) break;
                if (cell >= 6) score += seen[at] != run, seen[at] = run, at = ends[cell] - at, cell = 0;
                if (turns[cell][d] != (d ^ 2)) score += seen[at] != run, seen[at] = run;
                at += steps[d = turns[cell][d]];
            } while (4 * at + d != pose);
            if (score > best) best = score;
        }
        printf("#%d %d\n", t, best);
    }
}
