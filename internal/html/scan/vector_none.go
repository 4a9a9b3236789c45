//go:build !(amd64 || arm64) || purego

package scan

const useVector = false

// The constant above makes every call to these dead code.
var (
	tagEndVector     func(src []byte, from int, prefix *[3][32]byte, quote byte) (end int, marked bool)
	edgesVector      func(src []byte, from int, list *int32, most int, quote byte) (count int, plain bool)
	nextCloserVector func(src []byte, from int) (found int)
	startsVector     func(src []byte, from, to int, list *int32) (count int)
	lastByLowHalves  func(src []byte, end int, halves *[2][4][16]byte) (at int, candidates uint64)
	lastByAllHalves  func(src []byte, end int, halves *[2][4][16]byte) (at int, candidates uint64)
	advanceVector    func(src []byte, column int) (lines, newColumn int)
	censusVector     func(src []byte, tallies *uint16, parts int, halves *[2][4][16]byte)
)
