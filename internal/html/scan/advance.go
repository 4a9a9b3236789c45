package scan

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// Advance counts the line breaks in src[from:to], which is valid UTF-8, and moves
// a column past its code points. LF, CRLF and a lone CR each start a line at column 1.
func Advance(src []byte, from, to, column int) (lines, newColumn int) {
	if useVector {
		// The vector code reads up to a block and a byte past its end.
		if safe := min(to, len(src)-block-1); from < safe {
			lines, column = advanceVector(src[from:safe], column)
			from = safe
		}
	}
	if from == to {
		return lines, column
	}
	more, column := advancePortable(src, from, to, column)
	return lines + more, column
}

func advancePortable(src []byte, from, to, column int) (lines, newColumn int) {
	lines, hasReturn := countBreaks(src[from:to])
	lastLine := from
	if lines > 0 {
		lastLine += lastLineFeed(src[from:to]) + 1
	}
	for at := from; hasReturn; {
		length := bytes.IndexByte(src[at:to], '\r')
		if length < 0 {
			break
		}
		at += length + 1
		if at == len(src) || src[at] != '\n' {
			lines++
			lastLine = max(lastLine, at)
		}
	}
	if lines > 0 {
		column = 1
	}
	return lines, column + codePoints(src[lastLine:to])
}

// lastLineFeed is [bytes.LastIndexByte], which takes one byte at a time, for a text that has a line feed.
func lastLineFeed(text []byte) int {
	for len(text) >= 8 && Equal(binary.LittleEndian.Uint64(text[len(text)-8:]), '\n') == 0 {
		text = text[:len(text)-8]
	}
	return bytes.LastIndexByte(text, '\n')
}

// codePoints counts the bytes that do not continue a character.
func codePoints(text []byte) int {
	count := len(text)
	for ; len(text) > 32; text = text[32:] {
		a := binary.LittleEndian.Uint64(text[0:])
		b := binary.LittleEndian.Uint64(text[8:])
		c := binary.LittleEndian.Uint64(text[16:])
		d := binary.LittleEndian.Uint64(text[24:])
		if NonASCII(a|b|c|d) != 0 {
			count -= bits.OnesCount64(continuing(a) | continuing(b)>>1 | continuing(c)>>2 | continuing(d)>>3)
		}
	}
	for ; len(text) >= 8; text = text[8:] {
		count -= bits.OnesCount64(continuing(binary.LittleEndian.Uint64(text)))
	}
	for _, c := range text {
		count -= int(continuing(uint64(c)) >> 7)
	}
	return count
}

// continuing marks exactly the bytes of word that continue a character.
func continuing(word uint64) uint64 { return word &^ (word << 1) & highs }
