package profile

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint/internal/markup"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// Finding what an item and its parts lack for a shape.

func (j *judge) gapsOf(it *item.Item, term *schemaorg.Term, s *shape) []Gap {
	j.gaps = nil
	j.verdicts++
	if s != nil {
		j.check(place{item: it, shape: s, typeName: term.Name})
	}
	return j.gaps
}

// A place is an item, with the shape that it must have and the path to it from the verdict's item.
type place struct {
	item   *item.Item
	shape  *shape
	way    string
	isLast bool // of a list

	typeName string // what to call it, if not by its first type
}

func (j *judge) check(at place) {
	key := shaped{at.item, at.shape}
	if j.visited[key] == j.verdicts || !j.walker.Charge(len(at.way)) {
		return
	}
	j.visited[key] = j.verdicts
	j.checkNeeds(at, Required, at.shape.Required)
	j.checkNeeds(at, Expected, at.shape.Expected)
	j.checkNeeds(at, Recommended, at.shape.Recommended)
	for _, p := range at.shape.Parts {
		if !p.Alternative {
			j.checkPart(at, p)
		}
	}
	j.checkAlternatives(at)
}

// checkAlternatives drops the gaps of faulty alternatives where one is sound. A product with a good review and
// a bad one still gets its snippet.
func (j *judge) checkAlternatives(at place) {
	first := len(j.gaps)
	hasEnough := j.has(at.shape.Enough, at.item)
	for _, p := range at.shape.Parts {
		if p.Alternative && j.checkPart(at, p) {
			hasEnough = true
		}
	}
	if hasEnough {
		kept := slices.DeleteFunc(j.gaps[first:], disqualifies)
		j.gaps = j.gaps[:first+len(kept)]
	}
}

func disqualifies(gap Gap) bool { return gap.Level != Recommended }

func (j *judge) checkNeeds(at place, level Level, needs []need) {
	for i := range needs {
		n := &needs[i]
		if !j.holds(n.when, n.unless, at.item) {
			continue
		}
		found := j.valuesFor(at, n)
		if n.exceptLast && at.isLast && !slices.ContainsFunc(found, j.triesToLink) {
			continue
		}
		if gap, lacks := j.lacks(at, level, n, found); lacks {
			j.add(at, gap)
		}
	}
}

// A statement is a value with the name of its property.
type statement struct {
	name  string
	value *item.Value
}

// triesToLink is false of an empty value, and of an item that only gives a name.
func (j *judge) triesToLink(s statement) bool {
	if s.value.Kind != item.Nested {
		return strings.TrimSpace(s.value.Text) != ""
	}
	return s.value.Item.ID != "" || !j.usable(s.name, s.value)
}

// valuesFor returns the values at a need's path from an item, and then the first few from those that it inherits
// from. Thousands of variants may inherit from a group with thousands of reviews, and no need asks for so many.
func (j *judge) valuesFor(at place, n *need) (found []statement) {
	const mostInherited = 16
	most := math.MaxInt
	collect := func(name string, v *item.Value) bool {
		found = append(found, statement{name, v})
		return len(found) < most
	}
	j.walker.Visit(n.path.Field, at.item, collect)
	if n.all != nil {
		return found
	}
	most = len(found) + mostInherited
	j.walker.Visit(at.shape.Inherits.Field, at.item, func(_ string, parent *item.Value) bool {
		return parent.Item == nil || j.walker.Visit(n.path.Field, parent.Item, collect)
	})
	return found
}

func (j *judge) lacks(at place, level Level, n *need, found []statement) (gap Gap, lacks bool) {
	gap = Gap{Level: level, Span: at.item.Span, Names: n.names, Called: n.called, Fix: n.fix}
	var fit []*item.Value
	isFaulty := false
	for _, s := range found {
		usable := j.usable(s.name, s.value)
		isFaulty = isFaulty || !usable
		if usable && n.fits(s.value) {
			fit = append(fit, s.value)
		} else if gap.Unfit == nil {
			gap.Unfit = s.value
			gap.Span = s.value.Span
			gap.Names = endingIn(n.names, s.name)
			gap.Fix = ""
			if usable {
				gap.Fix = cmp.Or(n.fix, n.form.fix)
			}
		}
	}
	if n.all != nil {
		odd := n.all(fit)
		if odd == nil {
			return gap, false
		}
		return Gap{Level: level, Span: odd.Span, Names: n.names, Called: n.called, Unfit: odd, Fix: n.fix}, true
	}
	// A faulty value has its own message. To add that it is recommended, or that it must also be above zero or
	// the like, would tell the author nothing new.
	isNarrower := n.called != "" && n.when.isSet() && n.count == 0
	isExplained := isFaulty && (level == Recommended || isNarrower)
	return gap, len(fit) < max(n.count, 1) && !isExplained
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
	const gapCost = 128 // its memory, which is held only until its item's messages are made
	gap.Way = at.way
	switch types := j.typesOf(at.item); {
	case at.typeName != "":
		gap.Type = at.typeName
	case len(types) > 0:
		gap.Type = types[0].Name
	default:
		gap.Type = at.shape.Types[0].Name
	}
	if j.walker.Charge(gapCost) {
		j.gaps = append(j.gaps, gap)
	}
}

// checkPart reports whether any of a part's values is sound.
func (j *judge) checkPart(at place, p *part) (hasSound bool) {
	var last *item.Value
	if p.mindsLast {
		last = j.lastOf(p.Path, at.item)
	}
	j.walker.Visit(p.Path.Field, at.item, func(name string, v *item.Value) bool {
		first := len(j.gaps)
		switch s := j.shapeFor(p, name, v); {
		case s == nil:
			j.add(at, Gap{Level: Required, Span: v.Span, Names: []string{name}, Unfit: v, Fix: p.fixFor(v)})
		case v.Item != nil:
			way := at.way
			if name != "" {
				way += name + "."
			}
			j.check(place{item: v.Item.Whole(), shape: s, way: way, isLast: v == last})
		}
		if p.JudgedApart {
			kept := slices.DeleteFunc(j.gaps[first:], func(gap Gap) bool { return !disqualifies(gap) })
			j.gaps = j.gaps[:first+len(kept)]
		}
		hasSound = hasSound || !slices.ContainsFunc(j.gaps[first:], disqualifies)
		return true
	})
	return hasSound
}

// fixFor says what to do about a value that takes none of a part's shapes, or "" if it is text with a fault.
func (p *part) fixFor(v *item.Value) string {
	general := p.shapes[len(p.shapes)-1]
	if general.Text && v.Item == nil {
		return ""
	}
	return cmp.Or(p.Fix, "give an item of type "+general.Types[0].Name)
}

// lastOf returns the value with the highest position, or else the last one.
func (j *judge) lastOf(f field, it *item.Item) (last *item.Value) {
	highest := 0.0
	j.walker.Visit(f.Field, it, func(_ string, v *item.Value) bool {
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
		takesText := v.Item == nil && s.Text && j.usable(property, v)
		takesItem := v.Item != nil && j.hasType(v.Item, s.Types)
		if takesText || takesItem {
			return s
		}
	}
	return nil
}
