package page

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
)

// placeholder stands in for the site of a page with no address, since RDF has no relative IRIs.
const placeholder = "https://page.invalid/"

func (p *Page) setAddress() error {
	address := p.Doc.Address
	p.relative = address == ""
	if p.relative {
		address = placeholder + weburl.EscapePath(strings.TrimLeft(filepath.ToSlash(p.Doc.Name), "/"))
	}
	if !p.Work(new(weburl.Base).Cost(address)) {
		return p.Err()
	}
	base, ok := weburl.NewBase(address)
	if !ok {
		return fmt.Errorf("the page's address %q is not an absolute URL", address)
	}
	p.base = base
	written, _, _ := strings.Cut(address, "#")
	if p.relative {
		written = p.base.String()
	}
	p.Doc.IRI = iriOf(written, p.base.IRI())
	p.Doc.Base = p.Doc.IRI
	return nil
}

// https://html.spec.whatwg.org/multipage/semantics.html#set-the-frozen-base-url
func (p *Page) applyBaseElement() {
	href, ok := p.Tree.BaseHref()
	if !ok || p.rebased || !p.Work(p.base.Cost(href)) { // a page may be parsed twice
		return
	}
	p.rebased = true
	base, ok := p.base.Rebase(href)
	if !ok || strings.HasPrefix(base.String(), "data:") || strings.HasPrefix(base.String(), "javascript:") {
		return
	}
	p.base = base
	p.relative = p.relative && !weburl.IsAbsolute(weburl.Trim(href))
	p.Doc.Base = base.IRI()
}

// iriOf keeps the author's spelling of a URL where RDF allows it.
func iriOf(written, resolved string) string {
	if written != resolved && weburl.IsIRI(written) {
		return written
	}
	return resolved
}

// Resolve returns a URL as JSON and as RDF spell it, or false if it does not parse.
func (p *Page) Resolve(written string) (text, iri string, ok bool) {
	resolved, outcome := p.base.AppendSimple(p.scratch[:0], written)
	p.scratch = resolved
	switch {
	case outcome == weburl.ResolvedIRI && string(resolved) == written:
		return written, written, true
	case outcome != weburl.NeedsParser:
		p.Work(len(resolved))
		text = p.Strings.Of(resolved)
		ok = true
	case p.Work(p.base.Cost(written)):
		text, ok = p.base.Resolve(written)
	}
	if !ok {
		return "", "", false
	}
	iri = text
	if outcome != weburl.ResolvedIRI {
		iri = weburl.ToIRI(text)
	}
	trimmed := weburl.Trim(written)
	staysAsWritten := p.relative || p.Reading.Audit
	if staysAsWritten && !weburl.IsAbsolute(trimmed) {
		text = written
	}
	return text, iriOf(trimmed, iri), true
}

// NamesNothing reports whether the tidy reading drops an identifier because it is empty or a placeholder.
// Resolved, it would pass for the page, or join all that a template left unfilled.
func (p *Page) NamesNothing(identifier string) bool {
	return p.Reading.Tidy && (identifier == "" || identifier == "#" || lexical.IsPlaceholder(identifier))
}

// SetURL makes v the URL that its text stands for. If that does not parse, it changes nothing and reports false.
func (p *Page) SetURL(v *item.Value) bool {
	text, iri, ok := p.Resolve(v.Text)
	if !ok {
		return false
	}
	v.Kind = item.URL
	v.Text = text
	v.Lang = ""
	if iri != text {
		detail := *cmp.Or(v.Detail, &item.Detail{})
		detail.IRI = iri
		v.Detail = &detail
	}
	return true
}
