// Package link joins what a page says of one thing in several places, by the thing's identifier.
package link

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/item"
)

// Run points each URL and reference at the item that has its identifier, and
// gives the items that share an identifier their merged form.
func Run(p *page.Page) {
	if !slices.ContainsFunc(p.Items.Made(), func(it *item.Item) bool { return identity(it) != "" }) {
		return
	}
	var all []*item.Item
	var first map[string]*item.Item
	var namesakes map[string][]*item.Item
	for it := range p.Doc.All() {
		all = append(all, it)
		id := identity(it)
		switch {
		case id == "":
		case first == nil:
			first, namesakes = map[string]*item.Item{id: it}, map[string][]*item.Item{}
		case first[id] == nil:
			first[id] = it
		default:
			namesakes[id] = append(namesakes[id], it)
		}
	}
	if first == nil {
		return
	}
	for _, it := range all {
		point(it.Properties, first)
		point(it.Reverse, first)
	}
	for id, others := range namesakes {
		mergeByName(p, append([]*item.Item{first[id]}, others...))
	}
}

func identity(it *item.Item) string { return cmp.Or(it.IRI, it.ID) }

func point(properties []item.Property, items map[string]*item.Item) {
	for _, p := range properties {
		for i := range p.Values {
			if v := &p.Values[i]; v.Kind == item.URL || v.Kind == item.Reference {
				v.Item = items[v.IRI()]
			}
		}
	}
}

// mergeByName keeps apart the items that have different names or types. Templates
// often give one identifier, such as the page's URL, to things that are not the same.
func mergeByName(p *page.Page, items []*item.Item) {
	type key struct{ name, firstType string }
	keyOf := func(it *item.Item) key {
		k := key{name: it.Get("name").Text}
		if len(it.Types) > 0 {
			k.firstType = it.Types[0][strings.LastIndexByte(it.Types[0], '/')+1:]
		}
		return k
	}
	// What an item leaves unsaid is taken from the first that agrees with it.
	fullest := map[key]key{}
	for _, it := range items {
		k := keyOf(it)
		for _, partial := range []key{{}, {name: k.name}, {firstType: k.firstType}} {
			if known := fullest[partial]; known.name == "" && k.name != "" || known == (key{}) {
				fullest[partial] = k
			}
		}
	}
	groups := map[key][]*item.Item{}
	for _, it := range items {
		k := keyOf(it)
		if k.name == "" || k.firstType == "" {
			k = fullest[k]
		}
		groups[k] = append(groups[k], it)
	}
	for _, group := range groups {
		if len(group) > 1 {
			merge(p, group)
		}
	}
}

func merge(p *page.Page, group []*item.Item) {
	whole := *group[0]
	whole.Types = nil
	for _, it := range group {
		whole.Types, it.Merged = append(whole.Types, it.Types...), &whole
	}
	whole.Types = page.Distinct(whole.Types)
	whole.Properties = union(p, group, func(it *item.Item) []item.Property { return it.Properties })
	whole.Reverse = union(p, group, func(it *item.Item) []item.Property { return it.Reverse })
}

// union gathers the items' values, less those that an earlier item has already given.
func union(p *page.Page, group []*item.Item, properties func(*item.Item) []item.Property) []item.Property {
	type statement struct {
		name string
		text [sha256.Size]byte
	}
	var grouper page.Grouper
	givenBy := map[statement]*item.Item{}
	for _, it := range group {
		for _, property := range properties(it) {
			for i := range property.Values {
				v := &property.Values[i]
				s := statement{property.Name, digest(p, v)}
				if giver := givenBy[s]; giver == nil || giver == it {
					givenBy[s] = it
					grouper.Add(property.Name, v)
				}
			}
		}
	}
	return grouper.Take(&p.Memory)
}

// digest is equal for values that say the same, as when a page repeats a whole block.
func digest(p *page.Page, v *item.Value) [sha256.Size]byte {
	said := []byte(v.Text)
	if v.Kind == item.Nested {
		for it := range (&item.Document{Items: []*item.Item{v.Item}}).All() {
			said = append(append(said, 0), it.ID...)
			for _, property := range slices.Concat(it.Properties, it.Reverse) {
				said = append(append(said, 1), property.Name...)
				for _, inner := range property.Values {
					said = append(append(said, 2), inner.Text...)
				}
			}
			const itemCost = 64
			if !p.Work(itemCost) || len(said) > p.Room() {
				break
			}
		}
	}
	p.Work(len(said))
	return sha256.Sum256(said)
}
