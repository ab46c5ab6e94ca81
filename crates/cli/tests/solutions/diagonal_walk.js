var findDiagonalOrder = function (mat) {
  const m = mat.length, n = mat[0].length, order = [];
  let r = 0, c = 0;
  for (let i = 0; i < m * n; i++) {
    order.push(mat[r][c]);
    if ((r + c) % 2 === 0) {
      if (c === n - 1) r++;
      else if (r === 0) c++;
      else (r -= 1), (c += 1);
    } else if (r === m - 1) c++;
    else if (c === 0) r++;
    else (r += 1), (c -= 1);
  }
  return order;
};
