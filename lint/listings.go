package lint

import (
	"fmt"
	"slices"

	"github.com/itemgraph/itemgraph/lint/internal/profile"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// The rule about a page that lists things whose features are for a page about one. Nothing that its items lack
// would help, so it gets one message, and one verdict for each feature.

// A listing is the things of one type that a page lists.
type listing struct {
	of       *schemaorg.Term
	count    int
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
	l := &listing{of: term, count: c.countListed(term)}
	c.listings = append(c.listings, l)
	return l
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
	subject := l.of.Name + " listing"
	if !c.count(richResultIneligible, span, subject) {
		return
	}
	c.keep(richResultIneligible, span, subject, func() words {
		return words{
			problem,
			c.noResult(titles),
			"mark each up on a page of its own; or, if this page is about one of them, give that one the page's URL",
		}
	}, "The page lists several things of type "+l.of.Name)
}
