package link

import (
	"github.com/zeebo/xxh3"

	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/item"
)

// merge gives the items of one thing their [item.Item.Whole].
func merge(p *page.Page, thing []*item.Item) {
	if len(thing) < 2 {
		return
	}
	whole := p.Items.New()
	*whole = *thing[0]
	whole.Types = nil
	for _, it := range thing {
		whole.Types = append(whole.Types, it.Types...)
		it.Merged = whole
	}
	whole.Types = page.Distinct(whole.Types)
	whole.Properties = union(p, thing, func(it *item.Item) []item.Property { return it.Properties })
	whole.Reverse = union(p, thing, func(it *item.Item) []item.Property { return it.Reverse })
}

// union gathers the items' values, less those that an earlier item has already given.
func union(p *page.Page, thing []*item.Item, properties func(*item.Item) []item.Property) []item.Property {
	type statement struct {
		name   string
		digest xxh3.Uint128
	}
	var grouper page.Grouper
	givenBy := map[statement]*item.Item{}
	for _, it := range thing {
		for _, property := range properties(it) {
			for i := range property.Values {
				v := &property.Values[i]
				s := statement{property.Name, digest(p, v)}
				if giver := givenBy[s]; giver == nil || giver == it {
					givenBy[s] = it
					grouper.AddAt(property.Name, property.Span, v)
				}
			}
		}
	}
	return grouper.Take(&p.Memory)
}

// digest is equal for values that say the same, as when a page repeats a whole block.
func digest(p *page.Page, v *item.Value) xxh3.Uint128 {
	if v.Kind != item.Nested {
		p.Work(len(v.Text))
		return xxh3.HashString128(v.Text)
	}
	const itemCost = 64
	var said []byte
	for it := range (&item.Document{Items: []*item.Item{v.Item}}).All() {
		before := len(said)
		said = appendMarked(said, 0, it.ID)
		said = appendProperties(said, it.Properties)
		said = appendProperties(said, it.Reverse)
		if !p.Work(itemCost + len(said) - before) {
			break
		}
	}
	return xxh3.Hash128(said)
}

func appendProperties(said []byte, properties []item.Property) []byte {
	for _, property := range properties {
		said = appendMarked(said, 1, property.Name)
		for _, v := range property.Values {
			said = appendMarked(said, 2, v.Text)
		}
	}
	return said
}

func appendMarked(said []byte, mark byte, text string) []byte {
	return append(append(said, mark), text...)
}
