package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint/internal/profile"
)

// The rules that a profile adds, and its verdicts.

// NoProfile is a name for [Options.Profile] that means the same as "", for overriding another choice.
const NoProfile = "none"

// Profiles returns the names of the profiles.
func Profiles() []string { return profile.Names() }

// CheckProfile returns an error unless a name will do for [Options.Profile].
func CheckProfile(name string) error {
	_, err := profileNamed(name)
	return err
}

func profileNamed(name string) (*profile.Profile, error) {
	if name == "" || name == NoProfile {
		return nil, nil
	}
	return profile.Named(name)
}

// A Verdict says whether the markup of one item qualifies it for one feature.
type Verdict struct {
	Feature   string // a name that does not change, such as "product-snippet"
	Title     string // the feature's name for people
	Source    string // the address of the consumer's documentation
	Type      string // the item's
	Span      item.Span
	Qualifies bool
	Retired   bool     // the consumer no longer shows the feature, so nothing qualifies
	Condition string   // what else must be so for it to qualify, which the page cannot show; most often ""
	Reasons   []string // why it does not qualify; no more than ten

	Recommended []string // the recommended properties that it lacks, as paths from the item
}

const maxReasons = 10

func (c *checker) checkProfile() {
	if c.profile == nil || len(c.items) == 0 {
		return
	}
	walker := paths.NewWalker(c.doc, c.page.Limits)
	for judged := range c.profile.Judge(c.doc, walker, c.isUsable) {
		judged = slices.DeleteFunc(judged, c.addToListing)
		for _, v := range judged {
			c.verdicts = append(c.verdicts, c.verdictOf(v))
		}
		if len(judged) > 0 && c.options.hasProfile() {
			c.isLenient = c.isCard(judged, walker)
			c.reportItem(judged)
			c.isLenient = false
		}
		if !c.page.Poll() {
			return
		}
	}
	c.page.Stop(walker.Err())
	for _, l := range c.listings {
		c.reportListing(l)
	}
	slices.SortStableFunc(c.verdicts, func(a, b Verdict) int { return cmp.Compare(a.Span.Offset, b.Span.Offset) })
	if !c.options.hasProfile() {
		return // the verdicts are only for the page's standing
	}
	c.checkIndexing()
	qualifies := slices.ContainsFunc(c.verdicts, func(v Verdict) bool { return v.Qualifies })
	isListing := slices.ContainsFunc(c.listings, func(l *listing) bool { return l.count > 0 })
	hasNothingToMend := (qualifies || isListing) && !c.lacksRequired
	if hasNothingToMend {
		c.excuseHarmless()
	}
}

// A costlyGap is a gap, with the titles of the features that it costs.
type costlyGap struct {
	profile.Gap
	titles []string
}

type gapKey struct {
	offset  int32
	subject string
}

// reportItem gives one message for a gap that costs several features. The verdicts are all on one item.
func (c *checker) reportItem(judged []profile.Verdict) {
	var costly []*costlyGap
	byKey := map[gapKey]*costlyGap{}
	for _, v := range judged {
		if v.Feature.Retired {
			c.reportRetired(v)
		}
		for _, gap := range v.Gaps {
			if gap.Level == profile.Recommended {
				continue
			}
			key := gapKey{gap.Span.Offset, subjectOf(gap)}
			g := byKey[key]
			if g == nil {
				g = &costlyGap{Gap: gap}
				byKey[key] = g
				costly = append(costly, g)
			}
			g.Level = max(g.Level, gap.Level)
			g.Fix = cmp.Or(g.Fix, gap.Fix)
			g.titles = appendNew(g.titles, v.Feature.Title)
		}
	}
	for _, g := range costly {
		c.reportGap(g)
	}
	c.reportRecommended(judged, byKey)
}

func appendNew(list []string, text string) []string {
	if slices.Contains(list, text) {
		return list
	}
	return append(list, text)
}

func (c *checker) verdictOf(judged profile.Verdict) Verdict {
	f := judged.Feature
	v := Verdict{Feature: f.Name, Title: f.Title, Source: f.Source, Type: judged.Type, Span: judged.Item.Span}
	v.Retired = f.Retired
	if f.Retired {
		v.Reasons = []string{c.profile.Consumer + " has retired this feature"}
	} else if c.blocks.around(v.Span).broken {
		v.Reasons = []string{"its JSON-LD block is not valid JSON"}
	}
	const maxRecommended = 40
	for _, gap := range judged.Gaps {
		switch {
		case gap.Level == profile.Recommended && len(v.Recommended) < maxRecommended:
			v.Recommended = appendNew(v.Recommended, recommendationOf(gap))
		case gap.Level != profile.Recommended && len(v.Reasons) < maxReasons:
			v.Reasons = appendNew(v.Reasons, "the "+problemOf(gap))
		}
	}
	v.Qualifies = len(v.Reasons) == 0
	if v.Qualifies {
		v.Condition = judged.Provided
	}
	return v
}

