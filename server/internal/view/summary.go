package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
)

const maxCounts = 100 // of types

type summary struct {
	Row      row     `json:"row"`
	Types    []count `json:"types,omitempty"`
	Syntaxes []count `json:"syntaxes,omitempty"`
	// Relative counts the URLs that stay unresolved for want of an address. Canonical may be that address.
	Relative  int    `json:"relative"`
	Canonical string `json:"canonical"`
}

type count struct {
	Name  string `json:"name"`
	Items int    `json:"items"`
}

func summarize(doc *item.Document, about subject, places *places) summary {
	s := summary{Row: rowOf(about.answer, places)}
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
	if doc.Address == "" {
		s.Relative += countRelativeCells(about)
	}
	if canonical := about.outline.Get(item.PageCanonical).Text; isAbsolute(canonical) {
		s.Canonical = canonical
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
			if isRelative(v) {
				n++
			}
		}
	}
	return n
}

// countRelativeCells counts those that come from no item, as the page's icon does.
func countRelativeCells(about subject) (n int) {
	for _, from := range about.answer.Sources {
		if isRelative(about.outline.Get(from.Path)) {
			n++
		}
	}
	return n
}

func isRelative(v item.Value) bool { return v.Kind == item.URL && v.Text != "" && !isAbsolute(v.Text) }

func mostFirst(tally map[string]int) (counts []count) {
	for name, items := range tally {
		counts = append(counts, count{name, items})
	}
	slices.SortFunc(counts, func(a, b count) int {
		return cmp.Or(cmp.Compare(b.Items, a.Items), strings.Compare(a.Name, b.Name))
	})
	return counts[:min(len(counts), maxCounts)]
}
