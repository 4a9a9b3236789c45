package scan

import (
	"slices"
	"sort"
)

// A Census is one pass over a text that serves validation, the counting of lines and every search for its words.
// It keeps a [Tally] of each part, and a list of the words' places. The zero value is ready.
type Census struct {
	words     *Words
	src       []byte
	tallies   []Tally
	hits      []hit
	cursor    int  // in hits: where the last search started
	isCrowded bool // the text has too many words to list, so searches read it again
}

const (
	partBlocks = 8
	// PartSize is the number of bytes that a [Tally] is of.
	PartSize = partBlocks * block
)

// A Tally says what one part of a text has.
type Tally uint16

const notASCII Tally = 1 << 15

// Breaks returns how many lines end in the part. A CRLF ends its line at the LF.
func (t Tally) Breaks() int { return int(t &^ notASCII) }

// IsASCII reports whether the part has nothing else.
func (t Tally) IsASCII() bool { return t&notASCII == 0 }

// IsPlain reports whether the part is ASCII with no breaks, so that each byte is a column.
func (t Tally) IsPlain() bool { return t == 0 }

var noWords = NewWords()

// Reset forgets the last text, whose bytes may then change. The words are those of the next, and may be nil.
func (c *Census) Reset(words *Words) {
	c.words = words
	c.src = nil
}

func (c *Census) isOf(src []byte) bool {
	return len(src) == len(c.src) && len(src) > 0 && &src[0] == &c.src[0]
}

// Of takes the census of a text, unless it has that already. The tallies are good until it is given another text.
// Without vector code it does nothing and returns none, since the pass would cost more than it saves.
func (c *Census) Of(src []byte) []Tally {
	if !useVector {
		return nil
	}
	if c.isOf(src) {
		return c.tallies
	}
	if c.words == nil {
		c.words = noWords
	}
	parts := partsOf(len(src))
	c.src = src
	c.tallies = slices.Grow(c.tallies[:0], parts)[:parts]
	c.hits = c.hits[:0]
	c.cursor = 0
	c.isCrowded = false
	mostHits := stretch + len(src)/16 // which bounds their memory; a dense listing has a quarter as many
	filter := c.words.filter()
	for from := 0; from < len(src); from += stretch {
		c.hits = filter.appendHits(c.hits, src, from, min(from+stretch, len(src)), c.tallies[from/PartSize:])
		if len(c.hits) > mostHits {
			c.hits = c.hits[:0]
			c.isCrowded = true
		}
	}
	return c.tallies
}

func partsOf(bytes int) int { return (bytes + PartSize - 1) / PartSize }

func (c *Census) listsWordsOf(src []byte) bool { return c.isOf(src) && !c.isCrowded }

// MayHave is false only if the census is of src, and none of its words starts between two offsets.
func (c *Census) MayHave(src []byte, from, to int) bool {
	if !c.listsWordsOf(src) {
		return true
	}
	hits := c.hitsFrom(from)
	return len(hits) > 0 && int(hits[0].at) < to
}

// hitsFrom returns those that start at an offset or later. Searches mostly move forwards, and by few hits.
func (c *Census) hitsFrom(offset int) []hit {
	const fewHits = 8
	from := int32(offset)
	isBehind := c.cursor > 0 && c.hits[c.cursor-1].at >= from
	isFarAhead := c.cursor+fewHits < len(c.hits) && c.hits[c.cursor+fewHits].at < from
	if isBehind || isFarAhead {
		c.cursor = sort.Search(len(c.hits), func(i int) bool { return c.hits[i].at >= from })
	}
	for c.cursor < len(c.hits) && c.hits[c.cursor].at < from {
		c.cursor++
	}
	return c.hits[c.cursor:]
}
