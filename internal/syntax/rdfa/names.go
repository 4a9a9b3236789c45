package rdfa

import (
	"strings"
	"unicode"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/text/tagnames"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

const (
	xhtmlVocabulary = "http://www.w3.org/1999/xhtml/vocab#"
	xsdString       = "http://www.w3.org/2001/XMLSchema#string"

	rdfNamespace  = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
	rdfType       = rdfNamespace + "type"
	rdfNil        = rdfNamespace + "nil"
	rdfHTML       = rdfNamespace + "HTML"
	rdfXMLLiteral = rdfNamespace + "XMLLiteral"

	rdfaNamespace      = "http://www.w3.org/ns/rdfa#"
	rdfaCopy           = rdfaNamespace + "copy"
	rdfaPattern        = rdfaNamespace + "Pattern"
	rdfaUsesVocabulary = rdfaNamespace + "usesVocabulary"
)

// expand returns the IRI that a term, a CURIE or an absolute IRI stands for, or "".
//
// https://www.w3.org/TR/rdfa-core/#s_curieprocessing
func (r *Reader) expand(token, vocabulary string) string {
	if !strings.Contains(token, ":") {
		return r.expandTerm(token, vocabulary)
	}
	if iri, ok := r.expandCURIE(token); ok {
		return r.absolute(iri)
	}
	if weburl.IsAbsolute(token) {
		return r.absolute(token)
	}
	return ""
}

func (r *Reader) expandTerm(term, vocabulary string) string {
	if !isTerm(term) {
		return ""
	}
	if vocabulary != "" {
		return r.absolute(vocabulary + term)
	}
	term = strings.ToLower(term)
	switch term {
	case "describedby":
		return "http://www.w3.org/2007/05/powder-s#describedby"
	case "license", "role":
		return xhtmlVocabulary + term
	}
	return ""
}

func (r *Reader) expandCURIE(curie string) (iri string, ok bool) {
	prefix, reference, hasColon := strings.Cut(curie, ":")
	if !hasColon || strings.HasPrefix(reference, "//") {
		return "", false
	}
	namespace := r.prefixes.namespace(prefix)
	if namespace == "" || !r.page.Work(len(namespace)) {
		return "", false
	}
	return r.mendNamespace(namespace) + reference, true
}

// mendNamespace adds the slash that pages often leave off schema.org's address.
func (r *Reader) mendNamespace(namespace string) string {
	if r.Strict || strings.HasSuffix(namespace, "/") || strings.HasSuffix(namespace, "#") {
		return namespace
	}
	if name, ok := schemaorg.Cut(namespace); ok && name == "" {
		return namespace + "/"
	}
	return namespace
}

// absolute returns a valid IRI, or "". Only a relative namespace leaves anything to resolve.
func (r *Reader) absolute(iri string) string {
	const nameCost = 32
	if !r.page.Work(nameCost + len(iri)) {
		return ""
	}
	if weburl.IsAbsolute(iri) {
		return weburl.ToIRI(iri)
	}
	_, iri, _ = r.page.Resolve(iri)
	return iri
}

// predicates returns the IRIs in property, rel or rev, and whether the attribute counts as present.
func (r *Reader) predicates(e *element, name html.AttrKey) (iris []string, present bool) {
	if !e.attrs.Has(name) {
		return nil, false
	}
	isLink := name != attrProperty
	dropsTerms := isLink && e.attrs.Has(attrProperty) // HTML+RDFa's rule
	present = !dropsTerms
	written := r.page.Attr(e.attrs, name)
	isCaption := isLink && !r.Strict && r.isCaption(written)
	for token := range page.Tokens(written) {
		if dropsTerms && !strings.Contains(token, ":") {
			continue
		}
		present = true
		if !r.Strict && (isMetaTag(e, name, token) || isLink && isLinkType(token)) {
			continue
		}
		if isCaption && !r.isCURIE(token) {
			continue
		}
		if iri := r.expand(token, e.vocabulary); iri != "" {
			iris = append(iris, iri)
		}
	}
	if len(iris) > 1 {
		iris = page.Distinct(iris)
	}
	return iris, present
}

// isMetaTag reports whether a name is one that the reader of meta tags takes from this element.
func isMetaTag(e *element, attr html.AttrKey, token string) bool {
	switch {
	case e.node.Is(html.Meta) && attr == attrProperty:
		_, known := tagnames.Parse(token)
		return known
	case e.node.Is(html.Link) && attr == html.AttrRel:
		name, _ := tagnames.Parse(token)
		return name.Scheme == item.DublinCore
	}
	return false
}

// isLinkType reports whether a word in rel is meant for browsers and crawlers, whatever vocabulary is in scope.
// "author" and "license" are not among them, since vocabularies mean the same by those as HTML does.
func isLinkType(word string) bool {
	switch strings.ToLower(word) {
	case "alternate", "amphtml", "apple-touch-icon", "apple-touch-icon-precomposed", "bookmark", "canonical",
		"dns-prefetch", "edituri", "external", "follow", "help", "home", "icon", "manifest", "mask-icon", "me",
		"modulepreload", "next", "nofollow", "noopener", "noreferrer", "opener", "pingback", "preconnect",
		"prefetch", "preload", "prerender", "prev", "privacy-policy", "profile", "search", "shortcut", "shortlink",
		"sponsored", "stylesheet", "tag", "terms-of-service", "ugc", "wlwmanifest":
		return true
	}
	return false
}

// isTerm is [isNCName], but allows a slash after the start.
func isTerm(s string) bool { return isName(s, "-./") }

// isNCName reports whether s is an XML name without a colon.
func isNCName(s string) bool { return isName(s, "-.") }

func isName(s, punctuation string) bool {
	for i, c := range s {
		canStart := c == '_' || unicode.IsLetter(c)
		canFollow := unicode.IsDigit(c) || unicode.IsMark(c) || c == '·' || strings.ContainsRune(punctuation, c)
		if !canStart && (i == 0 || !canFollow) {
			return false
		}
	}
	return s != ""
}
