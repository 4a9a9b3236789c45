package dump

import (
	"encoding/binary"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// copyWords unescapes the start of a JSON string, a word at a time, into dst, which is at least as long as src.
// It stops at the closing quote, at any escape but one of two bytes, or shortly before the end of src.
func copyWords(dst, src []byte) (read, written int) {
	const wordSize = 8
	for read+wordSize < len(src) {
		word := binary.LittleEndian.Uint64(src[read:])
		binary.LittleEndian.PutUint64(dst[written:], word)
		marks := scan.Equal(word, '\\') | scan.Equal(word, '"')
		if marks == 0 {
			read += wordSize
			written += wordSize
			continue
		}
		read += scan.First(marks)
		written += scan.First(marks)
		char := unescaped[src[read+1]]
		if src[read] == '"' || char == 0 {
			break
		}
		dst[written] = char
		read += 2
		written++
	}
	return read, written
}
