//go:build !purego

package dump

import (
	"sync"

	"golang.org/x/sys/cpu"
)

func copyRun(dst, src []byte) (read, written int) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 || !cpu.X86.HasPOPCNT {
		return copyWords(dst, src)
	}
	return copyVectors(dst[:len(src)], src, gathers())
}

// copyVectors is [copyWords] with 32 bytes to a step. It also undoes the \u escapes of ASCII, which some writers
// use for every angle bracket.
//
//go:noescape
func copyVectors(dst, src []byte, gathers *gatherTable) (read, written int)

// A gatherTable lists, for each set of eight bits, the places of those that are set.
// One more row lets the last be loaded as 16 bytes.
type gatherTable [256 + 1][8]byte

var gathers = sync.OnceValue(func() *gatherTable {
	table := new(gatherTable)
	for bits := range 256 {
		places := table[bits][:0]
		for place := range byte(8) {
			if bits>>place&1 != 0 {
				places = append(places, place)
			}
		}
	}
	return table
})

// By their low four bits: the letters of the common escapes but \", and what they stand for.
// The first letter keeps a zero byte from matching.
var (
	escapeLetters  = [16]byte{0xFF, 'r' & 15: 'r', 't' & 15: 't', 'n' & 15: 'n', '\\' & 15: '\\', '/' & 15: '/'}
	escapeMeanings = [16]byte{'r' & 15: '\r', 't' & 15: '\t', 'n' & 15: '\n', '\\' & 15: '\\', '/' & 15: '/'}
)

// With these two, each bit of a mask becomes a byte of a vector.
var (
	byteOfMask = [4]uint64{0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303}
	bitOfByte  = uint64(0x8040201008040201)
)
