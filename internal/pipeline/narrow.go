package pipeline

import (
	"strings"
	"sync"

	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/syntax"
	"github.com/itemgraph/itemgraph/internal/syntax/jsonld"
)

// A narrowing tells which readers can give nothing of the types that a table wants.
type narrowing struct {
	doubted map[int]*scan.Words // by reader: those that it needs for the types, or nil if no page could do
	filter  *scan.Filter        // for those and the search of scripts; the survey's words would make it pass too much
}

type narrowingKey struct {
	readers readerSet
	types   string
}

var narrowings sync.Map

func narrowingFor(set readerSet, itemTypes []string) *narrowing {
	key := narrowingKey{set, strings.Join(itemTypes, " ")}
	n, ok := narrowings.Load(key)
	if !ok {
		n = newNarrowing(set, itemTypes)
		narrowings.Store(key, n)
	}
	return n.(*narrowing)
}

func newNarrowing(set readerSet, itemTypes []string) *narrowing {
	n := &narrowing{doubted: map[int]*scan.Words{}}
	searches := []*scan.Words{jsonld.ContextSearch()}
	for i, row := range syntax.Table {
		if !set.has(i) || row.Needs.WordsOfTypes == nil {
			continue
		}
		words := row.Needs.WordsOfTypes(itemTypes)
		if len(words) > scan.MostWords {
			continue
		}
		n.doubted[i] = nil
		if len(words) > 0 {
			n.doubted[i] = scan.NewWords(words...)
			searches = append(searches, n.doubted[i])
		}
	}
	n.filter = scan.NewFilter(searches...)
	return n
}

// narrow returns the wanted readers less those that can tell that a text has nothing of the types.
func (r *Run) narrow(text []byte, wanted readerSet, itemTypes []string) readerSet {
	n := narrowingFor(wanted, itemTypes)
	r.Page.Census.Reset(n.filter)
	r.Page.Census.Prepare(text)
	for reader, words := range n.doubted {
		if words == nil || !r.hasConfirmed(text, words, reader) {
			wanted &^= 1 << reader
		}
	}
	return wanted
}

func (r *Run) hasConfirmed(text []byte, words *scan.Words, reader int) bool {
	for _, at := range r.Page.Census.Backward(words, text, 0, len(text)) {
		if needsOf(reader).Confirm(text, at, r.Page.Reading) {
			return true
		}
	}
	return false
}
