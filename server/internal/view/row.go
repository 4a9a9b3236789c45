package view

import (
	"fmt"
	"strconv"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/table"
)

const maxMembers = 200 // of a cell that is a list

// A row is what the auto table answers for a page, with the reasons that it gives.
type row struct {
	Kind    string `json:"kind"`
	Subject string `json:"subject"`         // why this thing was chosen, or why none was
	Place   *int   `json:"place,omitempty"` // of the item that Subject names, if it names one
	Cells   []cell `json:"cells"`
}

type cell struct {
	Column  string   `json:"column"`
	Texts   []string `json:"texts"`             // none for a null
	Members int      `json:"members,omitempty"` // of a list, with those that Texts has no room for
	Source  *source  `json:"source,omitempty"`
	WhyNull string   `json:"whyNull,omitempty"`
}

type source struct {
	Syntax   string `json:"syntax"`
	Path     string `json:"path"`
	Position string `json:"position,omitempty"` // this and Place are absent for the page's address
	Place    *int   `json:"place,omitempty"`
}

func rowOf(answer table.Answer, places *places) row {
	r := row{Kind: answer.Kind.Name, Subject: shorten(answer.Subject)}
	if len(answer.Items) > 0 {
		r.Place = new(places.add(answer.Items[0].Span))
	}
	for _, column := range answer.Kind.Columns {
		c := cellOf(column.Name, answer.Row[column.Name])
		c.WhyNull = shorten(answer.Nulls[column.Name])
		if from, ok := answer.Sources[column.Name]; ok {
			c.Source = sourceOf(from, places)
		}
		r.Cells = append(r.Cells, c)
	}
	return r
}

func cellOf(column string, value any) cell {
	c := cell{Column: column, Texts: []string{}}
	switch value := value.(type) {
	case nil:
	case []string:
		c.Members = len(value)
		for _, member := range value[:min(len(value), maxMembers)] {
			c.Texts = append(c.Texts, shorten(member))
		}
	case float64:
		c.Texts = append(c.Texts, strconv.FormatFloat(value, 'f', -1, 64))
	default:
		c.Texts = append(c.Texts, shorten(fmt.Sprint(value)))
	}
	return c
}

func sourceOf(from table.Source, places *places) *source {
	s := &source{Syntax: from.Syntax, Path: from.Path}
	if from.Span != (item.Span{}) {
		s.Position = from.Span.String()
		s.Place = new(places.add(from.Span))
	}
	return s
}