// subjectOf names a gap for a baseline, and is the same for the same need in any feature.
func subjectOf(gap profile.Gap) string {
	return gap.Type + "." + strings.Join(gap.Names[:min(len(gap.Names), 1)], "")
}

func problemOf(gap profile.Gap) string {
	what := join(quoteAll(gap.Names), "or")
	if gap.Called != "" {
		what = gap.Called
	} else if gap.Unfit != nil {
		what = "usable " + what
	}
	return gap.Type + " has no " + what
}

// recommendationOf returns a gap's path from the verdict's item, or the words that stand for it.
func recommendationOf(gap profile.Gap) string {
	if gap.Called != "" {
		return gap.Called
	}
	// Comments on comments would give a path for each depth.
	steps := slices.Compact(strings.Split(gap.Way, "."))
	return strings.Join(steps, ".") + gap.Names[0]
}

func (c *checker) reportGap(g *costlyGap) {
	rule := richResultIneligible
	isCard := c.isLenient
	if g.Level == profile.Required {
		rule = richResultRequired
		c.lacksRequired = c.lacksRequired || !c.isLenient
	}
	c.add(rule, g.Span, subjectOf(g.Gap), func() words {
		fix := c.fixOf(g.Gap)
		if g.Level != profile.Required {
			fix += ", if the page should get that result"
		} else if isCard {
			fix += "; or remove this item's markup, since the page is about another"
		}
		return words{"this " + problemOf(g.Gap), c.noResult(g.titles), fix}
	})
}

// noResult is the effect of missing the features with these titles.
func (c *checker) noResult(titles []string) string {
	return fmt.Sprintf("%s gives it no rich result of this kind: %s", c.profile.Consumer, join(titles, "or"))
}

func (c *checker) fixOf(gap profile.Gap) string {
	switch {
	case gap.Unfit != nil && gap.Unfit.Kind == item.Nested && slices.Equal(gap.Names, []string{"item"}):
		return c.identifierFix(gap.Unfit.Item)
	case gap.Fix != "":
		return gap.Fix
	case gap.Unfit != nil && strings.TrimSpace(gap.Unfit.Text) == "" && gap.Unfit.Item == nil:
		return "fill it in" // the fix of an empty value offers to leave it out, which will not do here
	case gap.Unfit != nil:
		return cmp.Or(c.fixAt(gap.Span), "correct the value")
	case len(gap.Names) > 1:
		return "add one of them"
	}
	return "add " + quote(gap.Names[0])
}

// identifierFix says how to give an item the address of the page that it stands for.
func (c *checker) identifierFix(it *item.Item) string {
	for _, id := range c.tree.Marked {
		if c.tree.Nodes[id].Source.From != it.Span.Offset {
			continue
		}
		if href := c.tree.Attr(id, html.AttrHref); href != "" {
			return "add itemid=" + quote(href) + ", since the href of an element with itemscope is not read"
		}
	}
	return dialectOf(it).addAddress
}

// reportRecommended gives an item one message. Each property is a fault of its own, so that
// adding one does not make the rest new to a baseline.
func (c *checker) reportRecommended(judged []profile.Verdict, reported map[gapKey]*costlyGap) {
	const maxListed = 20
	span := judged[0].Item.Span
	typeName := judged[0].Type
	var lacking, phrases, titles []string
	for _, v := range judged {
		for _, gap := range v.Gaps {
			if gap.Level != profile.Recommended || reported[gapKey{gap.Span.Offset, subjectOf(gap)}] != nil {
				continue
			}
			what := recommendationOf(gap)
			if !c.count(richResultRecommended, span, typeName+"."+what) || len(lacking) == maxListed {
				continue
			}
			if gap.Called == "" {
				what = quote(what)
			}
			lacking = append(lacking, what)
			phrases = append(phrases, typeName+" has no "+what)
			titles = appendNew(titles, v.Feature.Title)
		}
	}
	if len(lacking) == 0 {
		return
	}
	c.keep(richResultRecommended, span, typeName+" "+strings.Join(lacking, " "), func() words {
		return words{
			fmt.Sprintf("this %s has no %s", typeName, join(lacking, "or")),
			fmt.Sprintf("%s recommends that for: %s", c.profile.Consumer, join(titles, "and")),
			"add what the page has a value for",
		}
	}, phrases...)
}

func (c *checker) reportRetired(v profile.Verdict) {
	c.add(richResultRetired, v.Item.Span, v.Feature.Name, func() words {
		return words{
			fmt.Sprintf("this %s is for a rich result that is retired: %s", v.Type, v.Feature.Title),
			"the markup does no harm, but " + c.profile.Consumer + " shows nothing for it",
			"keep it only if something else reads it",
		}
	})
}
