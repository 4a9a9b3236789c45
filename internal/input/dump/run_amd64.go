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
	return copyVectors(dst[:len(src)], src, sharedTables())
}

// copyVectors is [copyWords] with 32 bytes to a step. It also undoes the \u escapes of ASCII, which some writers
// use for every angle bracket.
//
//go:noescape
func copyVectors(dst, src []byte, t *tables) (read, written int)

// tables are the constants of copyVectors.
type tables struct {
	// For each set of eight bits, the places of those that are set. One more row lets the last be loaded as 16 bytes.
	gathers [256 + 1][8]byte
	// By their low four bits: the letters of the common escapes but \", and what they stand for.
	letters, meanings [16]byte
	// With these two, each bit of a mask becomes a byte of a vector.
	byteOfMask, bitOfByte [32]byte
}

var sharedTables = sync.OnceValue(func() *tables {
	t := new(tables)
	for bits := range 256 {
		kept := 0
		for place := range byte(8) {
			if bits>>place&1 != 0 {
				t.gathers[bits][kept] = place
				kept++
			}
		}
	}
	t.letters[0] = 0xFF // so that a zero byte does not match
	for _, letter := range []byte(`nrt\/`) {
		t.letters[letter&15] = letter
		t.meanings[letter&15] = unescaped[letter]
	}
	for i := range byte(32) {
		t.byteOfMask[i] = i / 8
		t.bitOfByte[i] = 1 << (i % 8)
	}
	return t
})
