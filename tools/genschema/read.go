package main

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
)

const namespace = "https://schema.org/"

// A term is a name in one role. Kinds are spelled as the schemaorg package's constants are.
type term struct{ name, kind string }

// A vocabulary holds the objects of each predicate of each name. Those outside schema.org keep their whole IRI.
type vocabulary map[string]map[string][]string

// statement matches a triple of IRIs whose subject is schema.org's.
var statement = regexp.MustCompile(`(?m)^<https://schema\.org/(\w+)> <[^>]*[/#](\w+)> <([^>]*)>`)

func readVocabulary(triples string) (vocabulary, error) {
	v := vocabulary{}
	for _, match := range statement.FindAllStringSubmatch(triples, -1) {
		name, predicate := match[1], match[2]
		if v[name] == nil {
			v[name] = map[string][]string{}
		}
		v[name][predicate] = append(v[name][predicate], strings.TrimPrefix(match[3], namespace))
	}
	if v["Thing"] == nil {
		return nil, errors.New("the input is not schema.org's vocabulary as N-Triples with https URLs")
	}
	return v, nil
}

// terms lists the terms by name. A name such as Physiotherapy gives two: a type, and then a member.
func (v vocabulary) terms() []term {
	var terms []term
	for _, name := range slices.Sorted(maps.Keys(v)) {
		for _, kind := range v.kinds(name) {
			terms = append(terms, term{name, kind})
		}
	}
	return terms
}

func (v vocabulary) kinds(name string) []string {
	types := v[name]["type"]
	switch {
	case slices.Contains(types, "http://www.w3.org/1999/02/22-rdf-syntax-ns#Property"):
		return []string{"Property"}
	case slices.Contains(types, "http://www.w3.org/2000/01/rdf-schema#Class"):
		return []string{"Type"}
	case v[name]["subClassOf"] != nil:
		return []string{"Type", "Member"}
	}
	return []string{"Member"}
}

// related returns the terms that a predicate leads to, in the role of this kind where they have it.
func (v vocabulary) related(name, predicate, kind string) []term {
	var terms []term
	for _, object := range slices.Sorted(slices.Values(v[name][predicate])) {
		if v[object] == nil {
			continue
		}
		if kinds := v.kinds(object); slices.Contains(kinds, kind) {
			terms = append(terms, term{object, kind})
		} else {
			terms = append(terms, term{object, kinds[0]})
		}
	}
	return terms
}

func (v vocabulary) parents(t term) []term {
	switch {
	case t.kind == "Property":
		return v.related(t.name, "subPropertyOf", "Property")
	case t.kind == "Member" || slices.Contains(v[t.name]["type"], "DataType"):
		return v.related(t.name, "type", "Type")
	}
	return v.related(t.name, "subClassOf", "Type")
}

func (v vocabulary) isA(t term, ancestor string) bool {
	return t.name == ancestor || slices.ContainsFunc(v.parents(t), func(parent term) bool {
		return v.isA(parent, ancestor)
	})
}

// sorts gives the schemaorg.Expectation for the types below each root. The first that fits counts.
var sorts = []struct{ root, expectation string }{
	{"URL", "URL"},
	{"Text", "Text"},
	{"Number", "Number"},
	{"Boolean", "Boolean"},
	{"Date", "Date"},
	{"DateTime", "DateTime"},
	{"Time", "Time"},
	{"Duration", "Duration"},
	{"Quantity", "Text"}, // such as "240 calories"
	{"Enumeration", "Enumeration"},
	{"Thing", "Item"},
}

func (v vocabulary) expectations(ranges []term) []string {
	var found []string
	for _, valueType := range ranges {
		for _, sort := range sorts {
			if v.isA(valueType, sort.root) {
				found = append(found, sort.expectation)
				break
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
