bool isValidSudoku(char** board, int boardSize, int* boardColSize) {
    bool seen[27][9] = {0};
    for (int r = 0; r < boardSize; r++)
        for (int c = 0; c < boardColSize[r]; c++) {
            int units[] = {r, 9 + c, 18 + r / 3 * 3 + c / 3};
            for (int i = 0; i < 3 && board[r][c] != '.'; i++) {
                if (seen[units[i]][board[r][c] - '1']) return false;
                seen[units[i]][board[r][c] - '1'] = true;
            }
        }
    return true;
}

int main() {
    puts("its own test");
}
