package lint

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint/internal/profile"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// The rules about what a page had when its baseline was recorded, and has no longer.

// A Standing is what a page has to lose. Markup that is gone has no faults, so a baseline records this too.
type Standing struct {
	MainType  string   `json:"type,omitempty"`      // of the thing that the page is about, if there is one
	Qualifies []string `json:"qualifies,omitempty"` // the names of features, sorted
}

// standingProfile judges a page that has a baseline and no profile, so that a loss fails whichever is given.
const standingProfile = "google"

// wholePage is where a message goes that is about no part of it.
var wholePage = item.Span{Line: 1, Column: 1}

// changes are the titles of what a page has gained and lost since its baseline.
type changes struct{ gained, lost []string }

func (c *checker) checkStanding() {
	before := c.options.Known.standing
	hasNoUse := c.options.NoStanding && before == nil
	if !c.options.Known.isBaseline || hasNoUse {
		return
	}
	for _, v := range c.verdicts {
		if v.Qualifies {
			c.standing.Qualifies = appendNew(c.standing.Qualifies, v.Feature)
		}
	}
	slices.Sort(c.standing.Qualifies)
	if !c.options.NoStanding || !c.plainlyKeepsMainType(before.MainType) {
		c.checkMainType(before)
	}
	if before != nil {
		c.compareFeatures(before)
	}
}

// checkMainType is given nil if there is nothing to compare with.
func (c *checker) checkMainType(before *Standing) {
	mainType := c.mainType()
	if mainType != nil {
		c.standing.MainType = mainType.Name
	}
	if before != nil {
		c.compareMainType(before.MainType, mainType)
	}
}

// compareMainType lets a type become narrower, and lets a post gain a recipe that is now its main thing.
func (c *checker) compareMainType(before string, now *schemaorg.Term) {
	switch {
	case before == "" && now != nil:
		c.changes.gained = append(c.changes.gained, mainTitle(now.Name))
	case before == "" || now.IsA(schemaorg.Lookup(before)):
	case len(c.items) == 0 || len(c.mainOfType(before).Own) == 0:
		effect := "consumers find no main thing in it"
		if now != nil {
			effect = "consumers now take it to be about an item of type " + now.Name
		}
		problem := "this page is no longer about one item of type " + before
		c.reportLost(mainThingLost, wholePage, before, mainTitle(before), words{problem, effect, restore})
	}
}

func mainTitle(typeName string) string { return typeName + " as the main thing" }

func (c *checker) compareFeatures(before *Standing) {
	for _, f := range c.profile.Features {
		had := slices.Contains(before.Qualifies, f.Name)
		has := slices.Contains(c.standing.Qualifies, f.Name)
		switch {
		case has && !had:
			c.changes.gained = append(c.changes.gained, f.Title)
		case had && !has && !f.Retired:
			c.reportLostFeature(f)
		}
	}
}

func (c *checker) reportLostFeature(f *profile.Feature) {
	span, cause := wholePage, "the page has no markup for it"
	if i := slices.IndexFunc(c.verdicts, func(v Verdict) bool { return v.Feature == f.Name }); i >= 0 {
		span, cause = c.verdicts[i].Span, strings.Join(c.verdicts[i].Reasons, "; ")
	}
	c.reportLost(richResultLost, span, f.Name, f.Title, words{
		"this page no longer qualifies for a rich result: " + f.Title,
		c.profile.Consumer + " cannot show it, since " + cause,
		restore,
	})
}

const restore = "restore the markup, or accept the loss with --update-baseline"

// reportLost counts no fault, since a new baseline accepts a loss by no longer listing what was lost.
func (c *checker) reportLost(rule *Rule, span item.Span, subject, title string, w words) {
	if c.severityOf(rule) != Off {
		c.changes.lost = append(c.changes.lost, title)
		c.keep(rule, span, subject, func() words { return w }, "Lost: "+title)
	}
}

func (m *Message) isLoss() bool { return m.Rule == richResultLost.Name || m.Rule == mainThingLost.Name }
