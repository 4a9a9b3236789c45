package scan

import (
	"bytes"
	"encoding/binary"
)

// TagEnd finds the end of a tag whose attributes start at from, which is above 0.
// It knows only the regular forms name and name="value", with the given quote. It returns 0 for any
// other tag, and may do so for one near the end of src.
//
// If marked is false, no attribute name starts with the prefix in any letter case.
func TagEnd(src []byte, from int, prefix *Prefix, quote byte) (end int, marked bool) {
	if useVector {
		return tagEndVector(src, from, (*[3][32]byte)(prefix), quote)
	}
	return tagEndPortable(src, from, prefix, quote)
}

func tagEndPortable(src []byte, at int, prefix *Prefix, quote byte) (end int, marked bool) {
	const lookAhead = 32 // a word of a name, `="`, and two words of a value
	if src[at-1] == '=' {
		return 0, false
	}
	first := binary.LittleEndian.Uint64(prefix[0][:])
	for at <= len(src)-lookAhead {
		near := (*[lookAhead]byte)(src[at:])
		word := binary.LittleEndian.Uint64(near[:])
		// Setting two bits makes "?" of "<", "=" and ">", so one test finds all four.
		length := First(Equal(word|ones*3, '?') | Equal(word, quote))
		if starts := Below((word|ones*caseBit)^first, 1); First(starts) < length && !marked {
			marked = First(prefix.marks(near)) < length
		}
		at += length
		if length == 8 {
			continue
		}
		length &= 7 // spares the bounds checks below

		switch c := near[length]; {
		case c == '>':
			return at + 1, marked
		case c == quote:
			return 0, false
		case c != '=':
			at++
			continue
		case near[length+1] != quote || int8(src[at-1]) < '0':
			// After a space, slash or quote, "=" may start a name instead of ending one.
			return 0, false
		}

		at += len(`="`)
		value := First(Equal(binary.LittleEndian.Uint64(near[length+2:]), quote))
		further := First(Equal(binary.LittleEndian.Uint64(near[length+10:]), quote))
		value += further & -(value >> 3) // only if the first word has no quote
		if value == 16 {
			rest := bytes.IndexByte(src[at+16:], quote)
			if rest < 0 {
				break
			}
			value += rest
		}
		at += value + 1
		if at < len(src) && src[at] == '>' {
			return at + 1, marked
		}
	}
	return 0, false
}
