package scan

import (
	"bytes"
	"iter"
	"slices"
	"strings"
	"testing"
)

func checkCensus(t *testing.T, piece []byte) {
	src := bytes.Repeat(piece, 1+3*PartSize/max(len(piece), 1))
	tallies := new(Census).Of(src)
	if useVector && len(piece) > 0 && len(tallies) < 2 {
		t.Fatalf("%q has %d tallies", src, len(tallies))
	}
	for i, tally := range tallies {
		breaks, isASCII := 0, true
		for at := i * PartSize; at < (i+1)*PartSize; at++ {
			if src[at] == '\n' || (src[at] == '\r' && src[at+1] != '\n') {
				breaks++
			}
			isASCII = isASCII && src[at] < 0x80
		}
		if tally.Breaks() != breaks || tally.IsASCII() != isASCII {
			t.Fatalf("part %d of %q: got %#x, want %d breaks, ASCII %v", i, src, tally, breaks, isASCII)
		}
	}
}

// filters has one for a search alone, none, and one that a search shares with short words.
var filters = map[*Words]*Filter{
	searches[0]: NewFilter(searches[0]),
	searches[1]: NewFilter(searches[1]),
	searches[2]: sharedFilter,
	searches[3]: sharedFilter,
}

var sharedFilter = NewFilter(searches[2], searches[3])

// checkCensusSearch holds a search that passes over parts to one that does not.
func checkCensusSearch(t *testing.T, words *Words, src []byte, from, end int) {
	var census Census
	census.Reset(filters[words])
	census.Prepare(src)
	collect := func(found iter.Seq2[int, int]) (hits []hit) {
		for word, at := range found {
			hits = append(hits, hit{word, at})
		}
		return hits
	}
	got, want := collect(census.Backward(words, src, from, end)), collect(words.BackwardBetween(src, from, end))
	if !slices.Equal(got, want) {
		t.Fatalf("%q in %q from %d to %d: got %v, want %v", words.words, src, from, end, got, want)
	}
}

func TestCensusFindsAWordAnywhere(t *testing.T) {
	for _, words := range []*Words{searches[0], searches[2], searches[3]} {
		if filters[words] == nil {
			t.Fatalf("%q have no filter", words.words)
		}
		for _, word := range words.words {
			for at := range 3*PartSize + 20 {
				src := []byte(strings.Repeat(".", at) + word + strings.Repeat("\xFF", 3*PartSize+20-at))
				checkCensusSearch(t, words, src, 0, len(src))
				checkCensusSearch(t, words, src, at, at+1)
			}
		}
	}
}

func TestCensusOfEveryPlace(t *testing.T) {
	checkCensus(t, []byte("\n"))
	for at := range PartSize + 1 {
		for _, rare := range []string{"\r\n", "\r", "\x80"} {
			checkCensus(t, append(append(bytes.Repeat([]byte("."), at), rare...), make([]byte, PartSize)...))
		}
	}
}
