package lint

import (
	"fmt"
	"slices"

	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/subject"
	"github.com/itemgraph/itemgraph/lint/internal/markup"
	"github.com/itemgraph/itemgraph/lint/internal/profile"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// The rule about a page that lists things whose features are for a page about one. Nothing that its items lack
// would help, so it gets one message, and one verdict for each feature.

// A listing is the things of one type that a page lists.
type listing struct {
	of    *schemaorg.Term
	count int
	// main has the offsets of the items of the one thing that the page is about, if it has others of the type too.
	main     map[int32]bool
	verdicts []profile.Verdict // the first for each feature
}

// addToListing reports whether a verdict is on one of the things of a listing, and if so takes it.
func (c *checker) addToListing(v profile.Verdict) bool {
	term := v.LostInListingOf()
	if term == nil {
		return false
	}
	l := c.listingOf(term)
	hasSameFeature := func(earlier profile.Verdict) bool { return earlier.Feature == v.Feature }
	if l.count > 0 && !slices.ContainsFunc(l.verdicts, hasSameFeature) {
		v.Gaps = nil
		l.verdicts = append(l.verdicts, v)
	}
	return l.count > 0
}

// listingOf has a count of 0 if the page is no listing of the type.
func (c *checker) listingOf(term *schemaorg.Term) *listing {
	for _, l := range c.listings {
		if l.of == term {
			return l
		}
	}
	l := &listing{of: term, main: map[int32]bool{}}
	if c.hasSeveral(term) {
		about := c.mainOfType(term.Name)
		l.count = about.Listed
		if about.Basis == subject.Items {
			for _, it := range slices.Concat(about.Own, about.Shared, about.Alternatives) {
				l.main[it.Whole().Span.Offset] = true
			}
		}
	}
	c.listings = append(c.listings, l)
	return l
}

// isCard reports whether some verdicts are on a card: a thing beside the one that the page is about,
// such as a related product. Its features are for a page about one thing, so its faults cost this page nothing.
func (c *checker) isCard(judged []profile.Verdict, walker *paths.Walker) bool {
	i := slices.IndexFunc(judged, func(v profile.Verdict) bool { return v.LostInListingOf() != nil })
	if i < 0 {
		return false
	}
	it := judged[i].Item
	main := c.listingOf(judged[i].LostInListingOf()).main
	if len(main) == 0 || main[it.Span.Offset] {
		return false
	}
	isVariant := walker.CountHolders(it, "hasVariant") > 0 || len(markup.Values(it, "isVariantOf")) > 0
	return !isVariant
}

func (c *checker) reportListing(l *listing) {
	problem := fmt.Sprintf("the page lists %s of type %s, and is not about one", counted(l.count, "thing"), l.of.Name)
	var titles []string
	for _, judged := range l.verdicts {
		v := c.verdictOf(judged)
		v.Qualifies = false
		v.Condition = ""
		v.Reasons = append(v.Reasons, problem)
		c.verdicts = append(c.verdicts, v)
		titles = append(titles, v.Title)
	}
	if len(titles) == 0 || !c.options.hasProfile() {
		return
	}
	span := l.verdicts[0].Item.Span
	about := l.of.Name + " listing"
	if !c.count(richResultIneligible, span, about) {
		return
	}
	c.keep(richResultIneligible, span, about, func() words {
		return words{
			problem,
			c.noResult(titles),
			"mark each up on a page of its own; or, if this page is about one of them, give that one the page's URL",
		}
	}, "The page lists several things of type "+l.of.Name)
}
