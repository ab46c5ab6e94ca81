var isValidSudoku = function (board) {
  for (let i = 0; i < 9; i++) {
    let row = 0, column = 0, box = 0;
    const bit = (cell) => (cell === "." ? 0 : 1 << (cell - 1));
    for (let j = 0; j < 9; j++) {
      const r = i - (i % 3) + Math.floor(j / 3), c = (i % 3) * 3 + (j % 3);
      if (row & bit(board[i][j]) || column & bit(board[j][i]) || box & bit(board[r][c])) return false;
      row += bit(board[i][j]);
      column += bit(board[j][i]);
      box += bit(board[r][c]);
    }
  }
  return true;
};
