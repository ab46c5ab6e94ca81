class Solution:
    def isValidSudoku(self, board: List[List[str]]) -> bool:
        rows = [set() for _ in range(9)]
        columns = collections.defaultdict(set)
        boxes = collections.defaultdict(set)
        for r in range(9):
            for c in range(9):
                digit = board[r][c]
                if digit == ".":
                    continue
                for unit in [rows[r], columns[c], boxes[r // 3 * 3 + c // 3]]:
                    if digit in unit:
                        return False
                    unit.add(digit)
        return True
