int* findDiagonalOrder(int** mat, int matSize, int* matColSize, int* returnSize) {
    int m = matSize, n = matColSize[0];
    int* order = malloc(m * n * sizeof(int));
    *returnSize = 0;
    for (int k = 0; k < m + n - 1; k++) {
        int top = fmax(0, k - n + 1), bottom = fmin(k, m - 1);
        for (int i = top; i <= bottom; i++) {
            int r = k % 2 == 0 ? top + bottom - i : i;
            order[(*returnSize)++] = mat[r][k - r];
        }
    }
    return order;
}
