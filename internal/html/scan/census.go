package scan

import (
	"cmp"
	"iter"
	"slices"
)

// A Census is one pass over a text that serves validation, the counting of lines and searches for words.
// It keeps a [Tally] of each part, so that those need read only a few parts again. The zero value is ready.
type Census struct {
	filter  *Filter
	src     []byte
	tallies []Tally
}

// PartSize is the number of bytes that a [Tally] is of.
const PartSize = 8 * block

// A Tally says what one part of a text has.
type Tally uint16

const (
	notASCII     Tally = 1 << 15
	hasCandidate Tally = 1 << 14
)

// Breaks returns how many lines end in the part. A CRLF ends its line at the LF.
func (t Tally) Breaks() int { return int(t &^ (notASCII | hasCandidate)) }

// IsASCII reports whether the part has nothing else.
func (t Tally) IsASCII() bool { return t&notASCII == 0 }

// Reset forgets the last text, whose bytes may then change. The filter may be nil.
func (c *Census) Reset(filter *Filter) { *c = Census{filter: filter, tallies: c.tallies[:0]} }

func (c *Census) isOf(src []byte) bool {
	return len(src) == len(c.src) && len(src) > 0 && &src[0] == &c.src[0]
}

// Prepare takes the census of a text now, if that will serve searches of it.
func (c *Census) Prepare(src []byte) {
	if c.filter != nil {
		c.Of(src)
	}
}

// Of returns the tallies of a text's first parts, which are good until it is given another text. It makes them once.
// It may leave out any number of the last parts. Without vector code it leaves out all, since it would save nothing.
func (c *Census) Of(src []byte) []Tally {
	parts := (len(src) - window) / PartSize // the vector code reads a window past its last byte
	if !useVector || parts < 1 {
		return nil
	}
	if c.isOf(src) {
		return c.tallies
	}
	filter := cmp.Or(c.filter, &noFilter)
	c.src = src
	c.tallies = slices.Grow(c.tallies[:0], parts)[:parts]
	censusVector(src, (*uint16)(&c.tallies[0]), parts, &filter.halves)
	return c.tallies
}

// Backward is [Words.BackwardBetween]. It is quicker if the census is of src, and its filter is for the words.
func (c *Census) Backward(words *Words, src []byte, from, end int) iter.Seq2[int, int] {
	return func(yield func(word, at int) bool) {
		isFiltered := c.filter != nil && c.isOf(src) && slices.Contains(c.filter.searches, words)
		for from < end {
			start := from
			if isFiltered {
				start, end = c.lastStretch(from, end)
			}
			for word, at := range words.BackwardBetween(src, start, end) {
				if !yield(word, at) {
					return
				}
			}
			end = start
		}
	}
}

// lastStretch narrows a range to the last run of parts with candidates, and to the bytes before that where their words
// may start. It is empty if there are none.
func (c *Census) lastStretch(from, end int) (start, newEnd int) {
	tallies, reach := c.tallies, c.filter.reach
	isClear := func(part int) bool { return part < len(tallies) && tallies[part]&hasCandidate == 0 }
	first := from / PartSize
	last := (end - 1 + reach) / PartSize
	for last >= first && isClear(last) {
		last--
	}
	if last < first {
		return from, from
	}
	run := min(last, len(tallies))
	for run > first && !isClear(run-1) {
		run--
	}
	return max(from, run*PartSize-reach), min(end, (last+1)*PartSize)
}
