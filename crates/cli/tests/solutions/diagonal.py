class Solution:
    def findDiagonalOrder(self, mat: List[List[int]]) -> List[int]:
        m, n = len(mat), len(mat[0])
        groups = defaultdict(list)
        for r, c in itertools.product(range(m), range(n)):
            groups[r + c].append(mat[r][c])
        return [value for k in range(m + n - 1) for value in (groups[k][::-1] if k % 2 == 0 else groups[k])]


print(Solution().findDiagonalOrder([[1]]))
assert Solution().findDiagonalOrder([[1, 2], [3, 4]]) == [1, 2, 3, 4]
