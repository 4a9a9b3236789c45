package profile

import (
	"iter"
	"slices"

	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint/internal/markup"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// Usable reports whether a value of a property has no fault that keeps a consumer from using it.
type Usable func(property string, v *item.Value) bool

// A Verdict is what one item lacks for one feature.
type Verdict struct {
	Feature *Feature
	Item    *item.Item
	Type    string // the one by which the feature is for the item
	Gaps    []Gap
	// Provided is what else must be so, which the markup cannot show, or "".
	Provided string
}

// LostInListingOf returns the type of thing that a page must not list several of for the verdict to hold, or nil.
func (v *Verdict) LostInListingOf() *schemaorg.Term {
	for _, t := range v.Feature.OnePerPage {
		if paths.IsA(v.Item, t.Term) {
			return t.Term
		}
	}
	return nil
}

// A Level says how much a need matters.
type Level uint8

// The levels.
const (
	Recommended Level = iota
	Expected          // required, but a page without it may well not be meant for the feature
	Required
)

// A Gap is a need that an item, or one of its parts, does not meet.
type Gap struct {
	Level  Level
	Type   string      // of the item that has the need
	Way    string      // the path to that item from the verdict's, with a dot after each step
	Span   item.Span   // of that item, or of the value that will not do
	Names  []string    // of the properties, any one of which would do
	Called string      // if set, says better than Names what is lacking
	Unfit  *item.Value // the value that is there but will not do, or nil
	Fix    string      // what to do, unless that is to add the property or to mend a fault of the value
}

type judge struct {
	walker *paths.Walker
	usable Usable
	types  map[string][]*schemaorg.Term // by the URL, for items of one type

	gaps     []Gap          // of the verdict in hand
	verdicts int            // so far
	visited  map[shaped]int // the number of the last verdict that judged each
}

// shaped is an item under a shape. Each is judged once in a verdict, since parts may be shared or form a cycle.
type shaped struct {
	item  *item.Item
	shape *shape
}

// Judge yields the verdicts on each item of a document that some feature is for, one for each such feature.
// They count for nothing if the walker, which must be the document's, ends with an error.
func (p *Profile) Judge(doc *item.Document, walker *paths.Walker, usable Usable) iter.Seq[[]Verdict] {
	return func(yield func([]Verdict) bool) {
		j := &judge{
			walker:  walker,
			usable:  usable,
			types:   map[string][]*schemaorg.Term{},
			visited: map[shaped]int{},
		}
		isTop := make(map[*item.Item]bool, len(doc.Items))
		for _, it := range doc.Items {
			isTop[it.Whole()] = true
		}
		isJudged := map[*item.Item]bool{}
		for it := range doc.All() {
			whole := it.Whole()
			if isJudged[whole] {
				continue
			}
			verdicts := j.verdictsOn(p, whole, isTop[whole])
			if len(verdicts) > 0 || whole != it { // any other is seldom met again, and most items are such
				isJudged[whole] = true
			}
			if len(verdicts) > 0 && !yield(verdicts) {
				return
			}
		}
	}
}

func (j *judge) verdictsOn(p *Profile, it *item.Item, isTop bool) (verdicts []Verdict) {
	for _, term := range j.typesOf(it) {
		for _, r := range p.rootsFor(term) {
			isJudged := slices.ContainsFunc(verdicts, func(v Verdict) bool { return v.Feature == r.feature })
			if !isJudged && j.holds(r.When, r.Unless, it) && j.standsRight(r, it, isTop) {
				verdicts = append(verdicts, Verdict{r.feature, it, term.Name, j.gapsOf(it, term, r.shape), r.Provided})
			}
		}
	}
	return verdicts
}

func (j *judge) typesOf(it *item.Item) []*schemaorg.Term {
	whole := it.Whole()
	if len(whole.Types) != 1 {
		return markup.Types(whole)
	}
	types, isKnown := j.types[whole.Types[0]]
	if !isKnown {
		types = markup.Types(whole)
		j.types[whole.Types[0]] = types
	}
	return types
}

func (j *judge) hasType(it *item.Item, types []schemaType) bool {
	return slices.ContainsFunc(j.typesOf(it), func(term *schemaorg.Term) bool { return isAny(term, types) })
}

// standsRight reports whether an item has a place in the page that a root is for.
func (j *judge) standsRight(r *root, it *item.Item, isTop bool) bool {
	isInPlace := r.Anywhere || (isTop && !r.Nested)
	if isInPlace && !j.isOnlyUnder(it, r.NotJust) {
		return true
	}
	isUnder := func(property string) bool { return j.walker.CountHolders(it, property) > 0 }
	isMainEntity := !r.Nested && isUnder("mainEntity")
	return isMainEntity || slices.ContainsFunc(r.Under, isUnder)
}

func (j *judge) isOnlyUnder(it *item.Item, properties []string) bool {
	holders := 0
	for _, property := range properties {
		holders += j.walker.CountHolders(it, property)
	}
	return holders > 0 && holders == j.walker.CountAllHolders(it)
}

func (j *judge) holds(when, unless field, it *item.Item) bool {
	isMet := !when.isSet() || j.has(when, it)
	return isMet && !j.has(unless, it)
}

func (j *judge) has(f field, it *item.Item) bool {
	return !j.walker.Visit(f.Field, it, func(string, *item.Value) bool { return false })
}
