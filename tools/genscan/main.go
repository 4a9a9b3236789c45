// Genscan writes the amd64 versions of the primitives in internal/html/scan.
// All are in AVX2, and the census is also in AVX-512.
//
// Every routine works on whole 64-byte blocks. Its Go caller sees to it that
// they lie within the page, and does what is left.
package main

import asm "github.com/mmcloughlin/avo/build"

const block = 64

// window is the number of bytes of each word that a filter looks at.
const window = 4

// prefetchDistance is how far ahead a long pass asks for memory. The processor's own guesses stop at each 4 KB.
const prefetchDistance = 8 << 10

func main() {
	asm.ConstraintExpr("!purego")
	tagEnd()
	edges()
	starts()
	nextCloser()
	advance()
	censusByHalves("censusByLowHalves", false)
	censusByHalves("censusByHalves", true)
	censusByBytes()
	asm.Generate()
}
