package rdf

import (
	"fmt"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

// Extraction gives only terms that RDF allows. A document that was built or changed by hand may have any.

// iri percent-encodes what an IRI may not hold. Text that is not absolute stops the mapping.
func (m *mapper) iri(text string) string {
	if !weburl.IsAbsolute(text) {
		m.meter.Stop(fmt.Errorf("RDF needs an absolute IRI where the document has %.200q", text))
		return ""
	}
	return weburl.ToIRI(text)
}

// datatype is iri for a datatype, which may be "". Most values have the same one as the last.
func (m *mapper) datatype(text string) string {
	if text == "" || text == m.lastDatatype {
		return text
	}
	m.meter.Work(len(text))
	m.lastDatatype = m.iri(text)
	return m.lastDatatype
}

// language returns its tag, and stops the mapping if that is ill-formed.
func (m *mapper) language(tag string) string {
	if tag == "" || tag == m.lastLanguage {
		return tag
	}
	if m.meter.Work(len(tag)) && !lexical.IsLanguageTag(tag) {
		m.meter.Stop(fmt.Errorf("RDF needs a language tag where the document has %.60q", tag))
	}
	m.lastLanguage = tag
	return tag
}
