// Package metatags reads Open Graph, Twitter card and Dublin Core tags, as one item for each of the three.
package metatags

import (
	"bytes"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/text/tagnames"
	"github.com/itemgraph/itemgraph/item"
)

var attrProperty = html.NewAttrKey("property")

// Needs say how much of a page the reader must see.
var Needs = page.Needs{
	Words: []string{"<meta", "<link"},
	// Many pages load a style sheet last of all.
	Confirm: func(text []byte, at int, _ page.Reading) bool {
		return !scan.HasPrefixFold(text[at:], "<link") || html.MayHaveValue(text, at, html.AttrRel, hasPrefixedName)
	},
	Signs: []string{"og:title", "og:type", "og:image", "twitter:card", "twitter:title", "dc.title", "dcterms.title"},
}

// A Reader is reused from one page to the next, by one goroutine at a time.
type Reader struct {
	page       *page.Page
	tags       []tag
	names      map[string]tagnames.Name // as they were written; sites repeat the same few
	structures []structure
	latest     map[string]int // by root: a place in structures
	properties page.Grouper
	parts      page.Grouper
}

// A tag is one name of a meta or link element, with its value.
type tag struct {
	tagnames.Name
	value item.Value
}

// Read adds the items of the page's meta tags to its document.
func (r *Reader) Read(p *page.Page) {
	r.page = p
	for id, node := range p.Tree.Tagged(html.Meta, html.Link) {
		if node.Is(html.Meta) {
			r.readMeta(id)
		} else {
			r.readLink(id)
		}
		if p.Err() != nil {
			return
		}
	}
	var built []string
	for i := range r.tags {
		if scheme := r.tags[i].Scheme; !slices.Contains(built, scheme) {
			built = append(built, scheme)
			p.Doc.Items = append(p.Doc.Items, r.build(scheme))
		}
	}
}

// MayFind looks only at the meta elements, since no clue is of Dublin Core.
func (r *Reader) MayFind(p *page.Page, clues *paths.Clues) bool {
	for id := range p.Tree.Tagged(html.Meta) {
		attrs := p.Tree.Attrs(id)
		r.addNamesOf(&p.Tree, attrs)
		value := p.Tree.Value(attrs, contentOf(attrs))
		isClue := slices.ContainsFunc(r.tags, func(t tag) bool { return clues.MayBeTag(t.Name, value) })
		r.tags = r.tags[:0]
		if isClue {
			return true
		}
	}
	return false
}

// Release drops the reader's hold on the last page and its result.
func (r *Reader) Release() {
	const maxKept = 1024
	clear(r.tags)
	clear(r.structures)
	r.tags = r.tags[:0]
	r.page = nil
	if len(r.names) > maxKept {
		r.names = nil
	}
	if len(r.latest) > maxKept {
		r.latest = nil
	}
}

func (r *Reader) readMeta(id html.NodeID) {
	attrs := r.page.Tree.Attrs(id)
	first := len(r.tags)
	r.addNamesOf(&r.page.Tree, attrs)
	r.giveValue(first, id, contentOf(attrs))
}

// addNamesOf adds a meta element's tags. Open Graph asks for property and the others for name,
// but pages mix them up, or give both.
func (r *Reader) addNamesOf(tree *html.Tree, attrs html.Attrs) {
	first := len(r.tags)
	r.addNames(tree.Value(attrs, attrProperty), first)
	r.addNames(tree.Value(attrs, html.AttrName), first)
}

func contentOf(meta html.Attrs) html.AttrKey {
	if meta.Has(html.AttrContent) {
		return html.AttrContent
	}
	return html.AttrValue // Twitter's first documentation had this
}

func (r *Reader) readLink(id html.NodeID) {
	attrs := r.page.Tree.Attrs(id)
	rel := r.page.Tree.Value(attrs, html.AttrRel)
	if !hasPrefixedName(rel) {
		return
	}
	first := len(r.tags)
	r.addNames(rel, first)
	kept := slices.DeleteFunc(r.tags[first:], func(t tag) bool { return t.Scheme != item.DublinCore })
	r.tags = r.tags[:first+len(kept)]
	r.giveValue(first, id, html.AttrHref)
}

func hasPrefixedName(rel []byte) bool {
	return bytes.IndexByte(rel, '.') >= 0 || bytes.IndexByte(rel, ':') >= 0
}

// maxNames bounds those of one element. Real ones have two or three.
const maxNames = 16

// addNames adds a tag for each known name in a list, unless its element, whose tags start at first, has it already.
func (r *Reader) addNames(list []byte, first int) {
	for written := range page.Tokens(list) {
		name := r.parse(written)
		isRepeat := slices.ContainsFunc(r.tags[first:], func(t tag) bool { return t.Name == name })
		if name.Scheme != "" && !isRepeat && len(r.tags)-first < maxNames {
			r.tags = append(r.tags, tag{Name: name})
		}
	}
}

// parse returns the zero Name for one that no scheme has.
func (r *Reader) parse(written []byte) tagnames.Name {
	const longestKept, maxKept = 64, 4096
	name, known := r.names[string(written)]
	if known {
		return name
	}
	name, _ = tagnames.Parse(written)
	if r.names == nil {
		r.names = map[string]tagnames.Name{}
	}
	if len(written) <= longestKept && len(r.names) < maxKept {
		r.names[string(written)] = name
	}
	return name
}

// giveValue gives an attribute's value to the tags from first on, or drops them if there is none.
func (r *Reader) giveValue(first int, id html.NodeID, attr html.AttrKey) {
	p := r.page
	attrs := p.Tree.Attrs(id)
	if len(r.tags) == first || !attrs.Has(attr) {
		r.tags = r.tags[:first]
		return
	}
	text := p.Attr(attrs, attr)
	for i := first; i < len(r.tags) && p.Spend(1, len(text)); i++ {
		t := &r.tags[i]
		t.value = item.Value{Text: text, Span: p.SpanOf(id)}
		// The tidy pass resolves a content attribute itself, where that is plainly a URL.
		wantsURL := (attr == html.AttrHref || t.IsURL() && !p.Reading.Tidy) && strings.TrimSpace(text) != ""
		if !wantsURL || !p.SetURL(&t.value) {
			t.value.Lang = p.Language(id)
		}
	}
}
