// Package link joins what a page says of one thing in several places, by the thing's identifier.
//
// Items with the same identifier are namesakes. Templates often give one identifier, such as "#offer" or the
// page's URL, to things that are not the same. So namesakes are merged only where package subject finds
// no contradiction.
package link

import (
	"cmp"
	"slices"

	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/subject"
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

type linker struct {
	page       *page.Page
	byIdentity map[string]*namesakes
	owners     map[*item.Item]*item.Item
	comparer   subject.Comparer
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
	l := linker{page: p, byIdentity: byIdentity, owners: ownersOf(all)}
	var things [][]*item.Item
	for _, n := range shared {
		slices.SortStableFunc(n.items, byPlace)
		parted := l.part(n.items)
		n.reused = len(parted) > 1
		things = append(things, parted...)
	}
	l.point(all)
	for _, thing := range things {
		merge(p, thing) // after pointing, since it copies values
	}
}

func identity(it *item.Item) string { return cmp.Or(it.IRI, it.ID) }

func byPlace(a, b *item.Item) int { return cmp.Compare(a.Span.Offset, b.Span.Offset) }

// ownersOf returns the owner of each item that has an identifier and is of a sort that belongs to one thing only.
func ownersOf(all []*item.Item) map[*item.Item]*item.Item {
	owners := map[*item.Item]*item.Item{}
	for _, owner := range all {
		for _, p := range owner.Properties {
			for i := 0; i < len(p.Values) && subject.HasOneOwner(p.Name); i++ {
				if v := &p.Values[i]; v.Kind == item.Nested && identity(v.Item) != "" {
					owners[v.Item] = owner
				}
			}
		}
	}
	return owners
}

// areOtherOwners reports whether two owners are both known, and are two things.
func (l *linker) areOtherOwners(a, b *item.Item) bool {
	return a != nil && b != nil && l.comparer.Contradict(a, b)
}

// A mention is a value that names an identifier of the page.
type mention struct {
	value *item.Value
	of    *namesakes
	owner *item.Item // set if what it names can have no other
}

func (l *linker) point(all []*item.Item) {
	var mentions []mention
	for _, it := range all {
		mentions = l.appendMentions(mentions, it.Properties, it)
		mentions = l.appendMentions(mentions, it.Reverse, nil)
	}
	for _, m := range mentions {
		if meant := m.of.meantAt(m.value.Span.Offset); !l.areOtherOwners(m.owner, l.owners[meant]) {
			m.value.Item = meant
		}
	}
}

func (l *linker) appendMentions(mentions []mention, properties []item.Property, owner *item.Item) []mention {
	for _, p := range properties {
		for i := range p.Values {
			m := mention{value: &p.Values[i]}
			if m.value.Kind == item.URL || m.value.Kind == item.Reference {
				m.of = l.byIdentity[m.value.IRI()]
			}
			if m.of == nil {
				continue
			}
			if subject.HasOneOwner(p.Name) {
				m.owner = owner
			}
			m.of.noteMention(m.value.Span.Offset)
			mentions = append(mentions, m)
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
