package scan

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
)

// Words are what a [Census] searches for, in any ASCII letter case. They are safe to use from many goroutines.
type Words struct {
	list []string
	// Two goroutines may both make one of these, which does no harm.
	planned atomic.Pointer[filter]
	latest  atomic.Pointer[translation]
}

// The bounds of a list of words.
const (
	MostWords   = 64
	LongestWord = block
)

// NewWords takes words of three or more ASCII characters, in lower case and with no NUL. Those of five or more are
// quicker to find. It costs little, since their search is planned when it is first made.
func NewWords(list ...string) *Words {
	if len(list) > MostWords {
		panic("scan: too many words")
	}
	for _, word := range list {
		fits := gram <= len(word) && len(word) <= LongestWord
		if !fits || ASCIILength([]byte(word)) < len(word) || word != strings.ToLower(word) {
			panic(fmt.Sprintf("scan: cannot search for %q", word))
		}
	}
	return &Words{list: list}
}

// List returns the words, which searches give by their indexes. It must not be changed.
func (w *Words) List() []string { return w.list }

// In reports whether src holds any of the words.
func (w *Words) In(src []byte) bool {
	for range new(Census).Forward(w, src, 0, len(src)) {
		return true
	}
	return false
}

func (w *Words) filter() *filter {
	f := w.planned.Load()
	if f == nil {
		f = newFilter(w.list)
		w.planned.Store(f)
	}
	return f
}

// A translation gives the words of one list their indexes in another.
type translation struct {
	from       *Words
	indexes    [MostWords]int8 // -1 for a word that the other lacks
	isComplete bool            // it reaches every word of the other
}

// translationFrom remembers its last answer, since most programs take every census for the same words.
func (w *Words) translationFrom(from *Words) *translation {
	if t := w.latest.Load(); t != nil && t.from == from {
		return t
	}
	t := &translation{from: from, isComplete: true}
	for i, word := range from.list {
		t.indexes[i] = int8(slices.Index(w.list, word))
	}
	for _, word := range w.list {
		t.isComplete = t.isComplete && slices.Contains(from.list, word)
	}
	w.latest.Store(t)
	return t
}
