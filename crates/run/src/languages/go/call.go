// Calls a solution's function as LeetCode does. Every name here shares the solution's package, and
// so has a prefix. The recipe defines gridjudgeCell and gridjudgeFunction.
package main

import (
	gridjudgeos "os"
	gridjudgestrconv "strconv"
)

func gridjudgeWritten(answer interface{}) []byte {
	line := []byte{}
	switch answer := answer.(type) {
	case bool:
		line = gridjudgestrconv.AppendBool(line, answer)
	case []int:
		line = append(line, '[')
		for at, value := range answer {
			if at > 0 {
				line = append(line, ',')
			}
			line = gridjudgestrconv.AppendInt(line, int64(value), 10)
		}
		line = append(line, ']')
	}
	return append(line, '\n')
}

func gridjudgeCheck(err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	data, err := gridjudgeos.ReadFile("cases")
	gridjudgeCheck(err)
	answers, err := gridjudgeos.OpenFile("answers", gridjudgeos.O_WRONLY|gridjudgeos.O_APPEND, 0)
	gridjudgeCheck(err)
	next := func() int32 {
		number := int32(data[0]) | int32(data[1])<<8 | int32(data[2])<<16 | int32(data[3])<<24
		data = data[4:]
		return number
	}
	line := []byte{'\n'}
	for {
		_, err = answers.Write(line)
		gridjudgeCheck(err)
		if len(data) == 0 {
			return
		}
		grid := make([][]gridjudgeCell, next())
		columns := next()
		for row := range grid {
			grid[row] = make([]gridjudgeCell, columns)
			for column := range grid[row] {
				grid[row][column] = gridjudgeCell(next())
			}
		}
		line = gridjudgeWritten(gridjudgeFunction(grid))
	}
}
