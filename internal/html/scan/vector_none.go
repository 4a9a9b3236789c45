//go:build !(amd64 || arm64) || purego

package scan

const useVector = false

// The constant above makes every call to these dead code.
var (
	tagEndVector     func(src []byte, from int, prefix *[3][32]byte, quote byte) (end int, marked bool)
	edgesVector      func(src []byte, from int, list *int32, most int, quote byte) (count int, plain bool)
	nextCloserVector func(src []byte, from int) (found int)
	startsVector     func(src []byte, from, to int, list *int32) (count int)
	advanceVector    func(src []byte, column int) (lines, newColumn int)
	censusVector     func(src []byte, candidates *uint64, tallies *Tally, parts int, t *tables)
)
