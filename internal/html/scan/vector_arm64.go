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
func advanceVector(src []byte, column int) (lines, newColumn int)

//go:noescape
func censusByHalves(src []byte, candidates *uint64, tallies *Tally, parts int, halves *[2][4][16]byte, coarse bool)

func censusVector(src []byte, candidates *uint64, tallies *Tally, parts int, t *tables) {
	censusByHalves(src, candidates, tallies, parts, &t.halves, t.coarse)
}
