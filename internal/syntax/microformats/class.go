package microformats

import (
	"bytes"
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/item"
)

var attrClass = html.NewAttrKey("class")

// A root is what an element's classes say of the item that it starts. The zero root starts none.
type root struct {
	isModern bool
	isKnown  bool          // one of its modern classes has a published vocabulary
	classic  vocabularySet // empty if it is modern
}

func (r root) exists() bool { return r.isModern || r.classic != 0 }

// A prefix says how a property's value is read.
type prefix uint8

const (
	asText    prefix = iota // p-
	asURL                   // u-
	asTime                  // dt-
	asContent               // e-
)

var prefixes = [...]string{asText: "p-", asURL: "u-", asTime: "dt-", asContent: "e-"}

type property struct {
	prefix prefix
	name   string
}

// class returns an element's class attribute, which is good until another attribute is read.
func (r *Reader) class(node html.NodeID) []byte {
	class := r.tree.Value(r.tree.Attrs(node), attrClass)
	if !r.page.Work(len(class)) { // clones can repeat a long one
		return nil
	}
	return class
}

func rootOf(class []byte, reading page.Reading) (found root) {
	for token := range page.Tokens(class) {
		switch {
		case !startsAsRoot(token[0]):
		case isModernRoot(token, reading):
			found.isModern = true
			found.isKnown = found.isKnown || isKnownRoot(token)
		default:
			found.classic |= classicRoot(token)
		}
	}
	if found.isModern {
		found.classic = 0
	}
	return found
}

// startsAsRoot spares most classes the search among the vocabularies.
func startsAsRoot(c byte) bool { return c == 'h' || c == 'v' || c == 'a' || c == 'g' }

func isModernRoot(token []byte, reading page.Reading) bool {
	name, ok := bytes.CutPrefix(token, []byte("h-"))
	return ok && isName(name) && (reading.Strict || !isHeight(name))
}

// isName reports whether a class, less its prefix, is words in lower case between hyphens.
// The first of several words is a vendor's, and may have digits.
func isName(name []byte) bool {
	vendorEnd := bytes.IndexByte(name, '-')
	previous := byte('-')
	for i, c := range name {
		isLetter := 'a' <= c && c <= 'z'
		isDigit := '0' <= c && c <= '9'
		if !isLetter && !(isDigit && i < vendorEnd) && !(c == '-' && previous != '-') {
			return false
		}
		previous = c
	}
	return previous != '-'
}

// isHeight reports whether a name ends as the height classes of style sheets do, such as h-full and h-md-auto.
func isHeight(name []byte) bool {
	switch string(name[bytes.LastIndexByte(name, '-')+1:]) {
	case "auto", "dvh", "fit", "full", "lh", "lvh", "max", "min", "px", "screen", "svh":
		return true
	}
	return false
}

func isKnownRoot(token []byte) bool {
	switch string(token) {
	case "h-adr", "h-app", "h-card", "h-cite", "h-entry", "h-event", "h-feed", "h-geo", "h-item", "h-listing",
		"h-measure", "h-news", "h-product", "h-recipe", "h-resume", "h-review", "h-review-aggregate":
		return true
	}
	return false
}

func hasToken(list []byte, wanted string) bool {
	for token := range page.Tokens(list) {
		if string(token) == wanted {
			return true
		}
	}
	return false
}

func (r *Reader) addModernClaims(node html.NodeID, class []byte) {
	for token := range page.Tokens(class) {
		for i, written := range prefixes {
			name, ok := bytes.CutPrefix(token, []byte(written))
			if ok && isName(name) {
				r.addClaim(node, property{prefix(i), r.page.Strings.Of(name)})
			}
		}
	}
}

func (r *Reader) addClaim(node html.NodeID, p property) {
	const claimCost = 256 // about its memory, which clones and includes can multiply
	if r.page.Work(claimCost) {
		r.claims = append(r.claims, claim{property: p, node: node})
	}
}

// typesOf returns a root's types in alphabetical order.
func (r *Reader) typesOf(s *scope) []string {
	types := make([]string, 0, 4)
	for v := range s.classic.all() {
		types = append(types, v.itemType)
	}
	for token := range page.Tokens(r.class(s.node)) {
		if isModernRoot(token, r.Reading) && r.page.Spend(1, len(item.MicroformatProfile)+len(token)) {
			types = append(types, item.MicroformatProfile+string(token))
		}
	}
	slices.Sort(types)
	return r.page.Types.Clone(slices.Compact(types))
}
