// Package metatags reads Open Graph, Twitter card and Dublin Core tags, as one item for each of the three.
package metatags

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/item"
)

// A tag is a meta or link element whose name a scheme knows.
type tag struct {
	scheme *scheme
	name   string // after the scheme's prefix, or a whole IRI
	value  item.Value
}

var attrProperty = html.NewAttrKey("property")

// Needs say how much of a page the reader must see.
var Needs = page.Needs{
	Words: []string{"<meta", "<link"},
	Signs: []string{"og:title", "og:type", "og:image", "twitter:card", "twitter:title", "dc.title", "dcterms.title"},
}

// A Reader keeps nothing from one page to the next.
type Reader struct{}

// Release does nothing.
func (Reader) Release() {}

// Read adds the items of the page's meta tags to its document.
func (Reader) Read(p *page.Page) {
	earlier := len(p.Doc.Items)
	var tags []tag
	for id, node := range p.Tree.Elements(html.Root) {
		if node.Is(html.Meta) || node.Is(html.Link) {
			if t, ok := readTag(p, id); ok {
				if tags = append(tags, t); !p.Spend(1, len(t.value.Text)) {
					return
				}
			}
		}
	}
	for _, s := range []*scheme{openGraph, twitter, dublinCore} {
		if it := s.build(p, tags); it != nil {
			p.Doc.Items = append(p.Doc.Items, it)
		}
	}
	slices.SortStableFunc(p.Doc.Items[earlier:], func(a, b *item.Item) int { return cmp.Compare(a.Span.Offset, b.Span.Offset) })
}

func readTag(p *page.Page, id html.NodeID) (t tag, ok bool) {
	tree, node := &p.Tree, &p.Tree.Nodes[id]
	attrs, isLink := tree.Attrs(id), node.Is(html.Link)
	// Open Graph asks for property and the others for name, but pages mix them up.
	names, content := []html.AttrKey{attrProperty, html.AttrName}, html.AttrContent
	if isLink {
		names, content = []html.AttrKey{html.AttrRel}, html.AttrHref
	} else if !attrs.Has(content) {
		content = html.AttrValue // Twitter's first documentation had this
	}
	for _, name := range names {
		if t.scheme == nil {
			t.scheme, t.name = classify(bytes.Trim(tree.Value(attrs, name), html.Space))
		}
	}
	if t.scheme == nil || !attrs.Has(content) || isLink && t.scheme != dublinCore {
		return t, false
	}
	t.value = item.Value{Text: p.Strings.Of(tree.Value(attrs, content)), Span: p.Span(node.Source)}
	wantsURL := (isLink || t.scheme.isURL(t.name)) && strings.TrimSpace(t.value.Text) != ""
	if !wantsURL || !p.SetURL(&t.value) {
		t.value.Lang = p.Language(id)
	}
	return t, true
}

// A structure is a value such as og:image, with the tags after it that describe it.
type structure struct {
	root  *tag
	parts []*tag
}

func (s *scheme) build(p *page.Page, tags []tag) *item.Item {
	var structures []structure
	latest := map[string]int{}
	for i := range tags {
		t := &tags[i]
		if t.scheme != s {
			continue
		}
		root, part := s.split(t.name)
		at, seen := latest[root]
		// og:image:url is another name for og:image, and pages often give both.
		if again := part == "url" && seen && structures[at].root != nil && structures[at].root.value.Text == t.value.Text; again {
			continue
		}
		isRoot := part == "" || part == "url"
		if !seen || isRoot && structures[at].root != nil {
			at, structures = len(structures), append(structures, structure{})
			latest[root] = at
		}
		if isRoot {
			structures[at].root = t
		} else {
			structures[at].parts = append(structures[at].parts, t)
		}
	}
	if len(structures) == 0 {
		return nil
	}
	var properties, parts page.Grouper
	it := p.Items.New()
	for i, st := range structures {
		name, value := s.valueOf(p, st, &parts)
		if properties.Add(qualify(s.namespace, name), value); i == 0 {
			it.Span = value.Span
		}
	}
	it.Syntax, it.Vocabulary, it.Types = item.Meta, s.namespace, []string{s.namespace}
	it.Properties = properties.Take(&p.Memory)
	return it
}

func (s *scheme) valueOf(p *page.Page, st structure, parts *page.Grouper) (name string, _ *item.Value) {
	first := st.root
	if first == nil {
		first = st.parts[0]
	}
	if name, _ = s.split(first.name); len(st.parts) == 0 {
		return name, &first.value
	}
	it := p.Items.New()
	it.Syntax, it.Span, it.Vocabulary = item.Meta, first.value.Span, s.namespace+name+":"
	if st.root != nil {
		parts.Add("url", &st.root.value)
	}
	for _, t := range st.parts {
		_, part := s.split(t.name)
		parts.Add(qualify(it.Vocabulary, part), &t.value)
	}
	it.Properties = parts.Take(&p.Memory)
	return name, &item.Value{Kind: item.Nested, Item: it, Span: it.Span}
}
