package scan

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"runtime"
)

// countBreaks returns the number of line feeds in a text, and whether it has a carriage return.
func countBreaks(text []byte) (lineFeeds int, hasReturn bool) {
	if runtime.GOARCH == "wasm" { // where package bytes takes one byte at a time
		return countBreaksByWords(text)
	}
	return bytes.Count(text, []byte{'\n'}), bytes.IndexByte(text, '\r') >= 0
}

func countBreaksByWords(text []byte) (lineFeeds int, hasReturn bool) {
	var returns uint64
	for ; len(text) >= 32; text = text[32:] {
		a := binary.LittleEndian.Uint64(text[0:])
		b := binary.LittleEndian.Uint64(text[8:])
		c := binary.LittleEndian.Uint64(text[16:])
		d := binary.LittleEndian.Uint64(text[24:])
		const above = '\r' + 1
		if Below(a, above)|Below(b, above)|Below(c, above)|Below(d, above) == 0 {
			continue
		}
		lineFeeds += bits.OnesCount64(feeds(a) | feeds(b)>>1 | feeds(c)>>2 | feeds(d)>>3)
		returns |= Equal(a, '\r') | Equal(b, '\r') | Equal(c, '\r') | Equal(d, '\r')
	}
	return lineFeeds + bytes.Count(text, []byte{'\n'}), returns != 0 || bytes.IndexByte(text, '\r') >= 0
}

// feeds marks exactly the line feeds of word. Adding to only the low seven bits carries into no other byte.
func feeds(word uint64) uint64 {
	const lows = ones * 0x7F
	differences := word ^ ones*'\n'
	return ^(differences&lows + lows | differences) & highs
}
