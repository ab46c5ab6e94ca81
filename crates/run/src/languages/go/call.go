// Calls a solution's function as LeetCode does. Every name here shares the solution's package, and
// so has a prefix. The recipe defines gridjudgeCall, which makes one call.
package main

import (
	gridjudgemath "math"
	gridjudgeos "os"
	gridjudgestrconv "strconv"
)

var gridjudgeCases, gridjudgeLine []byte

// How to read and write one value.
type gridjudgeType[T any] struct {
	read  func() T
	write func(T)
}

func gridjudgeWord() int {
	word := gridjudgeCases[:4]
	gridjudgeCases = gridjudgeCases[4:]
	return int(int32(word[0]) | int32(word[1])<<8 | int32(word[2])<<16 | int32(word[3])<<24)
}

func gridjudgeWords() int64 {
	low := uint32(gridjudgeWord())
	return int64(gridjudgeWord())<<32 | int64(low)
}

func gridjudgePut(text string) {
	gridjudgeLine = append(gridjudgeLine, text...)
}

func gridjudgeQuote(text string) {
	gridjudgePut(`"`)
	for _, letter := range []byte(text) {
		if letter < ' ' || letter == '"' || letter == '\\' {
			gridjudgeLine = append(gridjudgeLine, '\\', 'u', '0', '0', '0'+letter/16, "0123456789abcdef"[letter%16])
		} else {
			gridjudgeLine = append(gridjudgeLine, letter)
		}
	}
	gridjudgePut(`"`)
}

var gridjudgeInt = gridjudgeType[int]{gridjudgeWord, func(value int) {
	gridjudgeLine = gridjudgestrconv.AppendInt(gridjudgeLine, int64(value), 10)
}}

var gridjudgeLong = gridjudgeType[int64]{gridjudgeWords, func(value int64) {
	gridjudgeLine = gridjudgestrconv.AppendInt(gridjudgeLine, value, 10)
}}

var gridjudgeDouble = gridjudgeType[float64]{
	func() float64 { return gridjudgemath.Float64frombits(uint64(gridjudgeWords())) },
	func(value float64) { gridjudgePut(gridjudgestrconv.FormatFloat(value, 'g', -1, 64)) },
}

var gridjudgeBool = gridjudgeType[bool]{
	func() bool { return gridjudgeWord() == 1 },
	func(value bool) { gridjudgePut(gridjudgestrconv.FormatBool(value)) },
}

var gridjudgeChar = gridjudgeType[byte]{
	func() byte { return byte(gridjudgeWord()) },
	func(value byte) { gridjudgeQuote(string([]byte{value})) },
}

var gridjudgeString = gridjudgeType[string]{func() string {
	length := gridjudgeWord()
	text := string(gridjudgeCases[:length])
	gridjudgeCases = gridjudgeCases[length:]
	return text
}, gridjudgeQuote}

func gridjudgeArray[T any](item gridjudgeType[T]) gridjudgeType[[]T] {
	return gridjudgeType[[]T]{func() []T {
		values := make([]T, gridjudgeWord())
		for at := range values {
			values[at] = item.read()
		}
		return values
	}, func(values []T) {
		gridjudgePut("[")
		for at, value := range values {
			if at > 0 {
				gridjudgePut(",")
			}
			item.write(value)
		}
		gridjudgePut("]")
	}}
}

// A list or a tree, given the places of a node's value and of its links.
func gridjudgeNodes[Node any](parts func(*Node) (*int, []**Node)) gridjudgeType[*Node] {
	_, sample := parts(new(Node))
	isTree := len(sample) == 2
	read := func() (root *Node) {
		places := []**Node{&root}
		for rest := gridjudgeWord(); rest > 0; rest -= len(sample) {
			*places[0] = new(Node)
			value, links := parts(*places[0])
			*value, places = gridjudgeWord(), places[1:]
			sides := 1
			if isTree {
				sides = gridjudgeWord()
			}
			for side, link := range links {
				if sides>>side&1 == 1 {
					places = append(places, link)
				}
			}
		}
		return root
	}
	var hasCycle func(node, above *Node, depth int) bool
	hasCycle = func(node, above *Node, depth int) bool {
		if node == nil || node == above {
			return node != nil
		}
		if depth&(depth-1) == 0 {
			above = node
		}
		_, links := parts(node)
		return hasCycle(*links[0], above, depth+1) || isTree && hasCycle(*links[1], above, depth+1)
	}
	return gridjudgeType[*Node]{read, func(root *Node) {
		if hasCycle(root, nil, 1) {
			gridjudgePut(map[bool]string{false: "a list with a cycle", true: "a tree with a cycle"}[isTree])
			return
		}
		gridjudgePut("[")
		end := len(gridjudgeLine)
		for nodes := []*Node{root}; len(nodes) > 0; nodes = nodes[1:] {
			if nodes[0] == nil {
				gridjudgePut("null,")
				continue
			}
			value, links := parts(nodes[0])
			gridjudgeInt.write(*value)
			end = len(gridjudgeLine)
			gridjudgePut(",")
			for _, link := range links {
				nodes = append(nodes, *link)
			}
		}
		gridjudgeLine = append(gridjudgeLine[:end], ']')
	}}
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
	for gridjudgeCases = data; ; gridjudgeCall() {
		gridjudgePut("\n")
		_, err = answers.Write(gridjudgeLine)
		gridjudgeCheck(err)
		gridjudgeLine = gridjudgeLine[:0]
		if len(gridjudgeCases) == 0 {
			return
		}
	}
}
