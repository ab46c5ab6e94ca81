package main

import gridjudgedebug "runtime/debug"

// As much as the other languages get. An endless recursion takes seconds to fill Go's own gigabyte.
func init() {
	gridjudgedebug.SetMaxStack(256 << 20)
}
