package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
)

const (
	maxCounts  = 100 // of types
	maxMembers = 200 // of a cell that is a list
)

type summary struct {
	Rows     []row   `json:"rows,omitempty"` // the best first
	Types    []count `json:"types,omitempty"`
	Syntaxes []count `json:"syntaxes,omitempty"`
	// Relative counts the URLs that stay unresolved for want of an address. Canonical may be that address.
	Relative  int    `json:"relative"`
	Canonical string `json:"canonical"`
}

type row struct {
	Kind  string `json:"kind"`
	Cells []cell `json:"cells"`
}

type cell struct {
	Column string   `json:"column"`
	Texts  []string `json:"texts"` // none for a null
}

type count struct {
	Name  string `json:"name"`
	Items int    `json:"items"`
}

func summarize(doc *item.Document, about subject) summary {
	var s summary
	types := map[string]int{}
	syntaxes := map[string]int{}
	for it := range doc.All() {
		for _, name := range typeNames(it) {
			types[name]++
		}
		syntaxes[it.Syntax.String()]++
		if doc.Address == "" {
			s.Relative += countRelative(it)
		}
	}
	s.Types = mostFirst(types)
	s.Syntaxes = mostFirst(syntaxes)
	if isAbsolute(about.canonical) {
		s.Canonical = about.canonical
	}
	for _, r := range about.rows {
		s.Rows = append(s.Rows, rowOf(r))
	}
	return s
}

func isAbsolute(url string) bool {
	_, ok := weburl.NewBase(url)
	return ok
}

func countRelative(it *item.Item) (n int) {
	for _, p := range it.Properties {
		for _, v := range p.Values {
			if v.Kind == item.URL && v.Text != "" && !isAbsolute(v.Text) {
				n++
			}
		}
	}
	return n
}

func mostFirst(tally map[string]int) (counts []count) {
	for name, items := range tally {
		counts = append(counts, count{name, items})
	}
	slices.SortFunc(counts, func(a, b count) int {
		return cmp.Or(cmp.Compare(b.Items, a.Items), strings.Compare(a.Name, b.Name))
	})
	return counts[:min(len(counts), maxCounts)]
}

func rowOf(r kindRow) row {
	shown := row{Kind: r.kind.Name}
	for _, column := range r.kind.Columns {
		shown.Cells = append(shown.Cells, cell{column.Name, textsOf(r.cells[column.Name])})
	}
	return shown
}

func textsOf(value any) []string {
	texts := []string{}
	switch value := value.(type) {
	case nil:
	case []string:
		for _, member := range value[:min(len(value), maxMembers)] {
			texts = append(texts, shorten(member))
		}
	case float64:
		texts = append(texts, strconv.FormatFloat(value, 'f', -1, 64))
	default:
		texts = append(texts, shorten(fmt.Sprint(value)))
	}
	return texts
}
