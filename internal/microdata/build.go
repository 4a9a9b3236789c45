package microdata

import (
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/item"
)

// reach lists the items that the top-level ones lead to, with their properties.
// It counts them before anything is built, so that a page past a limit costs
// little and any other gets allocations of the exact size.
func (r *Reader) reach() bool {
	r.reached, r.members = r.reached[:0], r.members[:0]
	readings := int32(1)
	want := func(i index) {
		if e := &r.elements[i]; e.reading == 0 {
			if e.reading, readings = readings, readings+1; e.isItem {
				r.reached = append(r.reached, i)
			}
		}
	}
	for i := range r.elements {
		if r.elements[i].topLevel {
			want(index(i))
		}
	}
	topLevel, properties, values := len(r.reached), 0, 0
	for next := 0; next < len(r.reached); next++ {
		from := len(r.members)
		r.members = r.appendProperties(r.members, r.reached[next])
		r.elements[r.reached[next]].members = interval{int32(from), int32(len(r.members))}
		pass := r.tokens.newPass()
		for _, member := range r.members[from:] {
			e := &r.elements[member]
			want(member)
			count := len(e.names.all()) + len(e.reverse.all())
			if values += count; !r.page.Spend(count, 0) {
				return false
			}
			properties += len(e.reverse.all()) // at most
			for _, name := range e.names.all() {
				if name.stamp != pass {
					name.stamp = pass
					properties++
				}
			}
		}
	}
	r.readings = slices.Grow(r.readings, int(readings))[:readings] // Release left them zero
	r.page.Doc.Items = make([]*item.Item, 0, topLevel)
	r.page.Items.Reserve(len(r.reached))
	r.page.Types.Reserve(len(r.reached))
	r.page.Properties.Reserve(properties)
	r.page.Values.Reserve(values)
	return true
}

func (r *Reader) valueOf(e *element) *item.Value { return &r.readings[e.reading].value }

// itemOf returns an element's item, which has no properties until build.
func (r *Reader) itemOf(i index) *item.Item {
	e := &r.elements[i]
	if e.reading == 0 {
		e.reading, r.readings = int32(len(r.readings)), append(r.readings, reading{})
	}
	v := r.valueOf(e)
	if v.Item != nil {
		return v.Item
	}
	it, types := r.page.Items.New(), r.split(e.attrs, html.AttrItemtype).all()
	it.Syntax, it.Span, it.Types = item.Microdata, r.page.Span(r.tree.Nodes[e.node].Source), r.page.Types.Make(len(types))
	for i, t := range types {
		it.Types[i] = t.text
	}
	if e.attrs.Has(html.AttrItemid) {
		written, ok := r.attr(e.attrs, html.AttrItemid), false
		if it.ID, it.IRI, ok = r.page.Resolve(written); !ok && !r.Strict {
			it.ID = written
		}
	}
	v.Kind, v.Item, v.Span = item.Nested, it, it.Span
	return it
}

func (r *Reader) build() {
	for _, i := range r.reached {
		e := &r.elements[i]
		members, it := r.members[e.members.from:e.members.to], r.valueOf(e).Item
		it.Properties, it.Reverse = r.group(members, false), r.group(members, true)
		if e.topLevel {
			r.page.Doc.Items = append(r.page.Doc.Items, it)
		}
		if r.page.Err() != nil {
			return
		}
	}
}

func (e *element) namesFor(reverse bool) []*token {
	if reverse {
		return e.reverse.all()
	}
	return e.names.all()
}

// group gathers the values of these elements under their names.
func (r *Reader) group(members []index, reverse bool) []item.Property {
	pass, distinct := r.tokens.newPass(), int32(0)
	for _, member := range members {
		for _, name := range r.elements[member].namesFor(reverse) {
			if name.stamp != pass {
				name.stamp, name.place, name.count = pass, distinct, 0
				distinct++
			}
			name.count++
		}
	}
	if distinct == 0 {
		return nil
	}
	properties, size := r.page.Properties.Make(int(distinct)), 0
	for _, member := range members {
		e := &r.elements[member]
		for _, name := range e.namesFor(reverse) {
			property := &properties[name.place]
			if property.Values == nil {
				property.Name, property.Values = name.text, r.page.Values.Make(int(name.count))[:0]
			}
			property.Values = append(property.Values, *r.valueOf(e))
			size += len(r.valueOf(e).Text)
		}
	}
	r.page.Spend(0, size)
	return properties
}
