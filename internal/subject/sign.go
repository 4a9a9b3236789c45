package subject

import (
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
)

// trySigns gives a basis to a page whose tags say what it is. A label alone does not outweigh a listing:
// many shops give og:type=product to their categories too.
func (p *Page) trySigns(s *Sought, found *Subject) {
	basis, tag := p.firmestSign(s)
	switch {
	case basis == NoBasis || found.Basis == TheSite: // whose tags are on every page too
	case basis == Label && found.Listed > 0:
	case seeks(s, "Article") && p.isLabelledProduct(): // whose dates are the product's, or a review's
	case basis == Label && p.WhyListing() != "":
		found.Why = fmt.Sprintf("Only %s speaks for one. %s", tag, p.WhyListing())
	default:
		why := fmt.Sprintf("No item is the page's main thing, but it has %s.", tag)
		*found = Subject{Basis: basis, Why: why}
	}
}

// firmestSign returns the basis that a sign gives, and its name.
func (p *Page) firmestSign(s *Sought) (basis Basis, name string) {
	if len(s.Signs) == 0 {
		return NoBasis, ""
	}
	starts := append([]*item.Item{nil}, p.companions(s.Companions, nil)...) // nil stands for the page
	for i := range s.Signs {
		sign := &s.Signs[i]
		if !slices.ContainsFunc(starts, func(start *item.Item) bool { return p.shows(sign, start) }) {
			continue
		}
		if len(sign.Values) == 0 {
			return Tags, sign.name()
		}
		basis = Label
		name = sign.name()
	}
	return basis, name
}

func (p *Page) shows(sign *Sign, start *item.Item) bool {
	isWanted := func(text string) bool {
		isText := func(wanted string) bool { return strings.EqualFold(wanted, text) }
		return len(sign.Values) == 0 || slices.ContainsFunc(sign.Values, isText)
	}
	findsAny := func(field query.Field) bool { return len(p.strings(field, start)) > 0 }
	return slices.ContainsFunc(p.strings(sign.Fields[0], start), isWanted) && every(sign.Fields[1:], findsAny)
}

func (sign *Sign) name() string {
	names := make([]string, len(sign.Fields))
	for i, field := range sign.Fields {
		names[i] = field.String()
	}
	return strings.Join(names, " and ")
}
