package leetcode

import "fmt"

func isValidSudoku(board [][]byte) bool {
	var seen [27][9]bool
	for r, row := range board {
		for c, digit := range row {
			if digit == '.' {
				continue
			}
			for _, unit := range []int{r, 9 + c, 18 + r/3 * 3 + c/3} {
				if seen[unit][digit-'1'] {
					return false
				}
				seen[unit][digit-'1'] = true
			}
		}
	}
	return true
}

func main() {
	fmt.Println("its own test")
}
