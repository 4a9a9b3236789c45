package microdata

import (
	"slices"

	"github.com/itemgraph/itemgraph/item"
)

// A count is the size of some items' properties.
type count struct{ properties, values, nameBytes int }

// reach lists the items that the top-level ones lead to, with their members. It counts them before anything
// is built, so that a page past a limit costs little and any other gets allocations of the exact size.
func (r *Reader) reach() bool {
	r.reached = r.reached[:0]
	r.members = r.members[:0]
	for i := range r.elements {
		if r.elements[i].topLevel {
			r.markReached(index(i))
		}
	}
	topLevel := len(r.reached)
	var total count
	for next := 0; next < len(r.reached); next++ {
		from := len(r.members)
		r.members = r.appendProperties(r.members, r.reached[next])
		r.elements[r.reached[next]].members = interval{int32(from), int32(len(r.members))}
		own := r.reachMembers(r.members[from:])
		if !r.page.Spend(own.values, own.nameBytes) {
			return false
		}
		total.properties += own.properties
		total.values += own.values
	}
	r.page.Doc.Items = slices.Grow(r.page.Doc.Items, topLevel)
	r.page.Items.Reserve(len(r.reached))
	r.page.Types.Reserve(len(r.reached))
	r.page.Properties.Reserve(total.properties)
	r.values = make([]item.Value, 0, total.values)
	return true
}

func (r *Reader) markReached(i index) {
	r.elements[i].reached = true
	r.reached = append(r.reached, i)
}

// reachMembers counts the members of one item, and marks those that are items.
func (r *Reader) reachMembers(members []index) (c count) {
	pass := r.tokens.newPass()
	for _, member := range members {
		e := &r.elements[member]
		if e.isItem && !e.reached {
			r.markReached(member)
		}
		for _, name := range r.tokens.of(e.reverse) {
			c.values++
			c.properties++ // at most
			c.nameBytes += len(name.text)
		}
		for _, name := range r.tokens.of(e.names) {
			c.values++
			if name.stamp != pass {
				name.stamp = pass
				c.properties++
				c.nameBytes += len(name.text)
			}
		}
	}
	return c
}

// layOut makes the items and their properties, and gives each value its place. readValues fills them in.
func (r *Reader) layOut() {
	for _, i := range r.reached {
		e := &r.elements[i]
		members := r.members[e.members.from:e.members.to]
		it := r.newItem(e)
		it.Properties = r.group(members, false)
		if r.hasReverse {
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
	properties := r.page.Properties.Make(r.countNames(members, reverse))
	for _, member := range members {
		e := &r.elements[member]
		for _, name := range r.namesOf(e, reverse) {
			if name.next == 0 {
				r.makeRoom(&properties[name.place], name)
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

// countNames gives each name of the members its place and its count, and returns how many names there are.
func (r *Reader) countNames(members []index, reverse bool) int {
	pass := r.tokens.newPass()
	distinct := int32(0)
	for _, member := range members {
		for _, name := range r.namesOf(&r.elements[member], reverse) {
			if name.stamp != pass {
				name.stamp = pass
				name.place = distinct
				name.count = 0
				name.next = 0
				distinct++
			}
			name.count++
		}
	}
	return int(distinct)
}

// makeRoom gives a property the next places in Reader.values.
func (r *Reader) makeRoom(property *item.Property, name *token) {
	from := len(r.values)
	r.values = r.values[:from+int(name.count)]
	name.next = int32(from) + 1
	property.Name = name.text
	property.Values = slices.Clip(r.values[from:])
}

// describe fills in all of an element's item but its properties.
func (r *Reader) describe(e *element) {
	it := r.items[e.item-1]
	types := r.tokens.of(r.split(e.attrs, AttrItemtype))
	it.Syntax = item.Microdata
	it.Span = r.page.SpanOf(e.node)
	it.Types = r.page.Types.Make(len(types))
	for i, t := range types {
		it.Types[i] = t.text
	}
	if !e.attrs.Has(AttrItemid) {
		return
	}
	written := r.page.Attr(e.attrs, AttrItemid)
	if r.page.NamesNothing(written) {
		return
	}
	id, iri, ok := r.page.Resolve(written)
	if !ok && !r.Strict {
		id = written
	}
	it.ID = id
	it.IRI = iri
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
