func findDiagonalOrder(mat [][]int) (order []int) {
	m, n := len(mat), len(mat[0])
	for k := 0; k < m+n-1; k++ {
		top, bottom := int(math.Max(0, float64(k-n+1))), int(math.Min(float64(k), float64(m-1)))
		for i := top; i <= bottom; i++ {
			r := i
			if k % 2 == 0 {
				r = top + bottom - i
			}
			order = append(order, mat[r][k-r])
		}
	}
	return
}
