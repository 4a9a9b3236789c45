package rdfa

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

// labelStart keeps the labels of blank nodes apart from those of other syntaxes.
const labelStart = "_:rdfa"

// newSubject returns a blank node.
func (r *Reader) newSubject(e *element) *subject {
	const subjectCost = 160
	r.page.Work(subjectCost)
	return &subject{span: e.span}
}

// pageSubject returns the page itself. Its place is that of the first element to describe it.
func (r *Reader) pageSubject() *subject {
	id, _, _ := r.page.Resolve("")
	return &subject{id: id, iri: r.page.Doc.Base}
}

// named returns what about or resource names, or nil.
func (r *Reader) named(e *element, name html.AttrKey) *subject {
	if !e.attrs.Has(name) {
		return nil
	}
	written := weburl.Trim(r.page.Attr(e.attrs, name))
	isSafeCURIE := strings.HasPrefix(written, "[") && strings.HasSuffix(written, "]")
	if isSafeCURIE {
		written = written[1 : len(written)-1]
	}
	if blank := r.labelled(e, written); blank != nil {
		return blank
	}
	if iri, ok := r.expandCURIE(written); ok {
		return r.located(e, iri)
	}
	if isSafeCURIE {
		return nil
	}
	return r.located(e, written)
}

// labelled returns the blank node that a CURIE such as "_:a" names, or nil.
func (r *Reader) labelled(e *element, curie string) *subject {
	label, ok := strings.CutPrefix(curie, "_:")
	if !ok {
		return nil
	}
	s := r.newSubject(e)
	s.id = labelStart + "-" + label
	return s
}

// located returns the resource at a URL. If that does not parse, the strict reading has none.
func (r *Reader) located(e *element, url string) *subject {
	id, iri, ok := r.page.Resolve(url)
	switch {
	case !ok && r.Strict:
		return nil
	case !ok:
		id = url
	case url == "":
		iri = r.page.Doc.Base
	}
	s := r.newSubject(e)
	s.id = id
	s.iri = iri
	return s
}

// target returns what resource, href or src names, or nil.
func (r *Reader) target(e *element) *subject {
	if s := r.named(e, attrResource); s != nil {
		return s
	}
	if e.attrs.Has(html.AttrHref) {
		if s := r.located(e, r.page.Attr(e.attrs, html.AttrHref)); s != nil {
			return s
		}
	}
	// An image with no src, or with a content attribute, must not become the subject of its own property.
	isImageValue := e.attrs.Has(attrProperty) && !e.isLiteral()
	if r.Tidy && page.IsImage(e.node) && (isImageValue || e.attrs.Has(html.AttrSrc)) {
		if url := r.page.ImageSource(e.id); url != "" {
			return r.located(e, url)
		}
		return nil
	}
	if e.attrs.Has(html.AttrSrc) {
		return r.located(e, r.page.Attr(e.attrs, html.AttrSrc))
	}
	return nil
}
