package microformats

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
)

// A vocabularySet has a bit for each of the vocabularies.
type vocabularySet uint16

// reviewedItem is the class "item". Any list may have that, so it is a root only as the property of a review.
const reviewedItem vocabularySet = 1 << (len(vocabularies) - 1)

func (set vocabularySet) all() iter.Seq[*vocabulary] {
	return func(yield func(*vocabulary) bool) {
		for rest := set; rest != 0; rest &= rest - 1 {
			if !yield(&vocabularies[bits.TrailingZeros16(uint16(rest))]) {
				return
			}
		}
	}
}

// classicRoot returns the vocabulary that a class is the root of, if any.
func classicRoot(token []byte) vocabularySet {
	for i := range vocabularies {
		if string(token) == vocabularies[i].root {
			return 1 << i &^ reviewedItem
		}
	}
	return 0
}

// takesAsItem reports whether a member with these classes is the [reviewedItem] of a root.
func (r root) takesAsItem(class []byte) bool {
	reviews := classicRoot([]byte("hreview")) | classicRoot([]byte("hreview-aggregate"))
	return r.classic&reviews != 0 && hasToken(class, "item")
}

// addClassicClaims adds those of one member, each once.
func (r *Reader) addClassicClaims(set vocabularySet, node html.NodeID) {
	first := len(r.claims)
	for v := range set.all() {
		r.addMapped(node, r.class(node), v.classes, first)
		rel := r.tree.Value(r.tree.Attrs(node), html.AttrRel)
		if r.page.Work(len(rel)) {
			r.addMapped(node, rel, v.rels, first)
		}
	}
}

// addMapped adds a claim for each token that has a mapping, unless it is among the claims from first on.
func (r *Reader) addMapped(node html.NodeID, tokens []byte, mappings []mapping, first int) {
	for token := range page.Tokens(tokens) {
		for i := range mappings {
			m := &mappings[i]
			if string(token) != m.written {
				continue
			}
			p := property{m.prefix, cmp.Or(m.renamed, m.written)}
			if !slices.ContainsFunc(r.claims[first:], func(c claim) bool { return c.property == p }) {
				r.addClaim(node, p)
			}
		}
	}
}
