package scan

import "encoding/binary"

// ASCIILength returns the number of bytes before the first that is not ASCII.
func ASCIILength(src []byte) int {
	rest := src
	for len(rest) > 32 {
		first := binary.LittleEndian.Uint64(rest[0:]) | binary.LittleEndian.Uint64(rest[8:])
		second := binary.LittleEndian.Uint64(rest[16:]) | binary.LittleEndian.Uint64(rest[24:])
		if NonASCII(first|second) != 0 {
			break
		}
		rest = rest[32:]
	}
	for ; len(rest) >= 8; rest = rest[8:] {
		if marks := NonASCII(binary.LittleEndian.Uint64(rest)); marks != 0 {
			return len(src) - len(rest) + First(marks)
		}
	}
	for len(rest) > 0 && rest[0] < 0x80 {
		rest = rest[1:]
	}
	return len(src) - len(rest)
}
