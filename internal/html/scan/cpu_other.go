//go:build !amd64 || purego

package scan

const useAVX2 = false

// The constant above makes every call to these dead code.
var (
	tagEndAVX2        func(src []byte, from int) (end int, item bool)
	lastCandidateAVX2 func(src []byte, end int, nibbles *[4][32]byte) (at int, found bool)
	advanceAVX2       func(src []byte, column int) (lines, newColumn int)
)
