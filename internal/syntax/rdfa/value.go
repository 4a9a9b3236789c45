package rdfa

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/item"
)

// propertyValue returns a statement with the value of an element's property, or false if it has none.
func (r *Reader) propertyValue(e *element) (s statement, ok bool) {
	switch {
	case e.isLiteral() || e.attrs.Has(html.AttrDatetime):
	case e.target != nil && !e.isLink:
		return statement{value: r.linkValue(e), object: e.target}, true
	case e.typed != nil && !e.attrs.Has(attrAbout):
		return statement{value: r.linkValue(e), object: e.typed}, true
	}
	s.value = r.newValue(e)
	ok = r.readLiteral(e, &s.value)
	return s, ok
}

func (r *Reader) newValue(e *element) item.Value {
	v := item.Value{Span: e.span}
	if r.InnerHTML {
		detail(&v).HTML = r.page.InnerHTML(e.id)
	}
	return v
}

// linkValue returns what an element adds to a value that is a resource.
func (r *Reader) linkValue(e *element) item.Value {
	v := r.newValue(e)
	if r.Tidy && e.node.Is(html.A) {
		detail(&v).LinkText = r.page.TextContent(e.id)
		v.Lang = e.language
	}
	return v
}

// readLiteral reports false for an XML literal that is not whole and well-formed.
func (r *Reader) readLiteral(e *element, v *item.Value) (ok bool) {
	ok = true
	datatype := r.expand(strings.Trim(r.page.Attr(e.attrs, attrDatatype), html.Space), e.vocabulary)
	switch {
	case datatype == rdfXMLLiteral && r.tree.IsCut(e.id):
		return false
	case datatype == rdfXMLLiteral:
		v.Text, ok = r.xmlLiteral(e.id)
	case datatype == rdfHTML:
		v.Text = r.page.InnerHTML(e.id)
	case e.attrs.Has(html.AttrContent):
		v.Text = r.page.Attr(e.attrs, html.AttrContent)
	case e.attrs.Has(html.AttrDatetime):
		v.Text = r.page.Attr(e.attrs, html.AttrDatetime)
		v.Kind = item.Time
	default:
		v.Text = r.page.TextContent(e.id)
		v.Visible = true
		v.LaidOut = r.Tidy
		if e.node.Is(html.Time) {
			v.Kind = item.TimeText
		}
	}
	if e.attrs.Has(attrDatatype) {
		v.Kind = item.Text // even an empty one overrides the type of a time
	}
	switch datatype {
	case "":
		v.Lang = e.language
	case xsdString: // which in RDF is the same as plain text with no language
	default:
		v.Kind = item.Typed
		detail(v).Datatype = datatype
	}
	return ok
}

// detail gives a value a detail of its own, since its copies share the one that it has.
func detail(v *item.Value) *item.Detail {
	own := new(item.Detail)
	if v.Detail != nil {
		*own = *v.Detail
	}
	v.Detail = own
	return own
}
