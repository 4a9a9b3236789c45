package view

import (
	"slices"

	"github.com/itemgraph/itemgraph/internal/page/numbering"
	"github.com/itemgraph/itemgraph/item"
)

// maxListed is the most values, loop edges and top-level items in a listing.
const maxListed = 20_000

type listing struct {
	Main  []int        `json:"main,omitempty"` // the items of the thing that the page is about, at any depth
	Top   []int        `json:"top,omitempty"`
	Items []listedItem `json:"items,omitempty"`
	Loops []listedEdge `json:"loops,omitempty"`
	Cut   bool         `json:"cut"`

	numbers numbering.Items
	places  *places
	room    int
}

type listedItem struct {
	Types   []string      `json:"types"`
	Caption string        `json:"caption"`
	ID      string        `json:"id,omitempty"`
	Syntax  string        `json:"syntax"`
	Place   int           `json:"place"`
	Values  []listedValue `json:"values"`
	Outside bool          `json:"outside,omitempty"` // it is in a loop that no top-level item leads to
}

type listedValue struct {
	Name    string `json:"name"`
	Text    string `json:"text"`
	Lang    string `json:"lang,omitempty"`
	Place   int    `json:"place"`
	Item    *int   `json:"item,omitempty"` // the one that it holds or refers to
	Nested  bool   `json:"nested,omitempty"`
	URL     bool   `json:"url,omitempty"`
	Reverse bool   `json:"reverse,omitempty"`
}

type listedEdge struct {
	From int    `json:"from"`
	To   int    `json:"to"`
	Name string `json:"name"`
}

// list starts with the main thing and all that it leads to, so that they are the last to be cut.
func list(doc *item.Document, main []*item.Item, places *places) *listing {
	l := &listing{places: places, room: maxListed}
	for _, it := range counterparts(main, doc) {
		l.Main = append(l.Main, l.numbers.Number(it))
	}
	l.describeNumbered()
	for _, it := range doc.Items {
		if !l.take() {
			break
		}
		l.Top = append(l.Top, l.numbers.Number(it))
		l.describeNumbered()
	}
	reached := len(l.Items)
	l.addLoops(doc.Loops)
	for i := reached; i < len(l.Items); i++ {
		l.Items[i].Outside = true
	}
	return l
}

// counterparts returns the items of a document that stand where those of another reading of the page do.
func counterparts(thing []*item.Item, doc *item.Document) []*item.Item {
	found := make([]*item.Item, len(thing))
	for it := range doc.All() {
		standsHere := func(own *item.Item) bool { return own.Span == it.Span && own.Syntax == it.Syntax }
		i := slices.IndexFunc(thing, standsHere)
		if i >= 0 && found[i] == nil {
			found[i] = it
		}
	}
	return slices.DeleteFunc(found, func(it *item.Item) bool { return it == nil })
}

func (l *listing) addLoops(loops []item.Loop) {
	for _, loop := range loops {
		for _, edge := range loop.Edges {
			if l.take() {
				from := l.numbers.Number(edge.From)
				to := l.numbers.Number(edge.To)
				l.Loops = append(l.Loops, listedEdge{from, to, shorten(edge.Name)})
			}
		}
	}
	l.describeNumbered()
}

// captionOutsiders names the items that pruning left without properties, from a reading that kept its loops.
func (l *listing) captionOutsiders(unpruned *item.Document) {
	whole := map[item.Span]*item.Item{}
	for it := range unpruned.All() {
		whole[it.Span] = it
	}
	for i, it := range l.numbers.List {
		if l.Items[i].Outside && whole[it.Span] != nil {
			l.Items[i].Caption = caption(whole[it.Span])
		}
	}
}

// describeNumbered describes each item that has only a number. Describing one may number more.
func (l *listing) describeNumbered() {
	for len(l.Items) < len(l.numbers.List) {
		it := l.numbers.List[len(l.Items)]
		described := listedItem{
			Types:   typeNames(it),
			Caption: caption(it),
			ID:      shorten(it.ID),
			Syntax:  it.Syntax.String(),
			Place:   l.places.add(it.Span),
		}
		described.Values = l.appendValues([]listedValue{}, it.Properties, false)
		described.Values = l.appendValues(described.Values, it.Reverse, true)
		l.Items = append(l.Items, described)
	}
}

// take uses up the room for one more entry, and reports whether there was any.
func (l *listing) take() bool {
	l.room--
	l.Cut = l.room < 0
	return !l.Cut
}

func (l *listing) appendValues(values []listedValue, properties []item.Property, reverse bool) []listedValue {
	for _, p := range properties {
		for _, v := range p.Values {
			if !l.take() {
				return values
			}
			value := listedValue{
				Name:    shorten(p.Name),
				Text:    shorten(v.Text),
				Lang:    shorten(v.Lang),
				Place:   l.places.add(v.Span),
				Nested:  v.Kind == item.Nested,
				URL:     v.Kind == item.URL || v.Kind == item.Reference,
				Reverse: reverse,
			}
			if v.Item != nil && v.Kind != item.URL {
				value.Item = new(l.numbers.Number(v.Item))
			}
			values = append(values, value)
		}
	}
	return values
}
