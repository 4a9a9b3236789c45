// Package prefixes is the one table of short names for RDF namespaces.
//
// A prefix, such as "foaf", stands for a namespace, the IRI that a vocabulary's terms start with.
// A set is the prefixes that one standard lets a page use without declaring them.
// The sets disagree: "dc" is one namespace in RDFa and another in schema.org's context.
package prefixes

import (
	"iter"
	"slices"
	"strings"
)

// A Set is a group of prefixes, each with one namespace.
type Set uint8

// The sets.
const (
	// RDFa is the initial context of RDFa 1.1: https://www.w3.org/2011/rdfa-context/rdfa-1.1
	RDFa Set = 1 << iota
	// SchemaContext is schema.org's JSON-LD context, less the prefixes that only its own definitions use.
	SchemaContext

	// written marks the prefix that [For] gives a namespace.
	written
)

// Namespace returns what a prefix stands for in the set, or "". Letter case matters.
func (s Set) Namespace(prefix string) string {
	at, _ := slices.BinarySearchFunc(table, prefix, func(r row, prefix string) int {
		return strings.Compare(r.prefix, prefix)
	})
	for ; at < len(table) && table[at].prefix == prefix; at++ {
		if table[at].sets&s != 0 {
			return table[at].namespace
		}
	}
	return ""
}

// All yields the set's prefixes in alphabetical order, each with its namespace.
func (s Set) All() iter.Seq2[string, string] {
	return func(yield func(prefix, namespace string) bool) {
		for _, r := range table {
			if r.sets&s != 0 && !yield(r.prefix, r.namespace) {
				return
			}
		}
	}
}

// For returns the customary prefix of a namespace, or "". Both schemes of schema.org have "schema".
func For(namespace string) string {
	for _, r := range table {
		if r.sets&written != 0 && r.namespace == namespace {
			return r.prefix
		}
	}
	return ""
}

type row struct {
	prefix, namespace string
	sets              Set
}

// table is sorted by prefix. It is plain data, so it costs nothing at start-up.
var table = []row{
	{"as", "https://www.w3.org/ns/activitystreams#", RDFa | written},
	{"bibo", "http://purl.org/ontology/bibo/", SchemaContext | written},
	{"cc", "http://creativecommons.org/ns#", RDFa | written},
	{"csvw", "http://www.w3.org/ns/csvw#", RDFa | SchemaContext | written},
	{"ctag", "http://commontag.org/ns#", RDFa | written},
	{"dc", "http://purl.org/dc/elements/1.1/", SchemaContext | written},
	{"dc", "http://purl.org/dc/terms/", RDFa},
	{"dc11", "http://purl.org/dc/elements/1.1/", RDFa},
	{"dcat", "http://www.w3.org/ns/dcat#", RDFa | SchemaContext | written},
	{"dct", "http://purl.org/dc/terms/", SchemaContext},
	{"dcterms", "http://purl.org/dc/terms/", RDFa | SchemaContext | written},
	{"dctype", "http://purl.org/dc/dcmitype/", SchemaContext | written},
	{"dqv", "http://www.w3.org/ns/dqv#", RDFa | written},
	{"duv", "https://www.w3.org/ns/duv#", RDFa | written},
	{"dv", "http://data-vocabulary.org/", written},
	{"eli", "http://data.europa.eu/eli/ontology#", SchemaContext | written},
	{"foaf", "http://xmlns.com/foaf/0.1/", RDFa | SchemaContext | written},
	{"gr", "http://purl.org/goodrelations/v1#", RDFa | written},
	{"grddl", "http://www.w3.org/2003/g/data-view#", RDFa | written},
	{"gs1", "https://ref.gs1.org/voc/", SchemaContext | written},
	{"hcard", "http://microformats.org/profile/hcard#", written},
	{"ical", "http://www.w3.org/2002/12/cal/icaltzd#", RDFa | written},
	{"jsonld", "http://www.w3.org/ns/json-ld#", RDFa | written},
	{"ldp", "http://www.w3.org/ns/ldp#", RDFa | written},
	{"ma", "http://www.w3.org/ns/ma-ont#", RDFa | written},
	{"md", "http://www.w3.org/1999/xhtml/microdata#", written},
	{"oa", "http://www.w3.org/ns/oa#", RDFa | written},
	{"odrl", "http://www.w3.org/ns/odrl/2/", RDFa | written},
	{"og", "http://ogp.me/ns#", RDFa | SchemaContext | written},
	{"org", "http://www.w3.org/ns/org#", RDFa | SchemaContext | written},
	{"owl", "http://www.w3.org/2002/07/owl#", RDFa | SchemaContext | written},
	{"prov", "http://www.w3.org/ns/prov#", RDFa | SchemaContext | written},
	{"qb", "http://purl.org/linked-data/cube#", RDFa | written},
	{"rdf", "http://www.w3.org/1999/02/22-rdf-syntax-ns#", RDFa | SchemaContext | written},
	{"rdfa", "http://www.w3.org/ns/rdfa#", RDFa | written},
	{"rdfs", "http://www.w3.org/2000/01/rdf-schema#", RDFa | SchemaContext | written},
	{"rev", "http://purl.org/stuff/rev#", RDFa | written},
	{"rif", "http://www.w3.org/2007/rif#", RDFa | written},
	{"rr", "http://www.w3.org/ns/r2rml#", RDFa | written},
	{"schema", "http://schema.org/", RDFa | SchemaContext | written},
	{"schema", "https://schema.org/", written},
	{"sd", "http://www.w3.org/ns/sparql-service-description#", RDFa | written},
	{"sioc", "http://rdfs.org/sioc/ns#", RDFa | written},
	{"skos", "http://www.w3.org/2004/02/skos/core#", RDFa | SchemaContext | written},
	{"skosxl", "http://www.w3.org/2008/05/skos-xl#", RDFa | written},
	{"snomed", "http://purl.bioontology.org/ontology/SNOMEDCT/", SchemaContext | written},
	{"sosa", "http://www.w3.org/ns/sosa/", RDFa | written},
	{"ssn", "http://www.w3.org/ns/ssn/", RDFa | written},
	{"time", "http://www.w3.org/2006/time#", RDFa | written},
	{"twitter", "https://dev.twitter.com/cards#", written},
	{"v", "http://rdf.data-vocabulary.org/#", RDFa | written},
	{"vcard", "http://www.w3.org/2006/vcard/ns#", RDFa | SchemaContext | written},
	{"void", "http://rdfs.org/ns/void#", RDFa | SchemaContext | written},
	{"wdr", "http://www.w3.org/2007/05/powder#", RDFa | written},
	{"wdrs", "http://www.w3.org/2007/05/powder-s#", RDFa | written},
	{"xhv", "http://www.w3.org/1999/xhtml/vocab#", RDFa | written},
	{"xml", "http://www.w3.org/XML/1998/namespace", RDFa | written},
	{"xsd", "http://www.w3.org/2001/XMLSchema#", RDFa | SchemaContext | written},
}
