package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/item"
)

func (f *filler) explain(a *Answer, cells []cell) {
	a.Sources = map[string]Source{}
	a.Nulls = map[string]string{}
	for i := range cells {
		column := &a.Kind.columns[i]
		switch c := &cells[i]; {
		case c.value != nil:
			a.Sources[column.Name] = Source{Syntax: syntaxOf(&c.candidate), Path: c.path.String(), Span: c.Value.Span}
		case c.whyNull != "":
			a.Nulls[column.Name] = c.whyNull
		default:
			a.Nulls[column.Name] = "nothing at " + column.describePaths()
		}
	}
}

func syntaxOf(c *candidate) string {
	path := c.path.String()
	switch {
	case path == paths.Address:
		return "address"
	case strings.HasPrefix(path, item.PageMetaPrefix):
		return item.Meta.String()
	case strings.Contains(c.Property, "ogp.me"):
		return item.Meta.String()
	case c.owner() != nil && c.owner().Syntax != 0:
		return c.owner().Syntax.String()
	case c.item != nil:
		return c.item.Syntax.String()
	}
	return "html"
}

func (c *column) describePaths() string {
	const most = 3
	all := slices.Concat(c.from, c.otherwise, c.fallback)
	var written []string
	for _, path := range all[:min(len(all), most)] {
		written = append(written, path.String())
	}
	if len(all) > most {
		return fmt.Sprintf("%s or %d other paths", strings.Join(written, ", "), len(all)-most)
	}
	return strings.Join(written, ", ")
}

// refuse notes why a value gives no cell, in words that follow the value. The first reason is kept.
// It returns nil, as a reader does for such a value.
func (s *search) refuse(c *candidate, reason string) any {
	if s.Explain && s.whyNull == "" {
		s.whyNull = fmt.Sprintf("%.40q at %v (%v) %s", c.Value.Written(), c.Value.Span, c.path, reason)
	}
	return nil
}
