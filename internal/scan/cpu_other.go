//go:build !amd64 || purego

package scan

const useAVX2 = false

// The constant above makes every call to these dead code.
var (
	tagEndAVX2    func(src []byte, from int) (end int, item bool)
	candidateAVX2 func(src []byte, word string) (at int)
	advanceAVX2   func(src []byte, column int) (lines, newColumn int)
)
