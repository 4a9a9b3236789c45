package jsonld

import (
	"strings"

	"github.com/itemgraph/itemgraph/schemaorg"
)

// schema.org's published context follows from its vocabulary. A test holds this file to it.

// schemaVocabulary is the namespace of that context, whichever scheme it is fetched by.
const schemaVocabulary = "http://schema.org/"

const rdfNamespace = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"

// isSchemaContext reports whether a URL is on schema.org. Pages also give a type's URL, meaning the same.
func isSchemaContext(url string) bool {
	_, ok := schemaorg.Cut(strings.TrimSpace(url))
	return ok
}

const schemaDate = schemaVocabulary + "Date"

// coercion returns the @type that the context gives a property's values.
func coercion(property *schemaorg.Term) string {
	switch {
	case property.Expects&schemaorg.Text != 0:
	case property.Expects&schemaorg.URL != 0:
		return "@id"
	case property.Expects&schemaorg.Date != 0:
		return schemaDate
	}
	return ""
}
