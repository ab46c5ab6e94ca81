class Solution {
public:
    vector<int> findDiagonalOrder(vector<vector<int>>& mat) {
        int m = mat.size(), n = mat[0].size();
        vector<int> order;
        for (int k = 0; k < m + n - 1; k++) {
            int before = order.size();
            for (int r = max(0, k - n + 1); r <= min(k, m - 1); r++) order.push_back(mat[r][k - r]);
            if (k % 2 == 0) reverse(order.begin() + before, order.end());
        }
        return order;
    }
};
