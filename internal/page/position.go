package page

import (
	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/item"
)

func (p *Page) resetLocator() { p.locator.Reset(p.text.Bytes, p.Census.Of(p.text.Bytes)) }

// Span locates a range of the tree's source. Its offsets are into [Page.Text] until they are unshifted.
func (p *Page) Span(r html.Range) item.Span {
	if p.text.Bytes == nil { // the offsets in an adopted tree still tell what lies in what
		return item.Span{Offset: r.From, End: r.To}
	}
	return p.locator.Span(r.From, r.To)
}

// SpanOf locates an element's start tag.
func (p *Page) SpanOf(n html.NodeID) item.Span { return p.Span(p.Tree.Nodes[n].Source) }

// IsCut is [html.Tree.IsCut] for the element whose start tag has this span.
func (p *Page) IsCut(tag item.Span) bool {
	return p.Tree.Cut[html.Range{From: tag.Offset, To: tag.End}]
}

// Unshift turns offsets into [Page.Text] into offsets into the page's bytes.
func (p *Page) Unshift(offsets []*int32) { p.text.Unshift(offsets) }

// UnshiftDocument is [Page.Unshift] for every span of the document. Those of an adopted tree become zero.
func (p *Page) UnshiftDocument() {
	if p.text.Bytes == nil {
		p.eachSpan(func(s *item.Span) { *s = item.Span{} })
		return
	}
	if !p.text.Shifted() {
		return
	}
	var offsets []*int32
	p.eachSpan(func(s *item.Span) {
		if s.Line > 0 {
			offsets = append(offsets, &s.Offset, &s.End)
		}
	})
	p.Unshift(Distinct(offsets)) // items may share a list of values
}

func (p *Page) eachSpan(visit func(*item.Span)) {
	for i := range p.Doc.Diagnostics {
		visit(&p.Doc.Diagnostics[i].Span)
	}
	for _, it := range p.Items.Made() {
		visit(&it.Span)
		visitProperties(it.Properties, visit)
		visitProperties(it.Reverse, visit)
	}
}

func visitProperties(properties []item.Property, visit func(*item.Span)) {
	for i := range properties {
		property := &properties[i]
		visit(&property.Span)
		for j := range property.Values {
			visit(&property.Values[j].Span)
		}
	}
}
