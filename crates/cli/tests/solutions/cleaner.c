#include <stdio.h>

int n, m, room[50][50];
int dr[4] = {-1, 0, 1, 0}, dc[4] = {0, 1, 0, -1};

int main(void) {
    int r, c, d, count = 0;
    scanf("%d %d %d %d %d", &n, &m, &r, &c, &d);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) scanf("%d", &room[i][j]);
    while (room[r][c] != 1) {
        if (room[r][c] == 0) room[r][c] = 2, count++;
        int way = -1;
        for (int i = 0; i < 4 && way < 0; i++) {
            d = (d + 3) % 4;
            if (room[r + dr[d]][c + dc[d]] == 0) way = 1;
        }
        r += way * dr[d];
        c += way * dc[d];
    }
    printf("%d\n", count);
}
