package jsonld

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// schema.org's published context follows from its vocabulary. A test holds this file to it.

// schemaVocabulary is the namespace of that context, whichever scheme it is fetched by.
const schemaVocabulary = "http://schema.org/"

// schemaPrefixes are the context's prefixes, less those that only its own definitions use.
var schemaPrefixes = map[string]string{
	"bibo":    "http://purl.org/ontology/bibo/",
	"csvw":    "http://www.w3.org/ns/csvw#",
	"dc":      "http://purl.org/dc/elements/1.1/",
	"dcat":    "http://www.w3.org/ns/dcat#",
	"dct":     "http://purl.org/dc/terms/",
	"dcterms": "http://purl.org/dc/terms/",
	"dctype":  "http://purl.org/dc/dcmitype/",
	"eli":     "http://data.europa.eu/eli/ontology#",
	"foaf":    "http://xmlns.com/foaf/0.1/",
	"gs1":     "https://ref.gs1.org/voc/",
	"og":      "http://ogp.me/ns#",
	"org":     "http://www.w3.org/ns/org#",
	"owl":     "http://www.w3.org/2002/07/owl#",
	"prov":    "http://www.w3.org/ns/prov#",
	"rdf":     rdfNamespace,
	"rdfs":    "http://www.w3.org/2000/01/rdf-schema#",
	"schema":  schemaVocabulary,
	"skos":    "http://www.w3.org/2004/02/skos/core#",
	"snomed":  "http://purl.bioontology.org/ontology/SNOMEDCT/",
	"vcard":   "http://www.w3.org/2006/vcard/ns#",
	"void":    "http://rdfs.org/ns/void#",
	"xsd":     lexical.XSD,
}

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
