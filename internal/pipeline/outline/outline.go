// Package outline reads what a page says of itself outside any syntax: its title, headings, canonical URL,
// icon, language, plain meta tags and articles, and what selectors ask for. See [item.Document.Outline].
package outline

import (
	"cmp"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/page/prose"
	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/syntax/jsonld"
	"github.com/itemgraph/itemgraph/item"
)

// Needs leave out the title and the html element, which the parser always reaches.
var Needs = page.Needs{
	Words:      []string{"<meta", "<link", "<h1"},
	EveryPage:  true,
	InnerWords: []string{jsonld.ContextKeyword},
	Confirm: func(text []byte, at int, _ page.Reading) bool {
		return !scan.HasPrefixFold(text[at:], "<link") || html.MayHaveValue(text, at, html.AttrRel, isWantedLink)
	},
	Content: func(open html.Open, _ page.Reading) bool { return open.Is(html.H1) },
}

var attrProperty = html.NewAttrKey("property")

// maxHeadings bounds the h1 elements that are read. A page with more uses them for something else.
const maxHeadings = 8

// A Reader is reused from one page to the next, by one goroutine at a time.
type Reader struct {
	page         *page.Page
	grouper      page.Grouper
	title        string
	headings     int
	firstHeading html.NodeID
	touchIcon    html.NodeID
	name         []byte
}

// A Request says what goes into an outline besides its usual parts.
type Request struct {
	*paths.Needs
	MetaTags bool
	Orphans  *item.Item // the microdata properties that no item owns, or nil
	Bytes    []byte     // all of the page, though its tree may end sooner
}

// Read returns the outline of a page whose items have been read.
func (r *Reader) Read(p *page.Page, request Request) *item.Item {
	*r = Reader{page: p, grouper: r.grouper, name: r.name}
	r.addTitle()
	r.addElements(request)
	r.markAsides(request.Orphans)
	if request.Orphans != nil {
		r.grouper.Add(item.PageItemprops, &item.Value{Kind: item.Nested, Item: request.Orphans})
	}
	if request.Articles {
		r.addArticles()
		r.addDateline()
	}
	for _, selection := range request.Selections {
		r.addSelection(selection)
	}
	return r.finish(request)
}

// ReadScripts is Read for a page that is of no use, unless a script adds to it.
func (r *Reader) ReadScripts(p *page.Page, request Request) *item.Item {
	r.page = p
	return r.finish(request)
}

func (r *Reader) finish(request Request) *item.Item {
	r.addScripted(request.Bytes, request.Scripted)
	outline := r.page.Items.New()
	outline.Properties = r.grouper.Take(&r.page.Memory)
	r.page = nil
	r.title = ""
	return outline
}

func (r *Reader) addElements(request Request) {
	for id, node := range r.page.Tree.Tagged(html.HTML, html.H1, html.Link, html.Meta) {
		switch {
		case node.Tag == html.HTML:
			r.add(item.PageLanguage, id, r.page.Language(id))
		case node.Tag == html.H1:
			r.addHeading(id)
		case node.Tag == html.Link:
			r.addLink(id)
		case node.Tag == html.Meta && request.MetaTags:
			r.addMeta(id, request.Tags)
		}
		if r.page.Err() != nil {
			return
		}
	}
	if r.touchIcon != html.Root { // which is for a phone's home screen, and so comes after the others
		r.addURL(item.PageIcon, r.touchIcon)
	}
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
		r.title = r.page.ChildText(title)
		r.add(item.PageTitle, title, r.title)
	}
}

func (r *Reader) addHeading(id html.NodeID) {
	r.headings++
	r.firstHeading = cmp.Or(r.firstHeading, id)
	if r.headings > maxHeadings {
		return
	}
	// A heading is one line, however it is broken for show.
	text := strings.ReplaceAll(r.page.TextContent(id), "\n", " ")
	v := r.add(item.PageHeading, id, prose.Trim(text))
	v.Visible = true
	v.LaidOut = r.page.Reading.Tidy
}

func isWantedLink(rel []byte) bool {
	return hasRelation(rel, "canonical") || hasRelation(rel, "icon") || hasRelation(rel, "apple-touch-icon")
}

func (r *Reader) addLink(id html.NodeID) {
	switch rel := r.page.Tree.Value(r.page.Tree.Attrs(id), html.AttrRel); {
	case !r.page.Work(len(rel)):
	case hasRelation(rel, "canonical"):
		r.addURL(item.PageCanonical, id)
	case hasRelation(rel, "icon"):
		r.addURL(item.PageIcon, id)
	case hasRelation(rel, "apple-touch-icon"):
		r.touchIcon = cmp.Or(r.touchIcon, id)
	}
}

func (r *Reader) addURL(name string, link html.NodeID) {
	if href := r.page.Attr(r.page.Tree.Attrs(link), html.AttrHref); href != "" {
		r.page.SetURL(r.add(name, link, href))
	}
}

// addMeta adds a meta tag by its name, if that is wanted or if wanted is nil.
func (r *Reader) addMeta(id html.NodeID, wanted map[string]bool) {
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
		if wanted == nil || wanted[string(r.name)] {
			r.add(r.page.Strings.Of(r.name), id, r.page.Attr(attrs, html.AttrContent))
		}
		return
	}
}
