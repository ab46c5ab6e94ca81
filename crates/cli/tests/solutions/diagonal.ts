function findDiagonalOrder(mat: number[][]): number[] {
  const m = mat.length, n = mat[0].length, order: number[] = [];
  for (let k = 0; k < m + n - 1; k++) {
    const run: number[] = [];
    for (let r = Math.max(0, k - n + 1); r <= Math.min(k, m - 1); r++) run.push(mat[r][k - r]);
    order.push(...(k % 2 == 0 ? run.reverse() : run));
  }
  return order;
}
