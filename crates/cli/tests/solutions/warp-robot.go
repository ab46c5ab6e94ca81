package main

import (
	"bufio"
	"fmt"
	"os"
)

var turns = [6][4]int{{0, 1, 2, 3}, {2, 0, 3, 1}, {2, 3, 1, 0}, {1, 3, 0, 2}, {3, 2, 0, 1}, {2, 3, 0, 1}}

func main() {
	in := bufio.NewReader(os.Stdin)
	var cases, n int
	fmt.Fscan(in, &cases)
	for t := 1; t <= cases; t++ {
		fmt.Fscan(in, &n)
		w, best := n+2, 0
		board, seen, ends, steps := make([]int, w*w), make([]int, w*w), map[int]int{}, []int{-w, 1, w, -1}
		for at := range board {
			board[at] = 5
			if at/w%(n+1) > 0 && at%w%(n+1) > 0 {
				fmt.Fscan(in, &board[at])
			}
			ends[board[at]] += at
		}
		for pose := 0; pose < 4*w*w; pose++ {
			at, d, score := pose/4, pose%4, 0
			clean := func() {
				if seen[at] != pose {
					seen[at] = pose
					score++
				}
			}
			for going := board[at] == 0; going && board[at] != -1; going = 4*at+d != pose {
				cell := board[at]
				if cell >= 6 {
					clean()
					at, cell = ends[cell]-at, 0
				}
				if turns[cell][d] != d^2 {
					clean()
				}
				d = turns[cell][d]
				at += steps[d]
			}
			if score > best {
				best = score
			}
		}
		fmt.Printf("#%d %d\n", t, best)
	}
}
