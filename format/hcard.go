package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/item"
)

// An h-card or an h-event is written by way of the item that microdata would have for it.

const (
	classCardType  = item.MicroformatProfile + "h-card"
	classEventType = item.MicroformatProfile + "h-event"
)

var positionFields = []string{"latitude", "longitude"}

// asHcard returns an h-card with vCard's names, and the parts of its name, address and position gathered.
func (e *encoder) asHcard(it *item.Item) *item.Item {
	card := e.reshaped(it, "name", "fn", "job-title", "title", "category", "categories")
	gather(card, "n", nameFields)
	gather(card, "adr", addressFields)
	gather(card, "geo", positionFields)
	e.flatten(card, "n", "adr")
	return card
}

// asVevent returns an h-event with iCalendar's names, and its times in the form that [parseMoment] reads.
func (e *encoder) asVevent(it *item.Item) *item.Item {
	event := e.reshaped(it,
		"name", "summary", "summary", "description", "content", "description",
		"start", "dtstart", "end", "dtend", "category", "categories",
	)
	e.flatten(event)
	for _, times := range [][]item.Value{event.Values("dtstart"), event.Values("dtend")} {
		for i := range times {
			if time := lexical.ReadDate(times[i].Text); time.OK() {
				times[i].Text = time.Text
			}
		}
	}
	return event
}

// reshaped returns a copy of an item that may be changed. The names are pairs of an old one and a new one.
func (e *encoder) reshaped(it *item.Item, names ...string) *item.Item {
	e.chargeSearch(it)
	reshaped := new(item.Item)
	for _, p := range it.Properties {
		for pair := range slices.Chunk(names, 2) {
			if p.Name == pair[0] {
				p.Name = pair[1]
				break
			}
		}
		p.Values = slices.Clone(p.Values)
		reshaped.Properties = append(reshaped.Properties, p)
	}
	return reshaped
}

// gather moves some properties, if an item has any of them, into a new item under one name.
func gather(it *item.Item, name string, fields []string) {
	isField := func(p item.Property) bool { return slices.Contains(fields, p.Name) }
	part := new(item.Item)
	for _, p := range it.Properties {
		if isField(p) {
			part.Properties = append(part.Properties, p)
		}
	}
	if len(part.Properties) == 0 {
		return
	}
	value := item.Value{Kind: item.Nested, Item: part, Span: part.Properties[0].Values[0].Span}
	it.Properties = slices.DeleteFunc(it.Properties, isField)
	it.Properties = append(it.Properties, item.Property{Name: name, Values: []item.Value{value}})
}

// flatten puts text in place of each nested item, but for those of some properties.
func (e *encoder) flatten(it *item.Item, kept ...string) {
	for _, p := range it.Properties {
		for i, v := range p.Values {
			if v.Kind == item.Nested && !slices.Contains(kept, p.Name) && e.ok() {
				p.Values[i] = item.Value{Text: e.textOfPart(v.Item), Span: v.Span}
			}
		}
	}
}

// textOfPart returns an item's name and address, or else its position.
func (e *encoder) textOfPart(part *item.Item) string {
	e.chargeSearch(part)
	address := cmp.Or(part.Get("adr").Item, part)
	e.chargeSearch(address)
	lines := texts(part, "name")
	for _, field := range addressFields {
		lines = append(lines, texts(address, field)...)
	}
	position := slices.Concat(texts(part, "latitude"), texts(part, "longitude"))
	if len(position) > 0 && !part.HasType(classCardType) {
		return strings.Join(position, ";")
	}
	return strings.Join(lines, ", ")
}
