package paths

import (
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// backlinks lead from each item of a document to its holders, which are the items that have it as a value.
// They are kept by property, so a look at one does not pass the thousands that another may have.
type backlinks struct {
	byProperty map[backlink][]item.Value
	counts     map[*item.Item]int
}

type backlink struct {
	held     *item.Item
	property *schemaorg.Term
}

func (w *Walker) backlinks() *backlinks {
	if w.links != nil {
		return w.links
	}
	w.links = &backlinks{map[backlink][]item.Value{}, map[*item.Item]int{}}
	if w.doc == nil {
		return w.links
	}
	for it := range (&item.Document{Items: TopLevel(w.doc)}).All() {
		for _, p := range it.Properties {
			for i := range p.Values {
				w.links.add(it, p.Name, p.Values[i].Item)
			}
		}
		for _, p := range it.Reverse {
			for i := range p.Values {
				w.links.add(p.Values[i].Item, p.Name, it)
			}
		}
	}
	return w.links
}

func (b *backlinks) add(holder *item.Item, property string, held *item.Item) {
	holder, held = holder.Whole(), held.Whole()
	if holder == nil || held == nil || holder == held {
		return
	}
	if term := schemaorg.Parse(property, schemaorg.Property); term != nil {
		key := backlink{held, term}
		b.byProperty[key] = append(b.byProperty[key], placedValueOf(holder))
	}
	b.counts[held]++
}

func (w *Walker) holders(it *item.Item, property string) []item.Value {
	return w.backlinks().byProperty[backlink{it.Whole(), schemaorg.Find(property, schemaorg.Property)}]
}

// CountHolders returns how often other items of the document have an item as a value of a property of schema.org.
func (w *Walker) CountHolders(it *item.Item, property string) int {
	return len(w.holders(it, property))
}

// CountAllHolders is [Walker.CountHolders] for any property.
func (w *Walker) CountAllHolders(it *item.Item) int { return w.backlinks().counts[it.Whole()] }
