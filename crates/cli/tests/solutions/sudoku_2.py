# Right under Python 2, where `/` floors. It also runs under Python 3.
class Solution(object):
    def isValidSudoku(self, board):
        """
        :type board: List[List[str]]
        :rtype: bool
        """
        seen = set()
        for r, c in product(range(9), repeat=2):
            for unit in r, 9 + c, 18 + r / 3 * 3 + c / 3:
                if board[r][c] != "." and (unit, board[r][c]) in seen:
                    return False
                seen.add((unit, board[r][c]))
        return True
