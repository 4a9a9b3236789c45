package scan

import (
	"iter"
	"slices"
)

// A Census is one pass over a text that serves validation, the counting of lines and a search for words.
// It keeps a [Tally] of each part, so that those need read only a few parts again. The zero value is ready.
type Census struct {
	words   *Words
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

// Reset forgets the last text, whose bytes may then change. Words may be nil, unless [Census.Backward] is called.
func (c *Census) Reset(words *Words) { *c = Census{words: words, tallies: c.tallies[:0]} }

// Of returns the tallies of a text's first parts, which are good until it is given another text. It makes them once.
// It may leave out any number of the last parts. Without vector code it leaves out all, since it would save nothing.
func (c *Census) Of(src []byte) []Tally {
	parts := (len(src) - window) / PartSize // the vector code reads a window past its last byte
	if !useVector || parts < 1 {
		return nil
	}
	if len(src) == len(c.src) && &src[0] == &c.src[0] {
		return c.tallies
	}
	filter := &noWords
	if c.filters() {
		filter = &c.words.halves
	}
	c.src = src
	c.tallies = slices.Grow(c.tallies[:0], parts)[:parts]
	censusVector(src, (*uint16)(&c.tallies[0]), parts, filter)
	return c.tallies
}

var noWords halves

// filters is false of many words or short ones, which would have a candidate in most parts.
func (c *Census) filters() bool { return c.words != nil && c.words.coarse }

// Backward is [Words.BackwardBetween] for the census's words.
func (c *Census) Backward(src []byte, from, end int) iter.Seq2[int, int] {
	return func(yield func(word, at int) bool) {
		for from < end {
			var start int
			start, end = c.lastStretch(src, from, end)
			for word, at := range c.words.BackwardBetween(src, start, end) {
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
func (c *Census) lastStretch(src []byte, from, end int) (start, newEnd int) {
	if !c.filters() {
		return from, end
	}
	tallies := c.Of(src)
	isClear := func(part int) bool { return part < len(tallies) && tallies[part]&hasCandidate == 0 }
	first := from / PartSize
	last := (end + c.words.reach) / PartSize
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
	return max(from, run*PartSize-c.words.reach-1), min(end, (last+1)*PartSize)
}
