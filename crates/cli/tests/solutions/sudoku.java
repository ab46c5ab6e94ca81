class Solution {
    public boolean isValidSudoku(char[][] board) {
        Set<Pair<Integer, Character>> seen = new HashSet<>();
        for (int r = 0; r < 9; r++)
            for (int c = 0; c < 9; c++)
                for (int unit : new int[] {r, 9 + c, 18 + r / 3 * 3 + c / 3})
                    if (board[r][c] != '.' && !seen.add(new Pair<>(unit, board[r][c]))) return false;
        return true;
    }
}
