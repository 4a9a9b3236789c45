//go:build !amd64 || purego

package scan

const useVector = false

// The constant above makes every call to these dead code.
var (
	tagEndVector    func(src []byte, from int) (end int, item bool)
	lastByLowHalves func(src []byte, end int, halves *[2][4][16]byte) (at int, candidates uint64)
	lastByAllHalves func(src []byte, end int, halves *[2][4][16]byte) (at int, candidates uint64)
	advanceVector   func(src []byte, column int) (lines, newColumn int)
)
