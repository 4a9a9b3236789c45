package scan

import "encoding/binary"

// A Prefix is the start of the attribute names that [TagEnd] notices. The zero Prefix notices none.
//
// It holds the first, second and fourth letters, which tell nearly as much as all. Each fills a vector.
type Prefix [3][32]byte

// NewPrefix prepares a prefix of four or more lower-case letters. For "" it gives the zero Prefix.
func NewPrefix(letters string) (p Prefix) {
	if letters == "" {
		return Prefix{}
	}
	for i := range p[0] {
		p[0][i] = letters[0]
		p[1][i] = letters[1]
		p[2][i] = letters[3]
	}
	return p
}

// marks marks each of the first eight bytes at which the prefix may start.
func (p *Prefix) marks(near *[32]byte) uint64 {
	differs := func(text, letter []byte) uint64 {
		return (binary.LittleEndian.Uint64(text) | ones*caseBit) ^ binary.LittleEndian.Uint64(letter)
	}
	return Below(differs(near[0:], p[0][:])|differs(near[1:], p[1][:])|differs(near[3:], p[2][:]), 1)
}
