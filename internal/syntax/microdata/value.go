package microdata

import (
	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
)

// ValueSource returns the attribute that holds an element's value, if any, and the kind of that value.
//
// https://html.spec.whatwg.org/multipage/microdata.html#values
func ValueSource(n *html.Node) (html.AttrKey, item.Kind) {
	if n.Kind != html.Element {
		return html.NoAttr, item.Text
	}
	switch n.Tag {
	case html.Meta:
		return html.AttrContent, item.Text
	case html.Audio, html.Embed, html.Iframe, html.Img, html.Source, html.Track, html.Video:
		return html.AttrSrc, item.URL
	case html.A, html.Area, html.Link:
		return html.AttrHref, item.URL
	case html.Object:
		return html.AttrData, item.URL
	case html.Data, html.Meter:
		return html.AttrValue, item.Data
	case html.Time:
		return html.AttrDatetime, item.Time
	}
	return html.NoAttr, item.Text
}

// readValues gives each element of the result its value. Tree order keeps the
// search for lines moving forward, and puts outer text before inner.
func (r *Reader) readValues() {
	for i := range r.elements {
		e := &r.elements[i]
		if e.reached {
			r.describe(e)
		}
		size := 0
		switch {
		case e.value == 0:
		case e.isItem:
			it := r.itemOf(index(i))
			*r.valueOf(e) = item.Value{Kind: item.Nested, Item: it, Span: it.Span}
		default:
			r.readValue(e, r.valueOf(e))
			size = len(r.valueOf(e).Text)
		}
		if r.InnerHTML && e.value != 0 {
			detail(r.valueOf(e)).HTML = r.page.InnerHTML(e.node)
		}
		if !r.page.Spend(0, size) {
			return
		}
	}
	for _, c := range r.copies {
		r.values[c.to] = *r.valueOf(&r.elements[c.from])
		r.page.Spend(0, len(r.values[c.to].Text))
	}
}

func (r *Reader) readValue(e *element, v *item.Value) {
	v.Span = r.page.SpanOf(e.node)
	kind := r.readText(e, v)
	if kind == item.URL && r.page.SetURL(v) {
		if r.Tidy {
			v.Lang = r.page.Language(e.node) // for its link text
		}
		return
	}
	if kind == item.URL {
		kind = item.Text
		if r.Strict {
			v.Text = ""
		}
	}
	v.Kind = kind
	v.Lang = r.page.Language(e.node)
	node := &r.tree.Nodes[e.node]
	if e.attrs.Has(html.AttrCite) && (node.Is(html.Blockquote) || node.Is(html.Q)) {
		_, cite, _ := r.page.Resolve(r.page.Attr(e.attrs, html.AttrCite))
		detail(v).Cite = cite
	}
}

// readText gives a value its text as the page writes it, and returns the kind of value that the text is meant as.
func (r *Reader) readText(e *element, v *item.Value) item.Kind {
	node := &r.tree.Nodes[e.node]
	source, kind := ValueSource(node)
	if kind == item.Time && !e.attrs.Has(source) {
		source = html.NoAttr
		kind = item.TimeText
	}
	switch content := r.content(e.attrs); {
	case content != "":
		v.Text = content
		if kind == item.URL && !weburl.IsHTTP(content) {
			return item.Text
		}
	case r.Tidy && page.IsImage(node):
		v.Text = r.page.ImageSource(e.node)
		if v.Text == "" {
			return item.Text
		}
		return item.URL
	case source != html.NoAttr:
		if r.Tidy && node.Is(html.A) {
			detail(v).LinkText = r.page.TextContent(e.node)
		}
		v.Text = r.page.Attr(e.attrs, source)
		if kind == item.URL && !e.attrs.Has(source) {
			return item.Text
		}
	case kind == item.TimeText && r.Strict:
		v.Text = r.page.ChildText(e.node)
	default:
		v.Text = r.page.TextContent(e.node)
		v.Visible = true
		v.LaidOut = r.Tidy
	}
	return kind
}

// content returns the content attribute, where the reading lets it win over any element's value.
func (r *Reader) content(attrs html.Attrs) string {
	if r.Strict || !attrs.Has(html.AttrContent) {
		return ""
	}
	return r.page.Attr(attrs, html.AttrContent)
}

// detail returns the detail of a value that is still being read, and so shares it with no other.
func detail(v *item.Value) *item.Detail {
	if v.Detail == nil {
		v.Detail = new(item.Detail)
	}
	return v.Detail
}
