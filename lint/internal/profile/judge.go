package profile

import (
	"slices"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint/internal/markup"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A Page is what judging needs to know besides the items.
type Page interface {
	// Usable reports whether a value of a property has no fault that keeps a consumer from using it.
	Usable(property string, v *item.Value) bool
	// Work counts work, and reports whether it may go on.
	Work(cost int) bool
}

// A Verdict is what one item lacks for one feature.
type Verdict struct {
	Feature *Feature
	Item    *item.Item
	Type    string // the one by which the feature is for the item
	Gaps    []Gap
	// Provided is what else must be so, which the markup cannot show, or "".
	Provided string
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

// A node is what is known of an item besides its properties.
type node struct {
	item     *item.Item
	types    []*schemaorg.Term
	top      bool
	mentions []mention
}

// A mention says that another item has this one as a value.
type mention struct {
	by       *item.Item
	property string
}

type judge struct {
	page  Page
	nodes map[*item.Item]*node // by the whole item
	order []*node

	gaps     []Gap          // of the verdict in hand
	verdicts int            // so far
	visited  map[shaped]int // the number of the last verdict that judged each
}

// shaped is an item under a shape. Each is judged once in a verdict, since parts may be shared or form a cycle.
type shaped struct {
	item  *item.Item
	shape *shape
}

// Judge returns a verdict for each item and each feature that is for it. All is every item of the document.
func (p *Profile) Judge(doc *item.Document, all []*item.Item, page Page) (verdicts []Verdict) {
	j := &judge{page: page, nodes: make(map[*item.Item]*node, len(all)), visited: map[shaped]int{}}
	for _, it := range all {
		j.noteMentions(it)
	}
	for _, it := range doc.Items {
		j.nodeOf(it).top = true
	}
	for _, n := range j.order {
		first := len(verdicts)
		for _, term := range n.types {
			for _, r := range p.rootsFor(term) {
				isSameFeature := func(v Verdict) bool { return v.Feature == r.feature }
				if !slices.ContainsFunc(verdicts[first:], isSameFeature) && j.isFor(r, n) {
					gaps := j.gapsOf(n.item, term, r.shape)
					verdicts = append(verdicts, Verdict{r.feature, n.item, term.Name, gaps, r.Provided})
				}
			}
		}
	}
	return verdicts
}

func (j *judge) nodeOf(it *item.Item) *node {
	whole := it.Whole()
	n := j.nodes[whole]
	if n == nil {
		n = &node{item: whole, types: markup.Types(whole)}
		j.nodes[whole] = n
		j.order = append(j.order, n)
	}
	return n
}

func (j *judge) noteMentions(it *item.Item) {
	own := j.nodeOf(it)
	for _, p := range it.Properties {
		for i := range p.Values {
			if other := p.Values[i].Item; other != nil && other.Whole() != own.item {
				n := j.nodeOf(other)
				n.mentions = append(n.mentions, mention{own.item, p.Name})
			}
		}
	}
	for _, p := range it.Reverse {
		for i := range p.Values {
			if other := p.Values[i].Item; other != nil {
				own.mentions = append(own.mentions, mention{other.Whole(), p.Name})
			}
		}
	}
}

func (j *judge) hasType(it *item.Item, types []schemaType) bool {
	return slices.ContainsFunc(j.nodeOf(it).types, func(term *schemaorg.Term) bool { return isAny(term, types) })
}

func (j *judge) isFor(r *root, n *node) bool {
	return j.page.Work(len(n.mentions)) && r.takesPlace(n) && j.holds(r.When, r.Unless, n.item)
}

func (r *root) takesPlace(n *node) bool {
	inPassing := 0
	for _, m := range n.mentions {
		isNamed := func(name string) bool { return markup.IsNamed(m.property, name) }
		if slices.ContainsFunc(r.Under, isNamed) || !r.Nested && isNamed("mainEntity") {
			return true
		}
		if slices.ContainsFunc(r.NotJust, isNamed) {
			inPassing++
		}
	}
	isJustMentioned := inPassing > 0 && inPassing == len(n.mentions)
	return !isJustMentioned && (r.Anywhere || n.top && !r.Nested)
}

func (j *judge) holds(when, unless paths, it *item.Item) bool {
	return (when == nil || j.has(when, it)) && (unless == nil || !j.has(unless, it))
}
