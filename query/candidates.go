package query

import (
	"cmp"
	"slices"

	"github.com/itemgraph/itemgraph/internal/text/wording"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A candidate is an item of a wanted type, with its place among the page's other items.
type candidate struct {
	item  *item.Item // whole
	rank  int        // of the first wanted type that it has
	place place
	name  string // as a [wording.Key]

	evidence
}

// A place says how an item is reached. An item that is reached in several ways has the highest.
type place uint8

const (
	inPassing place = iota // as a related product, a member of a list, a publisher and so on
	free                   // at the top, or inside what only frames it
	declared               // as a mainEntity
)

// candidates returns the items of the types, each thing with an identifier once, in page order.
func (w *Walker) candidates(types []Type) []*candidate {
	var found []*candidate
	byItem := map[*item.Item]*candidate{}
	for it := range (&item.Document{Items: topLevel(w.doc)}).All() {
		rank := slices.IndexFunc(types, func(t Type) bool { return t.Matches(it) && !t.wasRetired(it) })
		if rank < 0 {
			continue
		}
		whole := it.Whole()
		c := byItem[whole]
		if c == nil {
			const candidateCost = 1024
			if !w.Charge(candidateCost) || !w.lookAt(whole) {
				return nil
			}
			c = &candidate{item: whole, rank: rank, name: wording.Key(nameOf(whole))}
			byItem[whole] = c
			found = append(found, c)
		}
		c.place = max(c.place, w.places()[it])
	}
	slices.SortStableFunc(found, func(a, b *candidate) int { return byPlace(a.item, b.item) })
	return found
}

// wasRetired reports whether schema.org has since put an item's type elsewhere, as UserComments was once an Event.
func (t Type) wasRetired(it *item.Item) bool {
	term := schemaorg.Parse(it.Types[0], schemaorg.Type)
	return t.term != nil && term.IsA(t.term) && !term.Current().IsA(t.term.Current())
}

func nameOf(it *item.Item) string {
	return cmp.Or(it.Get("headline").Text, it.Get("name").Text, it.Get("title").Text)
}

// places returns the place of every item that is not there merely in passing.
func (w *Walker) places() map[*item.Item]place {
	if w.placed != nil {
		return w.placed
	}
	pending := slices.Clone(topLevel(w.doc))
	w.placed = make(map[*item.Item]place, len(pending))
	for _, it := range pending {
		w.placed[it] = free
	}
	for len(pending) > 0 {
		owner := pending[len(pending)-1]
		pending = w.placeValues(owner, pending[:len(pending)-1])
	}
	return w.placed
}

// placeValues places the items in an owner's properties, and appends those that had no place yet.
func (w *Walker) placeValues(owner *item.Item, pending []*item.Item) []*item.Item {
	isFrame := isFrame(owner)
	for _, p := range owner.Properties {
		given := placeBy(p.Name, isFrame, len(p.Values))
		for i := 0; i < len(p.Values) && given != inPassing; i++ {
			inner := p.Values[i].Item
			if inner == nil {
				continue
			}
			if w.placed[inner] == inPassing {
				pending = append(pending, inner)
			}
			w.placed[inner] = max(w.placed[inner], given)
		}
	}
	return pending
}

// placeBy returns the place that a property with so many values gives them.
func placeBy(property string, ofFrame bool, values int) place {
	switch property {
	case "mainEntity":
		if values == 1 {
			return declared
		}
		return free
	case "mainEntityOfPage", "mainContentOfPage", "itemReviewed", "itemOffered":
		return free
	case "publisher", "author", "creator", "provider", "copyrightHolder", "mentions", "isPartOf", "itemListElement":
		return inPassing
	}
	if ofFrame {
		return free
	}
	return inPassing
}

// isFrame reports whether an item stands for the page or the site, which authors wrap around anything.
func isFrame(it *item.Item) bool {
	return len(it.Types) == 0 || slices.ContainsFunc(it.Types, func(written string) bool {
		term := schemaorg.Parse(written, schemaorg.Type)
		return term != nil && (term.Name == "Blog" || term.Name == "WebSite" || term.IsA(schemaorg.Lookup("WebPage")))
	})
}
