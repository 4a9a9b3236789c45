package server

import (
	"github.com/itemgraph/itemgraph/internal/page/numbering"
	"github.com/itemgraph/itemgraph/internal/text/display"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint"
)

// Items and messages with their places, in the form that the playground draws.

func listMessages(report *lint.Report) []object {
	messages := []object{}
	for _, m := range report.Messages {
		messages = append(messages, object{
			"rule": m.Rule, "severity": m.Severity.String(), "span": listSpan(m.Span),
			"problem": m.Problem, "effect": m.Effect, "fix": m.Fix,
		})
	}
	return messages
}

func listSpan(s item.Span) object {
	return object{"offset": s.Offset, "end": s.End, "line": s.Line, "column": s.Column}
}

// A listing has a document's items side by side, linked by their numbers, and no more than a person can look at.
type listing struct {
	Top   []int    `json:"top"`
	Items []object `json:"items"`
	Loops []object `json:"loops"`
	Cut   bool     `json:"cut"`

	numbers numbering.Items
	room    int
}

const (
	maxListed      = 3000 // items and values
	maxListedText  = 400  // code points
	maxListedTypes = 8    // of one item
)

func listItems(doc *item.Document) *listing {
	l := &listing{
		Top: []int{}, Items: []object{}, Loops: []object{}, room: maxListed,
	}
	for _, it := range doc.Items {
		if len(l.Top) < maxListed/10 {
			l.Top = append(l.Top, l.numbers.Number(it))
		}
	}
	l.Cut = len(l.Top) < len(doc.Items)
	for _, loop := range doc.Loops {
		for _, edge := range loop.Edges {
			if l.take() {
				l.Loops = append(l.Loops, object{
					"from": l.numbers.Number(edge.From), "to": l.numbers.Number(edge.To), "name": shorten(edge.Name),
				})
			}
		}
	}
	for i := 0; i < len(l.numbers.List); i++ { // describing an item adds to the queue
		l.Items = append(l.Items, l.describe(l.numbers.List[i]))
	}
	return l
}

func (l *listing) describe(it *item.Item) object {
	types := []string{}
	for _, name := range it.Types[:min(len(it.Types), maxListedTypes)] {
		types = append(types, shorten(name))
	}
	values := l.appendValues([]object{}, it.Properties, false)
	values = l.appendValues(values, it.Reverse, true)
	return object{
		"types": types, "id": shorten(it.ID), "syntax": it.Syntax.String(), "span": listSpan(it.Span), "values": values,
	}
}

// take uses up the room for one more entry, and reports whether there was any.
func (l *listing) take() bool {
	l.room--
	l.Cut = l.Cut || l.room < 0
	return l.room >= 0
}

func (l *listing) appendValues(values []object, properties []item.Property, reverse bool) []object {
	for _, p := range properties {
		for _, v := range p.Values {
			if !l.take() {
				return values
			}
			value := object{
				"name": shorten(p.Name), "reverse": reverse, "span": listSpan(v.Span),
				"text": shorten(v.Text), "lang": shorten(v.Lang),
				"nested": v.Kind == item.Nested, "url": v.Kind == item.URL || v.Kind == item.Reference,
			}
			if v.Item != nil && v.Kind != item.URL {
				value["item"] = l.numbers.Number(v.Item)
			}
			values = append(values, value)
		}
	}
	return values
}

func shorten(s string) string { return string(display.AppendLine(nil, s, maxListedText)) }
