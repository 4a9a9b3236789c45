package profile

import (
	"cmp"
	"slices"
	"strings"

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
	Type   string    // of the item that has the need
	Way    string    // the path to that item from the verdict's, with a dot after each step
	Span   item.Span // of that item, or of the value that will not do
	Names  []string  // of the properties, any one of which would do
	Called string    // if set, says better than Names what is lacking
	Unfit  bool      // there is a value, but it will not do
	Advice string    // on such a value, or ""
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
					verdicts = append(verdicts, Verdict{r.feature, n.item, term.Name, j.gapsOf(n.item, term, r.shape)})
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

func (j *judge) gapsOf(it *item.Item, term *schemaorg.Term, s *shape) []Gap {
	j.gaps = nil
	j.verdicts++
	if s != nil {
		j.check(place{item: it, shape: s, typeName: term.Name})
	}
	return j.gaps
}

// A place is an item where a verdict meets it.
type place struct {
	item   *item.Item
	shape  *shape
	way    string
	isLast bool // of a list

	typeName string // what to call it, if not by its first type
}

func (j *judge) check(at place) {
	key := shaped{at.item, at.shape}
	if j.visited[key] == j.verdicts || !j.page.Work(len(at.way)) {
		return
	}
	j.visited[key] = j.verdicts
	j.checkNeeds(at, Required, at.shape.Required)
	j.checkNeeds(at, Expected, at.shape.Expected)
	j.checkNeeds(at, Recommended, at.shape.Recommended)
	for _, p := range at.shape.Parts {
		j.checkPart(at, p)
	}
}

func (j *judge) checkNeeds(at place, level Level, needs []need) {
	for i := range needs {
		n := &needs[i]
		if n.exceptLast && at.isLast || !j.holds(n.when, n.unless, at.item) {
			continue
		}
		if gap, lacks := j.lacks(at, level, n); lacks {
			j.add(at, gap)
		}
	}
}

func (j *judge) lacks(at place, level Level, n *need) (gap Gap, lacks bool) {
	gap = Gap{Level: level, Span: at.item.Span, Names: n.names, Called: n.called}
	wanted := max(n.count, 1)
	isFaulty := false
	tally := func(name string, v *item.Value) bool {
		usable := j.page.Usable(name, v)
		isFaulty = isFaulty || !usable
		if usable && n.fits(v) {
			wanted--
		} else if !gap.Unfit {
			gap.Unfit = true
			gap.Span = v.Span
			gap.Names = endingIn(n.names, name)
			if usable {
				gap.Advice = n.form.advice
			}
		}
		return wanted > 0
	}
	j.visit(n.path, at.item, tally)
	j.visit(at.shape.Inherits, at.item, func(_ string, parent *item.Value) bool {
		return wanted > 0 && (parent.Item == nil || j.visit(n.path, parent.Item.Whole(), tally))
	})
	// A faulty value has had a message, which says all that a recommendation would.
	return gap, wanted > 0 && !(isFaulty && level == Recommended)
}

// endingIn narrows alternatives to the first that ends in a property.
func endingIn(names []string, property string) []string {
	for i, name := range names {
		if name[strings.LastIndexByte(name, '.')+1:] == property {
			return names[i : i+1]
		}
	}
	return names
}

func (j *judge) add(at place, gap Gap) {
	const gapCost = 512 // its memory, and that of its message
	gap.Way = at.way
	switch types := j.nodeOf(at.item).types; {
	case at.typeName != "":
		gap.Type = at.typeName
	case len(types) > 0:
		gap.Type = types[0].Name
	default:
		gap.Type = at.shape.Types[0].Name
	}
	if j.page.Work(gapCost) {
		j.gaps = append(j.gaps, gap)
	}
}

func (j *judge) checkPart(at place, p *part) {
	last := j.lastOf(p.Path, at.item)
	j.visit(p.Path, at.item, func(name string, v *item.Value) bool {
		switch s := j.shapeFor(p, name, v); {
		case s == nil:
			advice := "give an item of type " + p.shapes[len(p.shapes)-1].Types[0].Name
			j.add(at, Gap{Level: Required, Span: v.Span, Names: []string{name}, Unfit: true, Advice: advice})
		case v.Item != nil:
			way := at.way
			if name != "" {
				way += name + "."
			}
			j.check(place{item: v.Item.Whole(), shape: s, way: way, isLast: v == last})
		}
		return true
	})
}

// lastOf returns the value with the highest position, or else the last one.
func (j *judge) lastOf(p paths, it *item.Item) (last *item.Value) {
	highest := 0.0
	j.visit(p, it, func(_ string, v *item.Value) bool {
		position := 0.0
		if v.Item != nil {
			position, _ = markup.FirstNumber(v.Item, "position")
		}
		position = cmp.Or(position, highest)
		if position >= highest {
			last = v
			highest = position
		}
		return true
	})
	return last
}

// shapeFor returns the first of a part's shapes that takes a value, or nil.
func (j *judge) shapeFor(p *part, property string, v *item.Value) *shape {
	if v.Item != nil && len(v.Item.Whole().Types) == 0 {
		return p.shapes[len(p.shapes)-1]
	}
	for _, s := range p.shapes {
		if v.Item == nil && s.Text && j.page.Usable(property, v) || v.Item != nil && j.hasType(v.Item, s.Types) {
			return s
		}
	}
	return nil
}
