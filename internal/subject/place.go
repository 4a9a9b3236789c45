package subject

import (
	"slices"

	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/item"
)

// A place says how a page puts an item forward. An item that is reached in several ways has the highest.
type place uint8

const (
	mentioned place = iota // in passing: as a related product, a publisher, a venue and so on
	listed                 // as a member of a list
	free                   // at the top, or inside what only frames it, such as a WebPage
	declared               // as the one mainEntity
)

func (p *Page) placeOf(it *item.Item) place {
	if p.places != nil {
		return p.places[it]
	}
	pending := slices.Clone(paths.TopLevel(p.doc))
	p.places = make(map[*item.Item]place, len(pending))
	for _, top := range pending {
		p.places[top] = free
	}
	for len(pending) > 0 {
		owner := pending[len(pending)-1]
		pending = p.placeValues(owner, pending[:len(pending)-1])
	}
	return p.places[it]
}

// placeValues places the items in an owner's properties, and appends those that rose. None rises more than thrice.
func (p *Page) placeValues(owner *item.Item, pending []*item.Item) []*item.Item {
	isFrame := len(owner.Types) == 0 || p.Is(owner, "WebPage", "WebSite", "Blog")
	for i := range owner.Properties {
		property := &owner.Properties[i]
		given := placeBy(property, p.places[owner], isFrame)
		for j := 0; j < len(property.Values) && given > mentioned; j++ {
			if inner := property.Values[j].Item; inner != nil && p.places[inner] < given {
				p.places[inner] = given
				pending = append(pending, inner)
			}
		}
	}
	return pending
}

func placeBy(property *item.Property, ofOwner place, ownerIsFrame bool) place {
	ofOwner = min(ofOwner, free)
	switch property.Name {
	case "mainEntity":
		if len(property.Values) == 1 && ofOwner == free {
			return declared
		}
		return ofOwner
	case "mainEntityOfPage", "mainContentOfPage", "itemReviewed", "itemOffered":
		return ofOwner
	case "itemListElement", "item":
		return listed
	case "publisher", "author", "creator", "provider", "copyrightHolder", "mentions", "isPartOf":
		return mentioned
	}
	if ownerIsFrame {
		return ofOwner
	}
	return mentioned
}
