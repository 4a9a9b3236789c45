package subject

import (
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
)

// Sought says what sort of thing to look for. Only its Types are needed.
type Sought struct {
	Types []query.Type // the preferred one first; with none, the subject is the page itself
	// Companions are types that pages set beside the thing although they belong inside it, as an Offer does.
	Companions      []query.Type
	Variants, Group *query.Field  // from a group to its variants, and back
	Needs           []query.Field // an item counts only if each of these finds something
	Same            []query.Field // and only if all of these find the same text
	Signs           []Sign
	// Sitewide says that a site describes its own thing of this sort on every page, as it does its business.
	Sitewide bool
	// Fallback is a second choice, such as microformats. Themes write those for every teaser and commenter,
	// so they never compete with the Types.
	Fallback *Sought

	except []query.Type
}

// A Sign is how a page with no items of the types says that it is about such a thing, as by a tag.
type Sign struct {
	Fields []query.Field // each must find something, in the page or in a companion
	Values []string      // for the first field; any will do if there are none
}

// A Subject is what one row is about.
type Subject struct {
	Basis Basis
	Why   string // a sentence that says why it is this, or why there is none
	// Listed is how many things the page has, if it is a listing of them.
	Listed int

	Own    []*item.Item // the most trusted first
	Shared []*item.Item // what it inherits from: its group, and its companions
	// Alternatives are its other sizes or dates, where the page gives each as an item and singles out none.
	Alternatives []*item.Item
	IsGroup      bool // the Alternatives are its variants
	IsVariant    bool
	// Named are the offers or variants that the page's address names, and PassedOver are the others.
	Named, PassedOver map[*item.Item]bool

	// IsMain says that the page's tags describe it too. The variants of a main group share only its Links.
	IsMain, SharesLinks bool

	Group    *Subject // in a list of every thing: the group of this variant, which all of them share
	Fallback *Subject // the same thing as [Sought.Fallback] describes it

	thing *thing
}

// A Basis is what shows that a page has a subject. A greater one is firmer.
type Basis uint8

// The bases.
const (
	NoBasis     Basis = iota
	ThePage           // the page itself was sought
	TheSite           // the thing is the site's own, and the page is about something else
	Label             // the page has only a tag such as og:type, which templates give to any page
	Microformat       // the fallback
	Tags              // a tag with a value, such as a price or a date of publication
	Items
)

// qualifies reports whether an item says enough to be a thing of the sort.
func (p *Page) qualifies(it *item.Item, s *Sought) bool {
	for _, field := range s.Needs {
		if len(p.strings(field, it)) == 0 {
			return false
		}
	}
	var first string
	for i, field := range s.Same {
		texts := p.strings(field, it)
		if len(texts) == 0 {
			return false
		}
		if i > 0 && texts[0] != first {
			return false
		}
		first = texts[0]
	}
	return true
}
