package pipeline

import (
	"slices"
	"sync"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/decode"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/item"
)

// Half of a typical page comes after its last item, and many pages have none.
// Names of tags and attributes have no escapes, so a search finds the last place that can matter.

// reachingBack are the tags that can change what came before them.
var reachingBack = []string{"<base", "<html", "<body"}

// syntaxWords are such that each syntax needs one of them in every tag that it reads.
var syntaxWords = map[item.Syntax][]string{
	item.Microdata: {"itemscope", "itemprop"},
	item.JSONLD:    {"+json", ";json"}, // some templates write the plus as a character reference
	item.Meta:      {"<meta", "<link"},
}

var searches = sync.OnceValue(func() (bySyntax [item.AllSyntaxes + 1]*scan.Words) {
	for syntaxes := range bySyntax {
		words := slices.Clone(reachingBack)
		for _, syntax := range []item.Syntax{item.Microdata, item.JSONLD, item.Meta} {
			if item.Syntax(syntaxes)&syntax != 0 {
				words = append(words, syntaxWords[syntax]...)
			}
		}
		bySyntax[syntaxes] = scan.NewWords(words...)
	}
	return bySyntax
})

// horizonOf returns an offset in the last tag that can matter, or -1 if the text has no items.
func horizonOf(text []byte, syntax item.Syntax) int {
	search := searches()[syntax&item.AllSyntaxes]
	word, last := search.Last(text)
	for at := last; word >= 0 && word < len(reachingBack); {
		word, at = search.LastBefore(text, at)
	}
	if word < 0 {
		return -1
	}
	return last
}

// Open decodes a page and builds as much of its tree as these syntaxes need, or
// with whole, all of it. It reports false if they need none.
func (r *Reader) Open(data []byte, encoding string, syntax item.Syntax, whole bool) (bool, error) {
	if err := r.Page.Check(data, encoding); err != nil {
		return false, err
	}
	last := horizonOf(data, syntax)
	if last < 0 && decode.KeepsASCII(data, encoding) {
		return false, nil
	}
	if moved := r.Page.Decode(data, encoding); moved {
		last = horizonOf(r.Page.Text(), syntax)
	}
	if whole {
		return true, r.Page.Parse(nil)
	}
	tree := &r.Page.Tree
	err := r.Page.Parse(&html.Horizon{Offset: last, WantsContent: isTextProperty})
	// An itemref can name any element.
	if err == nil && tree.Partial && slices.ContainsFunc(tree.Marked, func(id html.NodeID) bool { return tree.Attrs(id).Has(html.AttrItemref) }) {
		err = r.Page.Parse(nil)
	}
	return true, err
}

// isTextProperty errs towards yes. An item needs none of its content but the properties, which have all started.
func isTextProperty(attrs html.Attrs) bool {
	return !attrs.Has(html.AttrItemscope) && (attrs.Has(html.AttrItemprop) || attrs.Has(html.AttrItempropReverse))
}
