package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
)

// A fallback is a kind's second choice of things, such as microformats. Themes write those for every teaser
// and commenter, so they never compete with the kind's own types, and have paths of their own in each column.
type fallback struct {
	types      []query.Type
	companions []query.Type
	needs      []query.Field // each must find something
	same       []query.Field // all must find the same text
}

// fallbackFile is the form of the [fallback] table in a kind's file.
type fallbackFile struct {
	Types      []string
	Companions []string
	Needs      []string
	Same       []string
}

func parseFallback(file *fallbackFile) (b fallback, err error) {
	b.types, err = query.ParseTypes(file.Types...)
	if err != nil {
		return b, fmt.Errorf("types: %w", err)
	}
	b.companions, err = query.ParseTypes(file.Companions...)
	if err != nil {
		return b, fmt.Errorf("companions: %w", err)
	}
	b.needs, err = fieldsOf(file.Needs)
	if err != nil {
		return b, fmt.Errorf("needs: %w", err)
	}
	b.same, err = fieldsOf(file.Same)
	if err != nil {
		return b, fmt.Errorf("same: %w", err)
	}
	return b, nil
}

// setFallback takes a column's keys for the fallback, once it has its other paths.
func (c *Column) setFallback(file *columnFile) (err error) {
	c.fallback, err = pathsOf(file.Fallback)
	c.fallbackAt = -1
	if err != nil || file.FallbackBefore == "" {
		return err
	}
	isNamed := func(path string) bool { return strings.TrimSpace(path) == file.FallbackBefore }
	c.fallbackAt = slices.IndexFunc(strings.Split(file.From, "|"), isNamed)
	if c.fallbackAt < 0 {
		return errors.New("fallback_before must be one of the paths in from")
	}
	return nil
}

// qualifies reports whether an item says enough to be a thing of the kind.
func (f *filler) qualifies(it *item.Item) bool {
	for _, field := range f.kind.fallback.needs {
		if len(f.walker.Strings(field, it)) == 0 {
			return false
		}
	}
	var first string
	for i, field := range f.kind.fallback.same {
		texts := f.walker.Strings(field, it)
		if len(texts) == 0 || i > 0 && texts[0] != first {
			return false
		}
		first = texts[0]
	}
	return true
}

// mainFallback returns the fallback that the page is about, or nil. Where the page is described otherwise too,
// being the only one is not enough, since it could be a teaser beside that.
func (f *filler) mainFallback(isDescribed bool) *subject {
	if len(f.kind.fallback.types) == 0 {
		return nil
	}
	thing, _ := f.walker.MainWhere(f.qualifies, f.kind.fallback.types...)
	if thing == nil || isDescribed && !f.walker.MayBeMain(thing[0]) {
		return nil
	}
	return &subject{own: thing, shared: f.companions(f.kind.fallback.companions), isMain: true}
}

// otherFallbacks returns a subject for each fallback that qualifies, but for that of the page's main subject.
func (f *filler) otherFallbacks(main []subject) (subjects []subject) {
	var taken *item.Item
	if len(main) > 0 && main[0].fallback != nil {
		taken = main[0].fallback.own[0]
	}
	for _, thing := range f.walker.Things(f.kind.fallback.types...) {
		if !slices.Contains(thing, taken) && slices.ContainsFunc(thing, f.qualifies) {
			subjects = append(subjects, subject{fallback: &subject{own: thing}})
		}
	}
	return subjects
}

// sourcesFrom returns those of a column's from, with the fallback's among them if the column gives it a place there.
func (f *filler) sourcesFrom(c *Column, s *subject) []source {
	if s.fallback == nil || c.fallbackAt < 0 {
		return f.sources(c, c.from, s)
	}
	return slices.Concat(
		f.sources(c, c.from[:c.fallbackAt], s),
		f.sources(c, c.fallback, s.fallback),
		f.sources(c, c.from[c.fallbackAt:], s),
	)
}
