package page

import (
	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/item"
)

// Span locates a range of the tree's source. Its offsets are into [Page.Text] until they are unshifted.
func (p *Page) Span(r html.Range) item.Span {
	if p.text.Bytes == nil {
		return item.Span{}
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

// UnshiftDocument is [Page.Unshift] for every span of the document.
func (p *Page) UnshiftDocument() {
	if !p.text.Shifted() {
		return
	}
	var offsets []*int32
	add := func(s *item.Span) {
		if s.Line > 0 {
			offsets = append(offsets, &s.Offset, &s.End)
		}
	}
	for i := range p.Doc.Diagnostics {
		add(&p.Doc.Diagnostics[i].Span)
	}
	for _, it := range p.Items.Made() {
		add(&it.Span)
		addProperties(it.Properties, add)
		addProperties(it.Reverse, add)
	}
	p.Unshift(Distinct(offsets)) // items may share a list of values
}

func addProperties(properties []item.Property, add func(*item.Span)) {
	for i := range properties {
		property := &properties[i]
		add(&property.Span)
		for j := range property.Values {
			add(&property.Values[j].Span)
		}
	}
}
