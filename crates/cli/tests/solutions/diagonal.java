package leetcode.medium;

public class DiagonalTraverse {
    public int[] findDiagonalOrder(int[][] mat) {
        int m = mat.length, n = mat[0].length;
        List<Integer> order = new ArrayList<>();
        for (int k = 0; k < m + n - 1; k++) {
            int before = order.size();
            for (int r = Math.max(0, k - n + 1); r <= Math.min(k, m - 1); r++) order.add(mat[r][k - r]);
            if (k % 2 == 0) Collections.reverse(order.subList(before, order.size()));
        }
        return order.stream().mapToInt(value -> value).toArray();
    }
}
