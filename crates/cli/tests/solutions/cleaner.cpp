#include <cstdio>
#include <cstdlib>
#include <iostream>
using namespace std;

int n, m, room[50][50], cleaned;
int dr[4] = {-1, 0, 1, 0}, dc[4] = {0, 1, 0, -1};

int turn(int d) {
    int left = (d + 3) % 4;
    return left;
}

void clean(int r, int c, int d) {
    if (room[r][c] == 0) room[r][c] = 2, cleaned++;
    for (int i = 0; i < 4; i++) {
        d = turn(d);
        if (room[r + dr[d]][c + dc[d]] == 0) clean(r + dr[d], c + dc[d], d);
    }
    if (room[r - dr[d]][c - dc[d]] == 1) {
        cout << cleaned << endl;
        exit(0);
    }
    clean(r - dr[d], c - dc[d], d);
}

int main() {
    int r, c, d;
    cin >> n >> m >> r >> c >> d;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) cin >> room[i][j];
    clean(r, c, d);
}
