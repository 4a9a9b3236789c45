package microdata

import (
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/paths"
)

// The attributes of microdata. An element with any of them is [html.Marked].
var (
	AttrItemscope       = html.NewAttrKey("itemscope")
	AttrItemprop        = html.NewAttrKey("itemprop")
	AttrItempropReverse = html.NewAttrKey("itemprop-reverse")
	AttrItemtype        = html.NewAttrKey("itemtype")
	AttrItemid          = html.NewAttrKey("itemid")
	AttrItemref         = html.NewAttrKey("itemref")
)

// Needs say how much of a page the reader must see.
var Needs = page.Needs{
	Words:   []string{"itemscope", "itemprop"},
	Mark:    "item",
	Content: wantsContent,
	Whole:   hasItemref,
	Signs:   []string{"itemscope"},
}

// wantsContent is true of a property that may be text.
// An item needs none of its content but the properties, which have all started.
func wantsContent(open html.Open, _ page.Reading) bool {
	if open.Flags&html.Marked == 0 {
		return false
	}
	attrs := open.Attrs()
	return !attrs.Has(AttrItemscope) && (attrs.Has(AttrItemprop) || attrs.Has(AttrItempropReverse))
}

// hasItemref reports whether any element could matter, since an itemref can name any.
func hasItemref(p *page.Page) bool {
	return slices.ContainsFunc(p.Tree.Marked, func(id html.NodeID) bool { return p.Tree.Attrs(id).Has(AttrItemref) })
}

// MayFind looks only at the types.
func (r *Reader) MayFind(p *page.Page, clues *paths.Clues) bool {
	return slices.ContainsFunc(p.Tree.Marked, func(id html.NodeID) bool {
		types := p.Tree.Value(p.Tree.Attrs(id), AttrItemtype)
		return len(types) > 0 && (!p.Work(len(types)) || clues.MayBeType(string(types)))
	})
}
