// Package outline reads what a page says of itself outside any syntax: its title, headings,
// canonical URL, language and plain meta tags. See [item.Document.Outline].
package outline

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/page/prose"
	"github.com/itemgraph/itemgraph/item"
)

// Needs leave out the title and the html element, which the parser always reaches.
var Needs = page.Needs{
	Words:     []string{"<meta", "<link", "<h1"},
	EveryPage: true,
	Confirm: func(text []byte, at int, _ page.Reading) bool {
		return !scan.HasPrefixFold(text[at:], "<link") || html.MayHaveValue(text, at, html.AttrRel, isCanonical)
	},
	Content: func(open html.Open, _ page.Reading) bool { return open.Is(html.H1) },
}

var attrProperty = html.NewAttrKey("property")

// maxHeadings bounds the h1 elements that are read. A page with more uses them for something else.
const maxHeadings = 8

// A Reader is reused from one page to the next, by one goroutine at a time.
type Reader struct {
	page     *page.Page
	grouper  page.Grouper
	headings int
	name     []byte
}

// Read returns the outline of a page. Plain meta tags are part of it only if asked for.
func (r *Reader) Read(p *page.Page, metaTags bool) *item.Item {
	r.page = p
	r.headings = 0
	r.addTitle()
	for id, node := range p.Tree.Tagged(html.HTML, html.H1, html.Link, html.Meta) {
		switch {
		case node.Tag == html.HTML:
			r.add(item.PageLanguage, id, p.Language(id))
		case node.Tag == html.H1:
			r.addHeading(id)
		case node.Tag == html.Link:
			r.addLink(id)
		case node.Tag == html.Meta && metaTags:
			r.addMeta(id)
		}
		if p.Err() != nil {
			break
		}
	}
	outline := p.Items.New()
	outline.Properties = r.grouper.Take(&p.Memory)
	r.page = nil
	return outline
}

func (r *Reader) add(name string, element html.NodeID, text string) *item.Value {
	v := r.page.Values.New()
	if text != "" && r.page.Spend(1, len(text)) {
		v.Text = text
		v.Span = r.page.SpanOf(element)
		r.grouper.Add(name, v)
	}
	return v
}

func (r *Reader) addTitle() {
	if title := r.page.Tree.First(html.Title); title != html.Root {
		r.add(item.PageTitle, title, r.page.ChildText(title))
	}
}

func (r *Reader) addHeading(id html.NodeID) {
	r.headings++
	if r.headings > maxHeadings {
		return
	}
	// A heading is one line, however it is broken for show.
	text := strings.ReplaceAll(r.page.TextContent(id), "\n", " ")
	v := r.add(item.PageHeading, id, prose.Trim(text))
	v.Visible = true
	v.LaidOut = r.page.Reading.Tidy
}

func isCanonical(rel []byte) bool { return scan.EqualFold(html.Trim(rel), "canonical") }

func (r *Reader) addLink(id html.NodeID) {
	attrs := r.page.Tree.Attrs(id)
	if !isCanonical(r.page.Tree.Value(attrs, html.AttrRel)) {
		return
	}
	if href := r.page.Attr(attrs, html.AttrHref); href != "" {
		r.page.SetURL(r.add(item.PageCanonical, id, href))
	}
}

func (r *Reader) addMeta(id html.NodeID) {
	tree := &r.page.Tree
	attrs := tree.Attrs(id)
	for _, key := range []html.AttrKey{html.AttrName, attrProperty, html.AttrHTTPEquiv} {
		if !attrs.Has(key) {
			continue
		}
		r.name = append(r.name[:0], item.PageMetaPrefix...)
		for _, c := range html.Trim(tree.Value(attrs, key)) {
			r.name = append(r.name, scan.Lower(c))
		}
		r.page.Work(len(r.name))
		r.add(r.page.Strings.Of(r.name), id, r.page.Attr(attrs, html.AttrContent))
		return
	}
}
