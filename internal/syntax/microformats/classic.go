package microformats

import (
	"bytes"
	"cmp"
	"iter"
	"math/bits"
	"slices"
	"sync"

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

// rootOfMember is [rootOf] for a member of this root, which may also be its [reviewedItem].
func (r root) rootOfMember(class []byte, reading page.Reading) root {
	member := rootOf(class, reading)
	for v := range r.classic.all() {
		if v.hasItem && !member.exists() && hasToken(class, "item") {
			member.classic = reviewedItem
		}
	}
	return member
}

// addClassicClaims adds those that a member makes by its class and its rel, each once.
func (r *Reader) addClassicClaims(set vocabularySet, node html.NodeID, class []byte) {
	first := len(r.claims)
	for v := range set.all() {
		r.addMapped(node, class, v.classes, first)
	}
	rel := r.tree.Value(r.tree.Attrs(node), html.AttrRel)
	if len(rel) == 0 || !r.page.Work(len(rel)) {
		return
	}
	for v := range set.all() {
		r.addMapped(node, rel, v.rels, first)
	}
}

// addMapped adds a claim for each token that has a mapping, unless it is among the claims from first on.
func (r *Reader) addMapped(node html.NodeID, tokens []byte, mappings []mapping, first int) {
	for token := range page.Tokens(tokens) {
		for i := range mappings {
			m := &mappings[i]
			if token[0] != m.written[0] || string(token) != m.written {
				continue
			}
			p := property{m.prefix, cmp.Or(m.renamed, m.written)}
			if !slices.ContainsFunc(r.claims[first:], func(c claim) bool { return c.property == p }) {
				r.addClaim(node, p)
			}
		}
	}
}

// classicNames has a bit for the [nameHash] of each class that a classic root heeds.
var classicNames = sync.OnceValue(func() (set *[nameHashes / 8]byte) {
	set = new([nameHashes / 8]byte)
	add := func(name string) { set[nameHash(name)/8] |= 1 << (nameHash(name) % 8) }
	for _, v := range vocabularies {
		add(v.root)
		for _, m := range v.classes {
			add(m.written)
		}
	}
	return set
})

const nameHashes = 4096

func nameHash[T string | []byte](name T) uint {
	return (uint(name[0])*961 + uint(name[len(name)-1])*31 + uint(len(name))) % nameHashes
}

// mayHaveClassicName rules out, in one pass, the many classes that are only for style.
func mayHaveClassicName(class []byte) bool {
	set := classicNames()
	for token := range page.Tokens(class) {
		hash := nameHash(token)
		if set[hash/8]&(1<<(hash%8)) != 0 || bytes.HasPrefix(token, []byte("h-")) {
			return true
		}
	}
	return false
}
