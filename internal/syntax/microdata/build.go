package microdata

import (
	"slices"

	"github.com/itemgraph/itemgraph/item"
)

// reach lists the items that the top-level ones lead to, with their properties.
// It counts them before anything is built, so that a page past a limit costs
// little and any other gets allocations of the exact size.
func (r *Reader) reach() bool {
	r.reached, r.members = r.reached[:0], r.members[:0]
	for i := range r.elements {
		if e := &r.elements[i]; e.topLevel {
			e.reached, r.reached = true, append(r.reached, index(i))
		}
	}
	topLevel, properties, values := len(r.reached), 0, 0
	for next := 0; next < len(r.reached); next++ {
		from, before, nameBytes := len(r.members), values, 0
		r.members = r.appendProperties(r.members, r.reached[next])
		r.elements[r.reached[next]].members = interval{int32(from), int32(len(r.members))}
		pass := r.tokens.newPass()
		for _, member := range r.members[from:] {
			e := &r.elements[member]
			if e.isItem && !e.reached {
				e.reached, r.reached = true, append(r.reached, member)
			}
			values += len(r.tokens.of(e.names)) + len(r.tokens.of(e.reverse))
			for _, name := range r.tokens.of(e.reverse) {
				properties, nameBytes = properties+1, nameBytes+len(name.text) // at most
			}
			for _, name := range r.tokens.of(e.names) {
				if name.stamp != pass {
					name.stamp = pass
					properties, nameBytes = properties+1, nameBytes+len(name.text)
				}
			}
		}
		if !r.page.Spend(values-before, nameBytes) {
			return false
		}
	}
	r.page.Doc.Items = make([]*item.Item, 0, topLevel)
	r.page.Items.Reserve(len(r.reached))
	r.page.Types.Reserve(len(r.reached))
	r.page.Properties.Reserve(properties)
	r.values = make([]item.Value, 0, values)
	return true
}

// layOut makes the items and their properties, and gives each value its place. readValues fills them in.
func (r *Reader) layOut() {
	for _, i := range r.reached {
		e := &r.elements[i]
		members, it := r.members[e.members.from:e.members.to], r.newItem(e)
		if it.Properties = r.group(members, false); r.hasReverse {
			it.Reverse = r.group(members, true)
		}
		if e.topLevel {
			r.page.Doc.Items = append(r.page.Doc.Items, it)
		}
	}
}

// A copied value is a further place for that of an element, which has several names or owners.
type copied struct {
	to   int32
	from index
}

func (r *Reader) namesOf(e *element, reverse bool) []*token {
	if reverse {
		return r.tokens.of(e.reverse)
	}
	return r.tokens.of(e.names)
}

// group gathers places for the values of these elements under their names.
func (r *Reader) group(members []index, reverse bool) []item.Property {
	pass, distinct := r.tokens.newPass(), int32(0)
	for _, member := range members {
		for _, name := range r.namesOf(&r.elements[member], reverse) {
			if name.stamp != pass {
				name.stamp, name.place, name.count, name.next = pass, distinct, 0, 0
				distinct++
			}
			name.count++
		}
	}
	properties := r.page.Properties.Make(int(distinct))
	for _, member := range members {
		e := &r.elements[member]
		for _, name := range r.namesOf(e, reverse) {
			if name.next == 0 {
				from, property := len(r.values), &properties[name.place]
				r.values, name.next = r.values[:from+int(name.count)], int32(from)+1
				property.Name, property.Values = name.text, slices.Clip(r.values[from:])
			}
			if e.value == 0 {
				e.value = name.next
			} else {
				r.copies = append(r.copies, copied{name.next - 1, member})
			}
			name.next++
		}
	}
	return properties
}

// describe fills in all of an element's item but its properties.
func (r *Reader) describe(e *element) {
	it, types := r.items[e.item-1], r.tokens.of(r.split(e.attrs, AttrItemtype))
	it.Syntax, it.Span, it.Types = item.Microdata, r.page.Span(r.tree.Nodes[e.node].Source), r.page.Types.Make(len(types))
	for i, t := range types {
		it.Types[i] = t.text
	}
	if e.attrs.Has(AttrItemid) {
		written, ok := r.page.Attr(e.attrs, AttrItemid), false
		if it.ID, it.IRI, ok = r.page.Resolve(written); !ok && !r.Strict {
			it.ID = written
		}
	}
}

// itemOf returns an element's item. One that is not in the result has no properties.
func (r *Reader) itemOf(i index) *item.Item {
	e := &r.elements[i]
	if e.item == 0 {
		r.newItem(e)
		r.describe(e)
	}
	return r.items[e.item-1]
}

func (r *Reader) newItem(e *element) *item.Item {
	r.items = append(r.items, r.page.Items.New())
	e.item = int32(len(r.items))
	return r.items[e.item-1]
}

func (r *Reader) valueOf(e *element) *item.Value { return &r.values[e.value-1] }
