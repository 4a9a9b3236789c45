package scan

import (
	"bytes"
	"encoding/binary"
)

// TagEnd finds the end of a tag whose attributes start at from, which is above 0.
// It knows only the regular forms name="value" and name. It returns 0 for any
// other tag, and may do so for one near the end of src.
//
// If item is false, no attribute name starts with "item" in any letter case.
func TagEnd(src []byte, from int) (end int, item bool) {
	if useVector {
		return tagEndVector(src, from)
	}
	return tagEndPortable(src, from)
}

func tagEndPortable(src []byte, at int) (end int, item bool) {
	const lookAhead = 32 // a word of a name, `="`, and two words of a value
	if src[at-1] == '=' {
		return 0, false
	}
	for at <= len(src)-lookAhead {
		near := (*[lookAhead]byte)(src[at:])
		word := binary.LittleEndian.Uint64(near[:])
		// Setting two bits makes "?" of "<", "=" and ">", so one test finds all four.
		length := First(Equal(word|ones*3, '?') | Equal(word, '"'))
		if starts := Equal(word|ones*caseBit, 'i'); First(starts) < length && !item {
			item = First(itemMarks(near)) < length
		}
		at += length
		if length == 8 {
			continue
		}
		length &= 7 // spares the bounds checks below

		switch c := near[length]; {
		case c == '>':
			return at + 1, item
		case c == '"':
			return 0, false
		case c != '=':
			at++
			continue
		case near[length+1] != '"' || int8(src[at-1]) < '0':
			// After a space, slash or quote, "=" may start a name instead of ending one.
			return 0, false
		}

		at += len(`="`)
		first := First(Equal(binary.LittleEndian.Uint64(near[length+2:]), '"'))
		second := First(Equal(binary.LittleEndian.Uint64(near[length+10:]), '"'))
		value := first + second&-(first>>3)
		if value == 16 {
			rest := bytes.IndexByte(src[at+16:], '"')
			if rest < 0 {
				break
			}
			value += rest
		}
		at += value + 1
		if at < len(src) && src[at] == '>' {
			return at + 1, item
		}
	}
	return 0, false
}

// itemMarks marks each of the first eight bytes that starts "it", any byte, and "m".
func itemMarks(near *[32]byte) uint64 {
	i := binary.LittleEndian.Uint64(near[0:]) ^ ones*'i'
	t := binary.LittleEndian.Uint64(near[1:]) ^ ones*'t'
	m := binary.LittleEndian.Uint64(near[3:]) ^ ones*'m'
	return Below((i|t|m)&^(ones*caseBit), 1)
}
