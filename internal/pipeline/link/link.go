// Package link joins what a page says of one thing in several places, by the thing's identifier.
//
// Items with the same identifier are namesakes. Templates often give one identifier, such as "#offer" or the
// page's URL, to things that are not the same. So namesakes are merged only where they do not contradict each other.
package link

import (
	"cmp"
	"slices"

	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/item"
)

// namesakes are the items with one identifier.
type namesakes struct {
	items  []*item.Item // in page order
	reused bool         // they are not all one thing
	// firstMention is the offset of the first value that names the identifier.
	firstMention int32
	mentioned    bool
}

// Run points each URL and reference at the item that has its identifier,
// and gives the items that share an identifier their merged form.
func Run(p *page.Page) {
	if !slices.ContainsFunc(p.Items.Made(), func(it *item.Item) bool { return identity(it) != "" }) {
		return
	}
	all := slices.Collect(p.Doc.All())
	byIdentity := map[string]*namesakes{}
	var shared []*namesakes
	for _, it := range all {
		id := identity(it)
		if id == "" {
			continue
		}
		n := byIdentity[id]
		if n == nil {
			n = new(namesakes)
			byIdentity[id] = n
		}
		n.items = append(n.items, it)
		if len(n.items) == 2 {
			shared = append(shared, n)
		}
	}
	var things [][]*item.Item
	for _, n := range shared {
		slices.SortStableFunc(n.items, byPlace)
		parted := part(p, n.items)
		n.reused = len(parted) > 1
		things = append(things, parted...)
	}
	point(all, byIdentity)
	for _, thing := range things {
		merge(p, thing) // after pointing, since it copies values
	}
}

func identity(it *item.Item) string { return cmp.Or(it.IRI, it.ID) }

func byPlace(a, b *item.Item) int { return cmp.Compare(a.Span.Offset, b.Span.Offset) }

// A mention is a value that names an identifier of the page.
type mention struct {
	value *item.Value
	of    *namesakes
}

func point(all []*item.Item, byIdentity map[string]*namesakes) {
	var mentions []mention
	for _, it := range all {
		mentions = appendMentions(mentions, it.Properties, byIdentity)
		mentions = appendMentions(mentions, it.Reverse, byIdentity)
	}
	for _, m := range mentions {
		m.value.Item = m.of.meantAt(m.value.Span.Offset)
	}
}

func appendMentions(mentions []mention, properties []item.Property, byIdentity map[string]*namesakes) []mention {
	for _, p := range properties {
		for i := range p.Values {
			v := &p.Values[i]
			if v.Kind != item.URL && v.Kind != item.Reference {
				continue
			}
			if n := byIdentity[v.IRI()]; n != nil {
				n.noteMention(v.Span.Offset)
				mentions = append(mentions, mention{v, n})
			}
		}
	}
	return mentions
}

func (n *namesakes) noteMention(offset int32) {
	if !n.mentioned || offset < n.firstMention {
		n.firstMention = offset
		n.mentioned = true
	}
}

// meantAt returns the item that a mention at an offset means. A template that reuses an identifier writes its
// parts in the same order each time, so if the first mention comes before the first item, each means the next.
func (n *namesakes) meantAt(offset int32) *item.Item {
	if !n.reused {
		return n.items[0]
	}
	next, _ := slices.BinarySearchFunc(n.items, offset, func(it *item.Item, offset int32) int {
		return cmp.Compare(it.Span.Offset, offset)
	})
	if n.firstMention < n.items[0].Span.Offset {
		return n.items[min(next, len(n.items)-1)]
	}
	return n.items[max(next-1, 0)]
}
