#include <bits/stdc++.h>
using namespace std;

// `visit` is also a name in the C++17 library.
int board[102][102], visit[102][102], stamp;
const int turns[6][4] = {{0, 1, 2, 3}, {2, 0, 3, 1}, {2, 3, 1, 0}, {1, 3, 0, 2}, {3, 2, 0, 1}, {2, 3, 0, 1}};
const int dr[] = {-1, 0, 1, 0}, dc[] = {0, 1, 0, -1};

int main() {
    int cases, n;
    scanf("%d", &cases);
    for (int t = 1; t <= cases && scanf("%d", &n); t++) {
        int rows[11] = {}, columns[11] = {}, best = 0;
        for (int r = 0; r <= n + 1; r++)
            for (int c = 0; c <= n + 1; c++) {
                int &cell = board[r][c] = 5;
                if (r && c && r <= n && c <= n) scanf("%d", &cell);
                if (cell >= 6) rows[cell] += r, columns[cell] += c;
            }
        for (int y = 1; y <= n; y++)
            for (int x = 1; x <= n; x++)
                for (int first = 0; first < 4 && !board[y][x]; first++) {
                    int r = y, c = x, d = first, count = 0;
                    stamp++;
                    auto clean = [&] { count += visit[r][c] != stamp, visit[r][c] = stamp; };
                    do {
                        int cell = board[r][c];
                        if (cell == -1) break;
                        if (cell >= 6) clean(), r = rows[cell] - r, c = columns[cell] - c, cell = 0;
                        if (turns[cell][d] != (d ^ 2)) clean();
                        d = turns[cell][d], r += dr[d], c += dc[d];
                    } while (r != y || c != x || d != first);
                    best = max(best, count);
                }
        printf("#%d %d\n", t, best);
    }
}
