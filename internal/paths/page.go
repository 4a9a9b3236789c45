package paths

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/text/tagnames"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// The page paths that the outline does not hold under their own names.
const (
	Address        = "page:address"
	Breadcrumbs    = "page:breadcrumbs"
	itempropPrefix = "itemprop:"
)

var outlineNames = []string{
	item.PageTitle, item.PageHeading, item.PageCanonical, item.PageLanguage, item.PageIcon,
	item.PageTime, item.PageDateline, item.PageAuthor,
}

// cutPageSteps reads the start of a path, if that names a part of the page or one of its tags.
func cutPageSteps(text string) (_ steps, rest string, _ error) {
	inOutline := func(name string) steps { return steps{{kind: toOutline}, {kind: exactName, name: name}} }
	switch {
	case strings.HasPrefix(text, selectionPrefix):
		selection, err := parseSelection(text)
		return selecting(selection), "", err
	case scan.HasPrefixFold(text, item.PageMetaPrefix) && len(text) > len(item.PageMetaPrefix):
		return inOutline(strings.ToLower(text)), "", nil
	case strings.HasPrefix(text, itempropPrefix) && len(text) > len(itempropPrefix):
		return inOutline(item.PageItemprops), text[len(itempropPrefix):], nil
	case slices.Contains(outlineNames, text):
		return inOutline(text), "", nil
	case text == Address:
		return steps{{kind: toAddress}}, "", nil
	case text == Breadcrumbs:
		return steps{{kind: toBreadcrumbs}}, "", nil
	case strings.HasPrefix(text, "page:"):
		names := slices.Concat(outlineNames, []string{Address, Breadcrumbs})
		return nil, "", fmt.Errorf("names no part of a page: use %s", strings.Join(names, ", "))
	}
	return cutTag(text)
}

func cutTag(text string) (_ steps, rest string, _ error) {
	name, isTag := tagnames.Parse(text)
	if !isTag {
		return nil, text, nil
	}
	if name.Scheme != item.DublinCore { // whose names have dots of their own
		text, rest, _ = strings.Cut(text, ".")
		name, _ = tagnames.Parse(text)
	}
	if err := checkName(strings.ReplaceAll(text, ".", ":")); err != nil {
		return nil, "", err
	}
	parsed := steps{{kind: toScheme, name: name.Scheme}, {kind: exactName, name: name.Root}}
	if name.Part != "" {
		parsed = append(parsed, step{kind: exactName, name: name.Part})
	}
	return parsed, rest, nil
}

// fromPage returns what a step that starts from the page finds.
func (w *Walker) fromPage(s *step, from *item.Item) []item.Value {
	switch tags := w.tagsFor(s, from); {
	case tags != nil:
		return []item.Value{ValueOf(tags)}
	case w.doc == nil:
	case s.kind == toBreadcrumbs:
		return w.breadcrumbs()
	case s.kind == toAddress && w.doc.Address != "":
		return []item.Value{{Kind: item.URL, Text: w.doc.Address}}
	}
	return nil
}

// tagsFor returns the family of tags or the outline that a step leads to, or nil.
func (w *Walker) tagsFor(s *step, from *item.Item) *item.Item {
	switch {
	case s.kind == toScheme && from.HasType(s.name):
		return from
	case s.kind == toScheme && w.doc != nil:
		return w.Scheme(s.name)
	case s.kind == toOutline && w.doc != nil:
		return w.doc.Outline
	}
	return nil
}

// skipToTags takes a path's first step where that is the page's tags or outline. Most paths of a table start so
// and find nothing, and this spares them a list of one value.
func (w *Walker) skipToTags(path steps, start item.Value) (steps, item.Value) {
	if tags := w.tagsFor(&path[0], start.Item.Whole()); tags != nil {
		return path[1:], ValueOf(tags)
	}
	return path, start
}

// Scheme returns the page's item of one family of meta tags, such as [item.OpenGraph], or nil.
func (w *Walker) Scheme(scheme string) *item.Item {
	found, known := w.schemes[scheme]
	if known {
		return found
	}
	items := TopLevel(w.doc)
	if i := slices.IndexFunc(items, func(it *item.Item) bool { return it.HasType(scheme) }); i >= 0 {
		found = items[i]
	}
	if w.schemes == nil {
		w.schemes = map[string]*item.Item{}
	}
	w.schemes[scheme] = found
	return found
}

// TopLevel returns the page's own top-level items, whether or not some were chosen by type.
func TopLevel(doc *item.Document) []*item.Item {
	if doc.Unselected != nil {
		return doc.Unselected
	}
	return doc.Items
}

// breadcrumbs returns the members of the page's longest trail, by their positions.
func (w *Walker) breadcrumbs() []item.Value {
	if w.crumbs != nil {
		return w.crumbs
	}
	trailType := schemaorg.Lookup("BreadcrumbList")
	var longest []item.Value
	for _, top := range TopLevel(w.doc) {
		trail := cmp.Or(w.Get(top, "breadcrumb").Item, top).Whole()
		if crumbs := w.Property(trail, "itemListElement"); len(crumbs) > len(longest) && IsA(trail, trailType) {
			longest = crumbs
		}
	}
	w.crumbs = append([]item.Value{}, longest...)
	positionOf := func(crumb item.Value) int {
		position, _ := strconv.Atoi(w.Get(crumb.Item.Whole(), "position").Text)
		return position
	}
	slices.SortStableFunc(w.crumbs, func(a, b item.Value) int { return cmp.Compare(positionOf(a), positionOf(b)) })
	return w.crumbs
}
