//go:build !purego

package scan

// Every arm64 processor has NEON.
const useVector = true

//go:noescape
func tagEndVector(src []byte, from int, prefix *[3][32]byte, quote byte) (end int, marked bool)

//go:noescape
func edgesVector(src []byte, from int, list *int32, most int, quote byte) (count int, plain bool)

//go:noescape
func nextCloserVector(src []byte, from int) (found int)

//go:noescape
func startsVector(src []byte, from, to int, list *int32) (count int)

//go:noescape
func lastByLowHalves(src []byte, end int, halves *[2][4][16]byte) (at int, candidates uint64)

//go:noescape
func lastByAllHalves(src []byte, end int, halves *[2][4][16]byte) (at int, candidates uint64)

//go:noescape
func advanceVector(src []byte, column int) (lines, newColumn int)

//go:noescape
func censusVector(src []byte, tallies *uint16, parts int, halves *[2][4][16]byte)
