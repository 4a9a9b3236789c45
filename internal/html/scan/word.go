package scan

import (
	"encoding/binary"
	"math/bits"
)

// The helpers in this file look at eight bytes at once, held in a little-endian
// word. Their marks can be joined with |. Only the first mark is exact, since a
// borrow may set later ones.

const (
	ones  = 0x0101010101010101
	highs = 0x8080808080808080
)

// Word returns the first eight bytes of s.
func Word[T string | []byte](s T) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// WordAt returns the eight bytes at an offset, with zeros past the end of src.
func WordAt(src []byte, at int) (word uint64) {
	if at+8 <= len(src) {
		return binary.LittleEndian.Uint64(src[at:])
	}
	for i := at; i < len(src); i++ {
		word |= uint64(src[i]) << (8 * (i - at))
	}
	return word
}

// Below marks the bytes of word that are less than c, which is at most 128.
func Below(word uint64, c byte) uint64 { return (word - ones*uint64(c)) &^ word & highs }

// Equal marks the bytes of word that are c.
func Equal(word uint64, c byte) uint64 { return Below(word^ones*uint64(c), 1) }

// NonASCII marks the bytes of word that are above 127.
func NonASCII(word uint64) uint64 { return word & highs }

// First returns the index of the first marked byte, or 8.
func First(marks uint64) int { return bits.TrailingZeros64(marks) >> 3 }

// Any marks the bytes of word that are less than floor, or are one of three ASCII characters.
func Any(word uint64, floor, a, b, c byte) uint64 {
	borrows := (word - ones*uint64(floor)) | (word ^ ones*uint64(a) - ones) |
		(word ^ ones*uint64(b) - ones) | (word ^ ones*uint64(c) - ones)
	return borrows &^ word & highs
}
