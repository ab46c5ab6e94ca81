export class Solution {
  public isValidSudoku(board: string[][]): boolean {
    const seen = new Set<string>();
    for (let r = 0; r < 9; r++)
      for (let c = 0; c < 9; c++)
        for (const unit of [r, 9 + c, 18 + Math.floor(r / 3) * 3 + Math.floor(c / 3)]) {
          if (board[r][c] !== "." && seen.has(unit + ":" + board[r][c])) return false;
          seen.add(unit + ":" + board[r][c]);
        }
    return true;
  }
}
