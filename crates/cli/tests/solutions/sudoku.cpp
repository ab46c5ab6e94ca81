#include <iostream>
#include <vector>
using namespace std;

class Solution {
public:
    bool isValidSudoku(vector<vector<char>>& board) {
        bool seen[27][10] = {};
        for (int r = 0; r < 9; r++)
            for (int c = 0; c < 9; c++) {
                if (board[r][c] == '.') continue;
                for (int unit : {r, 9 + c, 18 + r / 3 * 3 + c / 3}) {
                    if (seen[unit][board[r][c] - '0']) return false;
                    seen[unit][board[r][c] - '0'] = true;
                }
            }
        return true;
    }
};

int main() {
    vector<vector<char>> board(9, vector<char>(9, '.'));
    cout << Solution().isValidSudoku(board);
}
