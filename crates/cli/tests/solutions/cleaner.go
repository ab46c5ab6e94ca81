package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, m, r, c, d, count int
	var room [50][50]int
	fmt.Fscan(in, &n, &m, &r, &c, &d)
	for at := 0; at < n*m; at++ {
		fmt.Fscan(in, &room[at/m][at%m])
	}
	dr, dc := []int{-1, 0, 1, 0}, []int{0, 1, 0, -1}
	for room[r][c] != 1 {
		if room[r][c] == 0 {
			room[r][c] = 2
			count++
		}
		way := -1
		for i := 0; i < 4 && way < 0; i++ {
			d = (d + 3) % 4
			if room[r+dr[d]][c+dc[d]] == 0 {
				way = 1
			}
		}
		r, c = r+way*dr[d], c+way*dc[d]
	}
	fmt.Println(count)
}
