package page

import (
	"iter"
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// Needs say how much of a page a reader must see. Half of a typical page comes after its last item,
// and many pages have none, so what no reader needs is never parsed.
type Needs struct {
	// Words are in lower case. A page with none of them has nothing for the reader, and after the
	// last one no element starts that it reads, except inside one whose content it wants.
	// Names of tags and attributes have no escapes, so a search finds those.
	Words []string
	// Mark, which only one reader can set, is [html.Options.Mark].
	Mark string
	// Confirm, if set, may rule out a word that starts at an offset, by the bytes around it.
	Confirm func(text []byte, at int, reading Reading) bool
	// Content, if set, reports whether the reader wants all the content of an element. It may err towards yes.
	Content func(html.Open, Reading) bool
	// Whole, if set, reports whether the start of the tree shows that the reader wants all of it.
	Whole func(*Page) bool
	// Everything, if set, reports whether in a reading the reader wants all of every page, whatever words it has.
	Everything func(Reading) bool

	// Signs are words that a page is unlikely to have unless the reader would find something.
	// They serve only to tell a user what was passed over.
	Signs []string
}

// ElementsWith yields, in tree order, the elements whose start tags have one of the words. It may yield others.
// It spares a reader from looking at the attributes of every element.
func (p *Page) ElementsWith(words *scan.Words) iter.Seq[html.NodeID] {
	return func(yield func(html.NodeID) bool) {
		hits := p.offsetsOf(words)
		if len(hits) == 0 {
			return
		}
		next := 0 // the first hit that is not before the last tag
		for id, node := range p.Tree.Elements(html.Root) {
			from := node.Source.From
			if next > 0 && hits[next-1] >= from || next < len(hits) && hits[next] < from {
				next, _ = slices.BinarySearch(hits, from)
			}
			holdsHit := next < len(hits) && hits[next] < node.Source.To
			takesLaterTags := node.Is(html.HTML) || node.Is(html.Body)
			if (holdsHit || takesLaterTags) && !yield(id) {
				return
			}
		}
	}
}

// offsetsOf returns where the words are in the tree's source, in rising order.
func (p *Page) offsetsOf(words *scan.Words) (hits []int32) {
	source := p.Tree.Source
	for word, at := words.Last(source); word >= 0; word, at = words.LastBefore(source, at) {
		hits = append(hits, int32(at))
	}
	slices.Reverse(hits)
	return hits
}
