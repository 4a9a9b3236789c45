package table

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/subject"
	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/item"
)

// A candidate is a value that a page puts forward for a cell, with the way that led to it.
type candidate struct {
	paths.Find
	path  paths.Path
	item  *item.Item // the one that its text stands for, if any
	value any        // as a [Row] has it
}

// owner returns the item that has the value, or nil.
func (c *candidate) owner() *item.Item {
	if len(c.Trail) == 0 {
		return nil
	}
	return c.Trail[len(c.Trail)-1]
}

func (c *candidate) text() string { return c.value.(string) }

// with returns the candidate with another value, for a cell that was made from it.
func (c candidate) with(value any) candidate {
	c.value = value
	return c
}

func (c *candidate) passesThrough(items map[*item.Item]bool) bool {
	return len(items) > 0 && slices.ContainsFunc(c.Trail, func(it *item.Item) bool { return items[it] })
}

// A source is the candidates of one path from one item. A list takes all of one source, and never mixes two.
type source []candidate

// gather returns what some paths find, in their order. But up to the first page path, all that
// the subject says itself comes before anything that it inherits. The subject may be nil.
func (s *search) gather(list []paths.Path, of *subject.Subject) []source {
	if len(list) == 0 || of == nil {
		return nil
	}
	g := gatherer{search: s, of: of}
	firstOnPage := slices.IndexFunc(list, paths.Path.OnPage)
	if firstOnPage < 0 {
		firstOnPage = len(list)
	}
	for _, add := range [...]func(paths.Path){g.addOwn, g.addVariants, g.addShared} {
		for _, path := range list[:firstOnPage] {
			add(path)
		}
	}
	for _, path := range list[firstOnPage:] {
		if !path.OnPage() {
			g.addOwn(path)
			g.addVariants(path)
			g.addShared(path)
		} else if g.isDescribedBy(path) {
			g.add(path, nil)
		}
	}
	return g.sources
}

type gatherer struct {
	*search
	of      *subject.Subject
	sources []source
}

// isDescribedBy reports whether a page path says anything of the subject.
func (g *gatherer) isDescribedBy(path paths.Path) bool {
	switch {
	case g.of.IsMain:
		return true
	case g.of.Basis == subject.TheSite:
		return g.column.reader.name == "link" || path.Selection() != nil
	}
	return g.of.SharesLinks && g.column.reader.isURL
}

func (g *gatherer) addOwn(path paths.Path) {
	others := g.of.Alternatives
	if g.of.IsGroup || !g.column.reader.varies {
		others = nil
	}
	for _, it := range g.of.Own {
		if len(others) > 0 && it.Syntax == others[0].Syntax {
			g.add(path, it, others...)
		} else {
			g.add(path, it)
		}
	}
}

// addVariants gives a group the prices of its variants, and what goes with those. Their codes are their own.
func (g *gatherer) addVariants(path paths.Path) {
	variants := g.of.Alternatives
	goesWithVariant := g.column.reader.name == "price" || g.column.with >= 0
	if g.of.IsGroup && len(variants) > 0 && goesWithVariant {
		g.add(path, variants[0], variants[1:]...)
	}
}

func (g *gatherer) addShared(path paths.Path) {
	for _, it := range g.of.Shared {
		g.add(path, it)
	}
}

// add makes one source of what a path finds from some items. A page path needs none.
func (g *gatherer) add(path paths.Path, first *item.Item, others ...*item.Item) {
	hasEnough := g.column.takesFirst && len(g.sources) > 0
	if hasEnough || g.leadsToFellows(path) {
		return
	}
	g.finds = g.walker.AppendFinds(g.finds[:0], path, first)
	for _, it := range others {
		g.finds = g.walker.AppendFinds(g.finds, path, it)
	}
	if len(g.finds) == 0 {
		return
	}
	found := make(source, 0, len(g.finds))
	for i := range g.finds {
		found = g.appendCandidates(found, &g.finds[i], path)
	}
	if len(found) > 0 {
		g.sources = append(g.sources, found)
	}
}

// leadsToFellows is true of a path from a variant's group to its other variants, which say nothing of this one.
func (g *gatherer) leadsToFellows(path paths.Path) bool {
	variants := g.kind.sought.Variants
	return g.of.IsVariant && variants != nil && slices.ContainsFunc(paths.Field(*variants).Paths(), path.StartsLike)
}

func (g *gatherer) appendCandidates(found source, find *paths.Find, path paths.Path) source {
	c := &g.reading
	*c = candidate{Find: *find, path: path}
	if c.passesThrough(g.of.PassedOver) {
		return found
	}
	texts := []item.Value{c.Value}
	if c.Value.Item != nil {
		texts = g.textsFor(c)
	}
	for _, v := range texts {
		c.Value = v
		if !g.walker.Charge(len(v.Text)) {
			break
		}
		c.value = g.read(c)
		if c.value != nil {
			found = append(found, *c)
		}
	}
	return found
}

// textsFor returns what stands for a value that is an item.
func (g *gatherer) textsFor(c *candidate) []item.Value {
	c.item = c.Value.Item.Whole()
	if g.column.reader.textsOf != nil {
		if texts, decided := g.column.reader.textsOf(g.search, c.item); decided {
			return texts
		}
	}
	return g.walker.Texts([]item.Value{c.Value})
}

func (s *search) read(c *candidate) any {
	if strings.TrimSpace(c.Value.Text) == "" {
		return nil
	}
	if lexical.IsPlaceholder(c.Value.Text) || lexical.IsPlaceholder(c.Value.Written()) {
		return s.refuse(c, "is a placeholder")
	}
	value := s.column.reader.read(s, c)
	if value == nil {
		return s.refuse(c, "cannot be read as one "+s.column.reader.name)
	}
	return value
}

// keep returns the sources with only the wanted candidates, less those that have none.
func keep(sources []source, wanted func(*candidate) bool) (kept []source) {
	for _, s := range sources {
		if own := s.keep(wanted); len(own) > 0 {
			kept = append(kept, own)
		}
	}
	return kept
}

func (s source) keep(wanted func(*candidate) bool) (kept source) {
	for i := range s {
		if wanted(&s[i]) {
			kept = append(kept, s[i])
		}
	}
	return kept
}

// preferNamed keeps the candidates from the offer or the variant that the page's address names, if there are any.
func (s *search) preferNamed(sources []source) []source {
	if len(s.subject.Named) == 0 {
		return sources
	}
	if named := keep(sources, func(c *candidate) bool { return c.passesThrough(s.subject.Named) }); len(named) > 0 {
		return named
	}
	return sources
}

func (s source) texts() []string {
	texts := make([]string, len(s))
	for i := range s {
		texts[i] = s[i].text()
	}
	return texts
}

// isOfOneMind is false of a source whose offers or variants have different values, since none is that of the whole.
func (s source) isOfOneMind() bool {
	return !slices.ContainsFunc(s, func(c candidate) bool { return c.owner() != s[0].owner() && c.value != s[0].value })
}

// distinct drops the texts that repeat an earlier one, in any letter case.
func distinct(texts []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(texts, func(text string) bool {
		key := strings.ToLower(text)
		repeat := seen[key]
		seen[key] = true
		return repeat
	})
}
